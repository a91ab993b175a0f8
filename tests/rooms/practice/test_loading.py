import json
from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from rooms.practice.models import Tactic
from tests.support.tactics import of_turns

pytestmark = pytest.mark.django_db


@pytest.fixture
def load(tmp_path):
    def load(text, encoding="utf-8"):
        (file := tmp_path / "tactics.jsonl").write_text(text, encoding)
        call_command("tactic_load", file, stdout=(out := StringIO()), stderr=out)
        return out.getvalue()

    return load


@pytest.mark.slow
def test_each_line_is_proved_again_and_added_once(load):
    tactic = of_turns(1)
    Tactic.objects.filter(code=tactic.id).delete()
    line = json.dumps({"moves": tactic.moves, "solution": ["a1"]})
    won = json.dumps(
        {
            "moves": [
                "e2",
                "d9",
                "e3",
                "d8",
                "e4",
                "d7",
                "e5",
                "d6",
                "e6",
                "d5",
                "e7",
                "d4",
                "e8",
                "d3",
            ]
        }
    )
    assert load(f"{line}\r\n\r\n{line}\r\n{won}", "utf-16").splitlines() == [
        "Line 3 is left out: the site has one like it.",
        "Line 4 is left out: won by the next step.",
        "New tactics: 1.",
    ]
    assert Tactic.objects.get(code=tactic.id).content.solution == tactic.solution


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (" \n", "is empty"),
        ('{"moves": []}\n{"moves": ["e2"', "Line 2 is not a whole line of JSON"),
        ('{"moves": ["e2", "e2"]}', "Line 1 has a move that cannot be played"),
        ('{"moves": [2]}', "Line 1 has a move that cannot be played"),
        ('["e2"]', 'Line 1 has no list of "moves"'),
    ],
)
def test_a_bad_file_is_refused_with_its_cause(load, text, message):
    with pytest.raises(CommandError, match=message):
        load(text)
