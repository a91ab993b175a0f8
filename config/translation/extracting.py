"""Finding every string that is marked for translation. Needs GNU xgettext."""

import subprocess
from pathlib import Path
from tempfile import TemporaryDirectory

import polib
from django.utils.translation import templatize

from puzzles import catalogue
from puzzles.shipped_texts import CONTEXT

_PACKAGES = ("config", "frontend", "games", "puzzles", "rooms")
_TEMPLATES = (".html", ".txt")
_KEYWORDS = (
    "gettext_noop",
    "gettext_lazy",
    "ngettext_lazy:1,2",
    "pgettext:1c,2",
    "pgettext_lazy:1c,2",
    "npgettext:1c,2,3",
    "npgettext_lazy:1c,2,3",
)


def marked_strings(root: Path) -> polib.POFile:
    """Those in the Python, templates and scripts under `root`, with the files that hold each."""
    with TemporaryDirectory() as name:
        copies = Path(name)
        for path in _sources(root):
            text = path.read_text("utf-8")
            copy = copies / path.relative_to(root)
            if path.suffix in _TEMPLATES:
                text, copy = templatize(text, origin=str(path)), copy.with_name(f"{copy.name}.py")
            copy.parent.mkdir(parents=True, exist_ok=True)
            copy.write_text(text, "utf-8")
        found = _xgettext(copies)
    for entry in found:
        files = {_source_of(file) for file, _line in entry.occurrences}
        entry.occurrences = [(file, "") for file in sorted(files)]
        entry.flags = []  # xgettext's guesses at formats; the tests compare the gaps themselves
    return found


def shipped_puzzle_texts() -> list[polib.POEntry]:
    return [
        polib.POEntry(
            msgctxt=CONTEXT,
            msgid=text,
            occurrences=[(f"puzzles/catalogue/data/{entry.puzzle.slug}.json", "")],
        )
        for entry in catalogue.entries()
        for text in (entry.puzzle.title, entry.puzzle.hint)
        if text
    ]


def _sources(root: Path) -> list[Path]:
    return [
        path
        for package in _PACKAGES
        for path in (root / package).rglob("*")
        if path.suffix in (".py", ".js")
        or (path.suffix in _TEMPLATES and "templates" in path.relative_to(root).parts)
    ]


def _source_of(copy: str) -> str:
    return copy.removesuffix(".py") if Path(copy).with_suffix("").suffix in _TEMPLATES else copy


def _xgettext(folder: Path) -> polib.POFile:
    files = sorted(path.relative_to(folder) for path in folder.rglob("*") if path.is_file())
    options = ["--from-code=UTF-8", "--add-comments=Translators", "--force-po", "--output=-"]
    done = subprocess.run(
        ["xgettext", *options, *(f"--keyword={keyword}" for keyword in _KEYWORDS), *files],
        cwd=folder,
        capture_output=True,
        check=True,
        encoding="utf-8",
    )
    return polib.pofile(done.stdout)
