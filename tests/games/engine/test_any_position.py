from dataclasses import replace

import numba
import numpy as np
import pytest

from games.engine import _delays
from games.engine._board import MOVE_CODES, PAWN, packed, unpacked
from games.rules import Position, PositionError, Reason
from tests.games.engine.positions import MIDDLEGAME, any_position

POSITIONS = [any_position(seed) for seed in range(150)]
SEALED = {
    Reason.SEALS_BLUE: (True, False),
    Reason.SEALS_ORANGE: (False, True),
    Reason.SEALS_BOTH: (True, True),
}


def test_moves_and_lines_are_legal_from_any_position(master):
    for start in POSITIONS:
        assert master.legal_moves([], start=start) == start.legal_moves(), start.fen
        for nodes in (1, 2000):
            Position.after(master.search([], start=start, nodes=nodes).pv, start)


def test_a_position_string_is_searched_as_the_game_that_led_to_it(master):
    for moves in (MIDDLEGAME, MIDDLEGAME[:-1]):
        start = Position.from_fen(Position.after(moves).fen)
        one, other = (
            master.appraise([], start=start, nodes=5000),
            master.appraise(moves, nodes=5000),
        )
        assert master.perft([], 2, start=start) == master.perft(moves, 2)
        assert one.score == pytest.approx(other.score, abs=60)


def test_the_draw_by_length_counts_the_moves_that_the_start_already_has(master):
    start = Position(ply=999)
    assert (master.perft([], 1, start=start), master.perft([], 2, start=start)) == (131, 0)


@pytest.mark.parametrize(
    "fault",
    [
        *({"pawns": pawns} for pawns in ((4, 81), (-1, 76), (40, 40), (4.0, 76), (76, 40))),
        *({"walls_left": hands} for hands in ((11, 0), (-1, 3), (10**30, 0))),
        *({"horizontal": 1 << 64}, {"vertical": -1}, {"horizontal": 3, "walls_left": (0, 0)}),
        *({"ply": -2}, {"ply": 5000}, {"first": 2}),
    ],
    ids=str,
)
def test_an_impossible_start_never_reaches_the_compiled_code(master, fault):
    with pytest.raises(PositionError):
        master.search([], start=replace(Position(), **fault), nodes=10)


@numba.njit(_nrt=False)
def find_delays(numbers, delays, trials, results):
    _delays.find_delays(unpacked(numbers), delays, trials, results)


def test_each_walls_delay_is_what_the_rules_measure():
    delays, results = np.zeros(_delays.DELAYS, "i1"), np.zeros(_delays.TRIALS, "i1")
    seen = set()
    for start in POSITIONS:
        armed = replace(start, walls_left=(1, 1))
        find_delays(packed(armed), delays, np.zeros(_delays.TRIALS, "i2"), results)
        faults = armed.illegal_walls()
        for victim, side in enumerate((armed.turn, armed.turn.other)):
            length = len(armed.shortest_route(side))
            for wall, code in list(MOVE_CODES.items())[:PAWN]:
                found = delays[PAWN * victim + code]
                if wall not in faults:
                    assert found == len(armed.play(wall).shortest_route(side)) - length
                elif faults[wall] in SEALED:
                    assert (found == _delays.SEALS) == SEALED[faults[wall]][side]
                seen.add(found)
    assert {0, 1, 2, 3, 4, 5, 6, _delays.SEALS} <= seen
