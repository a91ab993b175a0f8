import io
import re
import subprocess
import sys
from pathlib import Path

import pytest
from django.core.management import call_command

from games.engine._protocol import Session
from games.rules import Position

MANAGE = Path(__file__).parents[3] / "manage.py"
WON = "position startpos moves e2 d9 e3 c9 e4 b9 e5 a9 e6 b9 e7 a9 e8 b9 e9"


@pytest.fixture
def talk(master):
    def answers(*lines):
        said = []
        session = Session(said.append)
        session._master = master
        session.serve(lines)
        return said

    return answers


def test_the_engine_command_plays_over_pipes_and_survives_bytes_that_are_not_text(compiled):
    lines = b"uci\r\nisready\n\xff\xfe\x00\nucinewgame\nposition startpos moves e2\nperft 1\n"
    done = subprocess.run(
        [sys.executable, MANAGE, "engine"],
        input=lines + b"go nodes 500\ngo movetime 5\nquit\nuci\n",
        capture_output=True,
        check=True,
    )
    said = done.stdout.decode("ascii").splitlines()
    assert said[:3] == ["id name Wallpass Master", "uciok", "readyok"]
    assert said[3].startswith("info string error Unknown command")
    assert said[4] == "perft 131"
    assert re.fullmatch(r"info depth \d+ score cp -?\d+ nodes 500 nps \d+ time \d+ pv .+", said[5])
    assert said[6].removeprefix("bestmove ") in Position.after(["e2"]).legal_moves()
    assert said[8].startswith("bestmove ")
    assert len(said) == 9


def test_legal_lists_the_moves_and_none_in_a_finished_game(talk):
    moves = Position.after(["e2", "e3h"]).legal_moves()
    said = talk("position startpos moves E2 he3", "", "legal", WON, "legal", "perft 2")
    assert said == [" ".join(["legal", *moves]), "legal", "perft 0"]


def test_a_position_string_sets_the_start_until_the_next_position(talk):
    start = Position.from_fen(fen := "c3f6 / d5 / e4 e7 / 8 9 / 2")
    said = talk(f"position fen {fen} moves e6", "legal", "position startpos", "perft 1")
    assert said == [" ".join(["legal", *start.play("e6").legal_moves()]), "perft 131"]


def test_multipv_gives_a_line_for_each_of_the_best_moves(talk):
    option = "setoption name MultiPV value"
    *lines, best = talk(f"{option} 3", "go nodes 3000")
    assert [line.split()[3:5] for line in lines] == [["multipv", k] for k in "123"]
    moves = [line.partition(" pv ")[2].split()[0] for line in lines]
    assert (len(set(moves)), best) == (3, f"bestmove {moves[0]}")
    assert " multipv 1 " in talk(f"{option} 3", f"{option} 1", "go nodes 30")[-2]


def test_a_proven_win_is_reported_in_moves(talk):
    assert " score mate 1 " in talk(WON.removesuffix(" e9"), "go nodes 10")[0]


def test_a_finished_game_cannot_be_searched(talk):
    assert talk(WON, "go nodes 5") == ["info string error The game is already over."]


def test_a_bad_move_is_named_with_its_number_and_rule(talk):
    (said,) = talk("position startpos moves e3h e3v")
    assert said == "info string error Move 2, 'e3v': That wall crosses another."


@pytest.mark.parametrize(
    "line",
    [
        *("position", "position fen x", "position startpos e2", "position startpos moves e2 e2"),
        *("position fen / / e1 e1 / 10 10 / 1", "position fen / / e1 e9 / 10 10 / 2 moves e2"),
        *("setoption", "setoption name Hash value 3", "setoption name MultiPV value 0"),
        *("perft", "perft -1", "perft x", "perft 65", "perft 1 2", "perft ²", "legal now"),
        *("go nodes", "go nodes 0", "go movetime -1", "go movetime 1.5", "go depth 3", "go 5"),
        *("go nodes 1 nodes 2", "go nodes " + "9" * 5000, "x" * 5000, "position startpos moves \0"),
    ],
    ids=lambda line: ascii(line[:30]),
)
def test_a_bad_line_gets_one_error_and_changes_nothing(talk, line):
    before, error, after = talk("position startpos moves e3h", "legal", line, "legal")
    assert error.startswith("info string error ")
    assert len(error) < 300
    assert after == before


def test_bench_reports_each_figure_and_a_steady_signature(compiled):
    reports = [io.StringIO(), io.StringIO()]
    for report in reports:
        call_command("bench", "--nodes=1000", stdout=report)
    first, second = (report.getvalue().splitlines() for report in reports)
    assert [line.split()[0] for line in first] == [
        "search",
        "signature",
        "perft",
        "longest",
        "peak",
    ]
    assert first[1] == second[1]
    assert "247,569,030" in first[2]
