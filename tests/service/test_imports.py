"""A file of games, imported by a worker process into PostgreSQL."""

from tests.support.programs import wait_for
from tests.support.services import worker
from tests.support.visitor import Visitor


def test_a_file_waits_for_its_worker_and_comes_back_with_its_notes(stack):
    player = Visitor(stack.url)
    games = "".join(f"1. e2 {{Zoë's {n}\0}} (1. d1) e8\n*\n\n" for n in range(30))
    progress = player.upload("/games/import/", "file", games)
    assert "Imported: 0 of 30." in player.get(progress)
    with worker(stack, "hints"):
        wait_for(lambda: "Imported: 30 of 30." in player.get(progress), "the import")
    downloaded = player.get("/games/records.txt")
    assert sorted(downloaded.split("\n\n")) == sorted(games.replace("\0", "").split("\n\n"))
