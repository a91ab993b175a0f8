"""Colours, text sizes and durations are decided in tokens.css alone."""

import re

import pytest

from tests.support.site import ROOT

STYLES = ROOT / "frontend" / "static" / "css"
EXEMPT = {"tokens.css", "admin.css", "editor.css", "calendar.css"}
# Text in a drawing is sized in the drawing's own units. Long animations keep their own time.
OWN_VALUE = re.compile(
    r"#[0-9a-f]{3,8}\b(?=[^{}]*;)|\b(?:rgb|hsl)a?\(|font-size:[^;]*\drem|\b(?:\d\d|[1-4]\d\d)ms"
)


def test_no_page_has_values_of_its_own():
    sheets = [path for path in STYLES.rglob("*.css") if path.name not in EXEMPT]
    found = {path.name: OWN_VALUE.findall(path.read_text()) for path in sheets}
    assert "components.css" in found
    assert {name: values for name, values in found.items() if values} == {}


@pytest.mark.parametrize("rule", ["color: #fff;", "font-size: 0.9rem;", "transition: top 150ms;"])
def test_the_check_finds_one(rule):
    assert OWN_VALUE.search(f"a {{ {rule} }}")


def test_every_variable_that_a_style_needs_is_set_somewhere():
    sources = [*STYLES.rglob("*.css"), *(STYLES.parent / "js").rglob("*.js")]
    text = "".join(path.read_text() for path in sources if path.name not in EXEMPT - {"tokens.css"})
    needed = set(re.findall(r"var\((--[\w-]+)\)", text))
    assert needed - set(re.findall(r"(--[\w-]+)[:\"]", text)) == set()
