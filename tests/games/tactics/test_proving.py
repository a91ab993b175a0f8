import json
from dataclasses import replace
from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from games.rules import Position
from games.tactics import Flaw, Tactic, prove
from tests.games.tactics.plain_search import check_others, check_win
from tests.support.tactics import of_turns, shipped

pytestmark = pytest.mark.slow
POSITIONS = 50_000


def test_a_plain_search_confirms_a_sample(master):
    short = [tactic for tactic in shipped().values() if tactic.wins_in <= 5]
    for hands in ((1, 0), (1, 1), (0, 1)):
        tactic = next(tactic for tactic in short if tactic.position.walls_left == hands)
        assert check_win(master, tactic, POSITIONS), tactic.id
        assert check_others(master, tactic, POSITIONS), tactic.id


def test_the_plain_search_finds_a_false_claim(master):
    tactic = of_turns(1)
    false = replace(tactic, solution=(tactic.position.pawn_moves()[0],))
    assert not check_win(master, false, POSITIONS)
    assert not check_others(master, false, POSITIONS)
    assert not check_win(master, replace(tactic, wins_in=2), POSITIONS)


def test_a_shipped_tactic_is_proved_again_with_the_same_move(master):
    tactic = of_turns(2)
    again = prove(master.appraise, tactic.moves)
    assert (again.id, again.solution[0]) == (tactic.id, tactic.solution[0])


@pytest.mark.parametrize(
    ("fen", "flaw"),
    [
        ("/ / a6 i3 / 0 0 / 1", Flaw.UNPROVEN),
        ("/ / a7 i3 / 0 0 / 1", Flaw.OBVIOUS),
        ("/ / a7 e2 / 3 0 / 1", Flaw.NOT_ALONE),  # Either of two walls stops the pawn.
    ],
)
def test_what_is_no_tactic(master, fen, flaw):
    assert prove(master.appraise, [], Position.from_fen(fen)) is flaw


def test_mining_gives_the_same_new_tactic_on_any_number_of_workers(tmp_path):
    out, err, file = StringIO(), StringIO(), tmp_path / "more.jsonl"
    call_command("tactic_mine", seed=3, count=1, workers=1, stdout=out, stderr=err)
    call_command("tactic_mine", seed=3, count=1, workers=2, output=file, verbosity=0)
    assert file.read_text() == out.getvalue()
    assert Tactic.from_json(json.loads(out.getvalue())).id not in shipped()
    assert "tactics: 1, games: " in err.getvalue()
    with pytest.raises(CommandError, match="File exists"):
        call_command("tactic_mine", output=file)
