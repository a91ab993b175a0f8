"""The catalogues are complete and compiled, and the check that says so can fail."""

import re
from io import StringIO

import polib
import pytest
from django.core.management import call_command

from config.translation.catalogues import Catalogue
from config.translation.extracting import marked_strings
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
def marked(tmp_path):
    for name, text in SOURCES.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text, "utf-8")
    return list(marked_strings(tmp_path))


def translate(folder, marked, texts, *, and_compile=True):
    """Update, write the translations as a maintainer would, and return what is then wrong."""
    catalogue = Catalogue(folder, "es", marked)
    catalogue.update()
    file = polib.pofile(str(catalogue.source))
    for entry in file:
        setattr(entry, "msgstr_plural" if entry.msgid_plural else "msgstr", texts[entry.msgid])
    file.save()
    if and_compile:
        Catalogue(folder, "es", marked).update()
    return list(Catalogue(folder, "es", marked).faults())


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


def test_each_catalogue_holds_only_what_its_side_uses(tmp_path, marked):
    assert translate(tmp_path, marked, SPANISH) == []
    held = {
        path.stem: {entry.msgid for entry in polib.mofile(str(path))}
        for path in tmp_path.rglob("*.mo")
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
def test_a_bad_translation_is_named(tmp_path, marked, english, spanish, fault):
    faults = translate(tmp_path, marked, {**SPANISH, english: spanish})
    assert faults == [f"es: {fault}: {english}"]


def test_a_change_that_was_not_compiled_is_stale(tmp_path, marked):
    translate(tmp_path, marked, SPANISH)
    faults = translate(tmp_path, marked, {**SPANISH, "Your turn": "Tu turno"}, and_compile=False)
    assert faults == ["es: stale: djangojs.mo"]


def test_strings_that_came_or_went_are_named(tmp_path, marked):
    old, new = ([e for e in marked if e.msgid != text] for text in ("Your turn", "%d wall"))
    translate(tmp_path, old, SPANISH)
    assert set(Catalogue(tmp_path, "es", new).faults()) == {
        "es: missing: Your turn",
        "es: no longer in the source: %d wall",
        "es: stale: django.mo",
    }
