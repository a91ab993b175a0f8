"""The catalogues are complete and compiled, and the check that says so can fail."""

import re
from io import StringIO

import polib
import pytest
from django.core.management import call_command

from config import translations
from tests.support.programs import need
from tests.support.site import ROOT

SOURCES = {
    "rooms/a.py": 'gettext_noop("Hello, %(name)s")\nngettext("%d wall", "%d walls", 2)\n',
    "frontend/templates/a.html": '{% load i18n %}{% translate "A <em>goal</em>" context "k" %}',
    "frontend/static/a.js": 'const text = `● ${gettext("Your turn")}`;\n',
}
SPANISH = {
    "Hello, %(name)s": "Hola, %(name)s",
    "%d wall": {0: "%d barrera", 1: "%d barreras"},
    "A <em>goal</em>": "Un <em>gol</em>",
    "Your turn": "Te toca",
}


@pytest.fixture(autouse=True)
def _xgettext():
    need(["xgettext"], "gettext")


@pytest.fixture
def root(tmp_path, monkeypatch):
    """A small project, with no shipped puzzles."""
    monkeypatch.setattr(translations.shipped_texts, "written", dict)
    for package in ("config", "games", "puzzles"):
        (tmp_path / package).mkdir()
    for name, text in SOURCES.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text, "utf-8")
    return tmp_path


def translate(root, texts, *, and_compile=True):
    """Update, write the translations as a maintainer would, and return what is then wrong."""
    translations.refresh(root, ["es"], save=True)
    for path in root.rglob("*.po"):
        file = polib.pofile(str(path))
        for entry in file:
            setattr(entry, "msgstr_plural" if entry.msgid_plural else "msgstr", texts[entry.msgid])
        file.save()
    if and_compile:
        translations.refresh(root, ["es"], save=True)
    return translations.refresh(root, ["es"], save=False)


def contents(root):
    return {path: path.read_bytes() for path in root.rglob("*") if path.is_file()}


def test_every_marked_string_is_translated_and_compiled():
    call_command("translations", check=True, stdout=(out := StringIO()))
    assert int(re.search(r"All (\d+) strings", out.getvalue())[1]) > 1000


def test_xgettext_sees_every_call_in_the_scripts():
    """It does not know all of today's syntax, and passes over a call whose text is no literal."""
    compiled = polib.mofile(str(ROOT / "frontend/locale/es/LC_MESSAGES/djangojs.mo"))
    known, calls = {entry.msgid for entry in compiled}, []
    for path in (ROOT / "frontend/static/js").rglob("*.js"):
        if path.name != "i18n.js":
            pattern = r'\bn?gettext\(\s*(?:"([^"]+)")?'
            calls += [(path.name, text) for text in re.findall(pattern, path.read_text("utf-8"))]
    assert len(calls) > 200
    assert [(name, text) for name, text in calls if text not in known] == []


def test_each_catalogue_holds_only_what_its_side_uses(root):
    assert translate(root, SPANISH) == []
    held = {
        path.stem: {entry.msgid for entry in polib.mofile(str(path))} for path in root.rglob("*.mo")
    }
    assert held == {"djangojs": {"Your turn"}, "django": SPANISH.keys() - {"Your turn"}}


@pytest.mark.parametrize(
    ("english", "spanish", "fault"),
    [
        ("Your turn", "", "untranslated"),
        ("%d wall", {0: "%d barrera", 1: ""}, "untranslated"),
        ("%d wall", {0: "%d barrera"}, "not two plural forms"),
        ("%d wall", {0: "%d barrera", 1: "barreras"}, "wrong gaps"),
        ("%d wall", {0: "%d barrera", 1: "%d barreras, %d"}, "wrong gaps"),
        ("Hello, %(name)s", "Hola, %(nombre)s", "wrong gaps"),
        ("Hello, %(name)s", "Hola, %(name)s al 100 %", "wrong gaps"),
        ("A <em>goal</em>", "Un <em>gol", "wrong gaps"),
    ],
)
def test_a_bad_translation_is_named(root, english, spanish, fault):
    faults = translate(root, {**SPANISH, english: spanish})
    assert faults == [f"es: {fault}: {english}"]


def test_a_change_that_was_not_compiled_is_stale(root):
    translate(root, SPANISH)
    faults = translate(root, {**SPANISH, "Your turn": "Tu turno"}, and_compile=False)
    assert faults == ["es: stale: djangojs.mo"]


def test_strings_that_came_or_went_are_named(root):
    script = root / "frontend/static/a.js"
    script.write_text("")
    translate(root, SPANISH)
    script.write_text(SOURCES["frontend/static/a.js"], "utf-8")
    (root / "rooms/a.py").write_text('gettext_noop("Hello, %(name)s")')
    before = contents(root)
    assert set(translations.refresh(root, ["es"], save=False)) == {
        "es: missing: Your turn",
        "es: no longer in the source: %d wall",
        "es: stale: django.mo",
    }
    assert contents(root) == before


def test_a_string_that_moves_between_server_and_scripts_keeps_its_translation(root):
    translate(root, SPANISH)
    (root / "rooms/a.py").write_text('gettext("Your turn")')
    (root / "frontend/static/a.js").write_text('ngettext("%d wall", "%d walls", 2);')
    assert translations.refresh(root, ["es"], save=True) == []
    (entry,) = polib.mofile(str(root / "frontend/locale/es/LC_MESSAGES/djangojs.mo"))
    assert entry.msgstr_plural == SPANISH["%d wall"]


def test_a_second_run_changes_no_file(root):
    translate(root, SPANISH)
    before = contents(root)
    translations.refresh(root, ["es"], save=True)
    assert contents(root) == before
