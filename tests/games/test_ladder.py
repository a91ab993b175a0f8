import io
import random
import subprocess
import sys

import pytest
from django.core.management import CommandError, call_command

from games.ladder import RUNGS, Rung
from games.rules import Position, Side
from games.training._ladder_fit import Ratings
from tests.support.site import ROOT


def bench(*arguments):
    call_command("ladder_bench", "--nodes", "2000", *arguments, stdout=(printed := io.StringIO()))
    return printed.getvalue()


def test_the_ladder_needs_only_the_standard_library():
    command = [sys.executable, "-S", "-c", "import games.ladder"]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr


def test_a_rung_takes_walls_from_orange_and_moves_blue_forward():
    assert Rung(1, master_walls=3, head_start=2).start.fen == "/ / e3 e9 / 10 3 / 1"


def test_the_rungs_are_numbered_from_one_and_end_in_the_ordinary_game():
    assert [rung.number for rung in RUNGS] == list(range(1, 11))
    assert RUNGS[-1].start is None
    for rung in RUNGS[:-1]:
        rung.start.check()


def test_the_published_table_is_of_these_rungs():
    page = (ROOT / "docs/developing/ladder.md").read_text()
    for rung in RUNGS:
        assert f"| {rung.number} | {rung.master_walls}+{rung.head_start} |" in page


def test_the_fit_recovers_known_ratings():
    # Odds of 3 to 1 are 191 Elo.
    wins = {("low", "a"): 200, ("low", "b"): 300, ("high", "a"): 100, ("high", "b"): 200}
    ratings = Ratings({key: [1] * won + [0] * (400 - won) for key, won in wins.items()})
    assert ratings.difference("high", "low").elo == pytest.approx(191, abs=1)
    assert ratings.difference("b", "high").elo == pytest.approx(0, abs=1)


def test_the_margin_of_one_pairing_is_the_binomial_one():
    # 1.96 times 173.7 Elo a logit, over the root of 400 / 4.
    assert str(Ratings({("odds", "a"): [1, 0] * 200}).difference("a", "odds")) == "+0 ± 34"


def test_a_player_who_never_wins_gets_a_finite_rating():
    assert -2000 < Ratings({("odds", "a"): [0] * 50}).difference("a", "odds").elo < -600


@pytest.mark.parametrize("odds", ["11", "4+8", "4+", "four"])
def test_the_command_refuses_impossible_odds(odds):
    with pytest.raises(CommandError, match="such as 4"):
        bench("--odds", odds)


@pytest.mark.slow
class TestWithTheEngine:
    def points(self, master, name, walls, *settings, nodes=20_000, head_start=0):
        from games.training._ladder_games import Odds, play_game, site_master
        from games.training.scripted import PLAYERS

        rival = site_master(nodes, ["gamble_nodes=1500", *settings])
        chances = map(random.Random, range(5))
        games = [
            play_game(PLAYERS[name](c, master), rival, Odds(walls, head_start), c) for c in chances
        ]
        return sum(game.points for game in games)

    def test_the_first_rung_falls_to_one_wall_and_the_second_not_to_a_runner(self, master):
        first, second = ({"head_start": rung.head_start, "nodes": 10**6} for rung in RUNGS[:2])
        for name in ("late-wall", "one-wall"):
            assert self.points(master, name, RUNGS[0].master_walls, **first) == 5
        assert self.points(master, "runner", RUNGS[1].master_walls, **second) == 0

    def test_with_two_walls_master_beats_a_runner_only_because_it_gambles(self, master):
        assert self.points(master, "runner", 2) == 0
        assert self.points(master, "runner", 2, "gamble_below=-30000") >= 4

    def test_a_gamble_changes_the_move_and_leaves_the_true_score(self):
        from games.training._ladder_games import site_master

        start = Position.from_fen("/ / e3 e8 / 10 2 / 2")
        gambler, plain = site_master(100_000), site_master(100_000, ["gamble_below=-30000"])
        assert gambler.choose([], start, seed=1) == "e7" != plain.choose([], start, seed=1)
        assert gambler._state["best_score"] == plain._state["best_score"] < -600

    def test_each_player_repeats_its_game_for_a_seed_and_varies_between_seeds(self, master):
        from games.training.scripted import PLAYERS

        # Blue is behind, and a wall in front of it leaves a choice of ways.
        start = Position.from_fen("c2e2 / / e1 i6 / 9 9 / 1")

        def game(name, seed):
            player, position, moves = PLAYERS[name](random.Random(seed), master), start, []
            while not position.is_over and len(moves) < 8:
                blue = position.turn is Side.BLUE
                route = position.shortest_route(Side.ORANGE)
                moves.append(player.choose(moves, start, position) if blue else route[1])
                position = position.play(moves[-1])
            return tuple(moves)

        for name in PLAYERS:
            first = game(name, 0)
            assert game(name, 0) == first, name
            assert any(game(name, seed) != first for seed in range(1, 40)), name

    def test_the_beginner_places_one_wall_and_the_runner_none(self, master):
        from games.training.scripted import PLAYERS

        moves = ["e2", "e8", "e3", "e7", "e4", "e6"]
        position = Position.after(moves)
        runner, beginner = (PLAYERS[n](random.Random(1), master) for n in ("runner", "one-wall"))
        assert runner.choose(moves, None, position) == "e5"
        wall = beginner.choose(moves, None, position)
        assert [len(position.play(wall).shortest_route(side)) - 1 for side in Side] == [5, 6]
        assert beginner.choose(moves, None, position) == "e5"

    def test_the_command_prints_the_same_tables_with_any_number_of_workers(self):
        arguments = "--odds", "0", "0+1", "--players", "runner", "dabbler", "--games", "6"
        printed = bench(*arguments, "--workers", "1")
        assert "| 0+0 | 0/4 |" in printed
        assert "| 0+1 | 4/4 |" in printed
        assert printed == bench(*arguments, "--workers", "2")

    @pytest.mark.parametrize("mistake", [("--players", "nobody"), ("--master", "luck=1")])
    def test_the_command_refuses_an_unknown_name(self, mistake):
        with pytest.raises(CommandError, match=r"The players are|A setting is"):
            bench(*mistake, "--workers", "1")
