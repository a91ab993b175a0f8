"""Collecting and serving static files with plain names, as in the default set-up."""

import gzip
import os

import pytest
from asgiref.testing import ApplicationCommunicator
from django.core.files.base import ContentFile
from django.core.management import CommandError

from config.runtime import startup, static


@pytest.fixture
def style(tmp_path, settings, monkeypatch):
    """The one source file of a site."""
    source = tmp_path / "source"
    source.mkdir()
    settings.STATIC_ROOT, settings.STATICFILES_DIRS = tmp_path / "collected", [source]
    settings.STATICFILES_FINDERS = ["django.contrib.staticfiles.finders.FileSystemFinder"]
    monkeypatch.setattr(static, "_source_folders", lambda: [source])
    (source / "a.css").write_text("a {}\n" * 100)
    static.collect_if_changed()
    return source / "a.css"


async def fetch(path):
    scope = {"type": "http", "method": "GET", "path": path, "query_string": b""}
    scope["headers"] = [(b"accept-encoding", b"gzip")]
    request = ApplicationCommunicator(static.with_static_files(None), scope)
    await request.send_input({"type": "http.request"})
    head, body = await request.receive_output(30), await request.receive_output(30)
    await request.wait(30)
    is_packed = (b"content-encoding", b"gzip") in head["headers"]
    return (gzip.decompress(body["body"]) if is_packed else body["body"]).decode()


def test_a_start_with_nothing_changed_rewrites_no_file(style, settings):
    packed = settings.STATIC_ROOT / "a.css.gz"
    os.utime(packed, (0, 0))
    static.collect_if_changed()
    assert packed.stat().st_mtime == 0


@pytest.mark.parametrize("text", ["b {}\n" * 100, "b {}"], ids=["long", "too short to compress"])
async def test_the_next_start_serves_a_changed_file_even_if_it_is_older(style, text):
    style.write_text(text)
    os.utime(style, (0, 0))
    static.collect_if_changed()
    assert await fetch("/static/a.css") == text


SCRIPT = """/** A module. */
export class A {
  /**
   * @param {string} path
   */
  b(path) {
    /** @type {string} */ const all = `${path}/**`;
    return /** @type {string} */ (all);
  }
  /** @type {number} */
}
"""


@pytest.mark.parametrize("storage", [static.PlainStorage, static.HashedStorage])
def test_our_scripts_lose_their_jsdoc_and_keep_their_code_on_its_lines(storage, tmp_path):
    for name in ("js/a.js", "admin/js/a.js"):
        storage(location=tmp_path).save(name, ContentFile(SCRIPT.encode()))
    expected = ["" if n in {0, 2, 3, 4, 9} else line for n, line in enumerate(SCRIPT.split("\n"))]
    assert (tmp_path / "js/a.js").read_text().split("\n") == expected
    assert (tmp_path / "admin/js/a.js").read_text() == SCRIPT


async def test_with_debug_an_edit_needs_no_restart(style, settings):
    settings.DEBUG = True
    style.write_text("b {}")
    assert await fetch("/static/a.css") == "b {}"


def test_a_folder_that_cannot_be_written_gets_one_line(style, settings):
    settings.STATIC_ROOT = style / "inside a file"
    with pytest.raises(CommandError, match="Cannot collect the static files"):
        startup.prepare()
