import io
import math
import shlex
import sys
from pathlib import Path

import pytest
from django.core.management import CommandError, call_command

from games.rules import Position
from games.training._match import Match, opening
from games.training._players import Limit
from games.training._statistics import Tally, elo

MANAGE = Path(__file__).parents[3] / "manage.py"


def match(*arguments):
    call_command("match", *arguments, stdout=(printed := io.StringIO()))
    return printed.getvalue()


def test_elo_and_its_interval():
    tally = Tally([(1, 1)] * 400 + [(1, 0)] * 400 + [(0, 0)] * 200)
    # The pairs' means have a variance of 0.14, so the score is 0.6 +- 0.0232.
    assert str(tally) == "games 2000  W-D-L 1200-0-800  score 60.0%  Elo +70 [+54, +87]"
    assert (elo(0), elo(0.5), elo(1)) == (-math.inf, 0, math.inf)


def test_pairs_that_always_split_give_a_narrower_interval_than_pairs_that_never_do():
    assert Tally([(1, 0)] * 100).interval()[1] < Tally([(1, 1), (0, 0)] * 50).interval()[1] / 4


def test_the_sequential_test_waits_for_evidence():
    even = [(1, 1), (1, 0), (0, 0)]
    assert Tally(even * 10).verdict(20) is None
    assert Tally(even * 1000).verdict(20) is False
    assert Tally([*even, (1, 1)] * 100).verdict(20) is True


def test_openings_are_seeded_legal_and_varied():
    openings = [opening(1, pair) for pair in range(20)]
    assert openings == [opening(1, pair) for pair in range(20)]
    assert len({Position.after(moves) for moves in openings}) >= 18


def test_an_engine_splits_every_pair_with_itself():
    tally = Match("shipped", "shipped", Limit("nodes", 200), pairs=4, seed=1).run(workers=2)
    assert [sum(pair) for pair in tally.pairs] == [1] * 4


def test_the_shipped_network_beats_the_untrained_one_however_many_workers_play():
    arguments = ("shipped", "untrained", "--nodes=500", "--sprt=100")
    printed = match(*arguments, "--workers=2")
    assert "gain of 100 Elo: accepted" in printed
    assert match(*arguments, "--workers=1") == printed


def test_too_much_variety_loses():
    printed = match("shipped", "shipped,variety=2000", "--nodes=300", "--sprt=150")
    assert "gain of 150 Elo: accepted" in printed


def test_another_program_can_play():
    program = "run:" + shlex.join([sys.executable, str(MANAGE), "engine"])
    printed = match(program, "untrained,contempt=0", "--movetime=2", "--pairs=1", "--workers=1")
    assert printed.startswith("games 2 ")


def test_a_node_limit_would_be_unfair_to_another_program():
    with pytest.raises(CommandError, match="Give --movetime"):
        match("run:engine", "shipped", "--nodes=200")


CHEAT = "for _ in iter(input, None): print('readyok\\nbestmove a5', flush=True)"


@pytest.mark.parametrize(
    ("player", "fault"),
    [
        ("absent.npz", "not a weights file"),
        ("shipped,speed=3", "A setting is NAME=INTEGER"),
        ("shipped,contempt=high", "A setting is NAME=INTEGER"),
        ("run:/no/such/program", "Cannot start"),
        ("run:" + shlex.join([sys.executable, "-c", "pass"]), "gave no readyok"),
        ("run:" + shlex.join([sys.executable, "-c", CHEAT]), "an engine played 'a5'"),
    ],
    ids=["file", "setting", "value", "program", "silent", "illegal"],
)
def test_a_bad_player_is_a_clear_error(player, fault):
    with pytest.raises(CommandError, match=fault):
        match(player, "untrained", "--movetime=2", "--pairs=1")


def test_a_player_may_have_a_limit_of_its_own_and_the_cost_is_reported():
    printed = match("shipped,limit=50", "shipped", "--nodes=200", "--pairs=4")
    assert float(printed.splitlines()[1].split()[-2]) == pytest.approx(0.25, abs=0.02)
