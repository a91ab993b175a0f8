import re
from datetime import datetime
from pathlib import Path

import pytest
from django.utils import translation

from frontend.templatetags.dates import local_time

TEMPLATES = Path(__file__).parents[2] / "frontend" / "templates"
AUCKLAND_MORNING = datetime.fromisoformat("2031-03-01T09:05:00+13:00")


@pytest.mark.parametrize(
    ("language", "shown", "text"),
    [
        ("en", "day", "28 Feb 2031"),
        ("en", "minute", "28 Feb 2031, 20:05"),
        ("en", "clock", "20:05"),
        ("es", "month", "febrero de 2031"),
    ],
)
def test_without_a_script_a_time_says_that_it_is_utc(language, shown, text):
    with translation.override(language):
        assert local_time(AUCKLAND_MORNING, shown) == (
            f'<time datetime="2031-02-28T20:05:00+00:00" data-local="{shown}">{text} UTC</time>'
        )


def test_no_template_writes_a_moment_in_the_servers_zone():
    moments = re.compile(r"(?:_at|_joined|since)\|(?:date|time)\b")
    assert [path for path in TEMPLATES.rglob("*.html") if moments.search(path.read_text())] == []
