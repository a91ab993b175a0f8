import subprocess
import sys
from contextlib import ExitStack
from io import StringIO
from urllib.request import urlopen

import pytest
from django.core.management import call_command

from tests.support.site import ROOT, Site
from tests.support.visitor import Visitor


def run(*command):
    done = subprocess.run([sys.executable, "-m", *command], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr


def test_a_wheel_serves_the_site_from_outside_the_checkout(tmp_path):
    run("build", "--wheel", "--no-isolation", "--outdir", tmp_path, ROOT)
    (wheel,) = tmp_path.glob("*.whl")
    home = tmp_path / "installed"
    run("pip", "install", "--no-deps", "--no-index", "--target", home, wheel)
    # A copy in a new place has to compile the engine, so this is also a real first start.
    site = Site(tmp_path, [home / "bin" / "wallpass"], PYTHONPATH=str(home))
    with ExitStack() as stack:
        stack.callback(site.start(wait_for_master=False).kill)
        assert site.python("import rooms; print(rooms.__file__)").startswith(str(home))
        player = Visitor(site.url)
        assert "Play the computer" in player.get("/")
        spanish = {"Accept-Language": "es"}
        assert "Contra la máquina" in player.get("/", **spanish)
        assert "Encierra a Azul" in player.get("/i18n.js", **spanish)
        assert "addEventListener" in player.get("/service-worker.js")
        assert "class Board" in player.get("/static/js/board/board.js")
        assert urlopen(f"{site.url}/fonts/kanit.woff2").read().startswith(b"wOF2")
        assert "#header" in player.get("/static/admin/css/base.css")
        with player.socket(player.new_room("computer")) as line:
            line.send("move", game=1, ply=0, move="e2")
            assert line.until("move")["game"]["ply"] == 1
            site.server.wait_for_output("Master is ready", unless="Master could not start")
            assert line.until("move")["game"]["ply"] == 2


@pytest.mark.django_db
def test_the_models_have_their_migrations():
    out = StringIO()
    call_command("makemigrations", check=True, dry_run=True, stdout=out)
    assert out.getvalue() == "No changes detected\n"
