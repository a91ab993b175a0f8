"""Runs `makemessages` and `compilemessages`, and finds what is left to translate.

They run on a copy of the source, so that a check changes no file. The site needs none of this.
"""

import re
import shutil
from collections.abc import Iterator
from contextlib import chdir
from io import StringIO
from pathlib import Path
from tempfile import TemporaryDirectory

import polib
from django.core.management import call_command
from django.core.management.commands import compilemessages, makemessages
from django.test import override_settings

from puzzles import shipped_texts

_PACKAGES = ("config", "frontend", "games", "puzzles", "rooms")
# Browsers are sent the whole of `djangojs`, which holds only what the scripts use.
_DOMAINS = ("django", "djangojs")
_GAP = re.compile(r"%\(\w+\)[a-z]|%[sd%]|\{\w*\}|</?\w[^>]*>")
# Django's own header would give Spanish a third plural form, for millions.
_NEW_FILE = r"""msgid ""
msgstr ""
"Report-Msgid-Bugs-To: \n"
"Content-Type: text/plain; charset=UTF-8\n"
"Plural-Forms: nplurals=2; plural=(n != 1);\n"
"""


def refresh(root: Path, locales: list[str], *, save: bool) -> list[str]:
    """What is wrong with the catalogues under `root`. With `save`, they are first renewed."""
    kept = root / "frontend" / "locale"
    with TemporaryDirectory() as scratch:
        fresh = _build(root, Path(scratch), locales)
        if save:
            shutil.copytree(fresh, kept, dirs_exist_ok=True)
        faults = [
            f"{locale}: {fault}"
            for locale in locales
            for domain in _DOMAINS
            for fault in _faults(kept, fresh, _po_path(locale, domain))
        ]
    return list(dict.fromkeys(faults))


def count_strings(folder: Path) -> int:
    return len({key for path in folder.rglob("*.po") for key in _entries(path)})


def _build(root: Path, scratch: Path, locales: list[str]) -> Path:
    """Copy the source to `scratch`, and return the folder of up-to-date catalogues made there."""
    for package in _PACKAGES:
        shutil.copytree(root / package, scratch / package, ignore=shutil.ignore_patterns("*.mo"))
    (scratch / "shipped_puzzles.py").write_text(_shipped_puzzles_as_source(), "utf-8")
    folder = scratch / "frontend" / "locale"
    with chdir(scratch), override_settings(LOCALE_PATHS=[str(folder)]):
        for locale in locales:
            _make_messages(folder, locale)
        compiler = compilemessages.Command()
        compiler.program_options = []  # `_fault_of` checks the gaps, and names every wrong one.
        call_command(compiler, stdout=StringIO())
    return folder


def _make_messages(folder: Path, locale: str) -> None:
    # A string that moves between a template and a script takes its translation along.
    options = ["--no-fuzzy-matching"]
    for domain in _DOMAINS:
        path = folder / _po_path(locale, domain)
        if not path.exists():
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(_NEW_FILE)
        options.append(f"--compendium={shutil.copy(path, f'{domain}.before')}")
    for domain in _DOMAINS:
        maker = makemessages.Command()
        maker.msgmerge_options = [*maker.msgmerge_options, *options]
        call_command(
            maker, locale=[locale], domain=domain, no_location=True, no_obsolete=True, verbosity=0
        )


def _shipped_puzzles_as_source() -> str:
    """The titles and hints are in JSON files, which `makemessages` does not read."""
    context, texts = shipped_texts.CONTEXT, shipped_texts.written()
    return "".join(f"pgettext({context!r}, {text!r})\n" for _slug, text in texts)


def _po_path(locale: str, domain: str) -> Path:
    return Path(locale, "LC_MESSAGES", f"{domain}.po")


def _entries(path: Path) -> dict[tuple[str | None, str, str], polib.POEntry]:
    entries = polib.pofile(str(path)) if path.exists() else []
    return {(entry.msgctxt, entry.msgid, entry.msgid_plural): entry for entry in entries}


def _faults(kept: Path, fresh: Path, po: Path) -> Iterator[str]:
    written, marked = _entries(kept / po), _entries(fresh / po)
    for key, entry in marked.items():
        if fault := (_fault_of(entry) if key in written else "missing"):
            yield f"{fault}: {entry.msgid}"
    for key in written.keys() - marked.keys():
        yield f"no longer in the source: {written[key].msgid}"
    mo = po.with_suffix(".mo")
    if not (kept / mo).exists() or _compiled_text(kept / mo) != _compiled_text(fresh / mo):
        yield f"stale: {mo.name}"


def _compiled_text(path: Path) -> str:
    """The bytes of a compiled file may differ from one version of gettext to the next."""
    return str(polib.mofile(str(path)))


def _fault_of(entry: polib.POEntry) -> str | None:
    if not entry.translated():
        return "untranslated"
    if entry.msgid_plural:
        if entry.msgstr_plural.keys() != {0, 1}:
            return "not two plural forms"
        pairs = [
            (entry.msgid, entry.msgstr_plural[0]),
            (entry.msgid_plural, entry.msgstr_plural[1]),
        ]
    else:
        pairs = [(entry.msgid, entry.msgstr)]
    return "wrong gaps" if any(_gaps(english) != _gaps(text) for english, text in pairs) else None


def _gaps(text: str) -> tuple[list[str], int]:
    """The gaps and tags, and how many other % signs there are: a stray one breaks formatting."""
    return sorted(_GAP.findall(text)), _GAP.sub("", text).count("%")
