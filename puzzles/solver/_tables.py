"""Writes a board into the memory of a search."""

from array import array
from collections.abc import Iterable
from functools import cache
from itertools import chain

from puzzles.rules import TARGETS, Cut, Move, Press, Reaction, Shift, Then
from puzzles.solver import _bits as bits
from puzzles.solver._bits import mask_of
from puzzles.solver._board import Board
from puzzles.solver._kernel import layout as at
from puzzles.solver._kernel.layout import COUNT, PITCH, SIZE, Memory
from puzzles.solver._kernel.words import with_ball

_LANES = array("q", (lanes.get(end, 0) for lanes in bits.LANE_MASK for end in range(COUNT)))


def write_board(m: Memory, board: Board) -> None:
    cards = board.cards
    m[at.ATTACKERS], m[at.DEFENDERS] = len(cards), len(board.puzzle.defenders)
    m[at.KEEPER] = board.keeper
    m[at.RUNNERS] = _chosen(bool(card.runs) for card in cards)
    m[at.STEPPERS] = _chosen(board.steps)
    m[at.HEADERS] = _chosen("header" in card.badges for card in cards)
    m[at.HIGH_RECEIVERS] = _chosen(board.takes_high)
    m[at.SCORERS] = _chosen(bool(a & b) for a, b in zip(board.scoring, board.zones, strict=True))
    _write(m, at.LANES, _LANES)
    _write(m, at.NEIGHBOURS, bits.NEIGHBOURS)
    _write(m, at.SHOT_LANES, _shot_lanes(board.puzzle.goalkeeper.covers))
    _write(m, at.AREAS, board.areas)
    _write(m, at.SCORING, board.scoring)
    _write(m, at.GROUND_PASSES, chain(*board.ground))
    _write(m, at.HIGH_PASSES, chain(*board.air))
    _write(m, at.RUNS, chain(*board.runs))
    _write(m, at.NEEDED, chain(*chain(*board.needed)))
    names = [card.name for card in cards]
    for index, defender in enumerate(board.puzzle.defenders):
        for number, reaction in enumerate(defender.reactions, index * at.REACTIONS_EACH):
            _write_reaction(m, number, reaction, names)


def root_words(board: Board) -> tuple[int, int]:
    """The attack and the defence of the first position."""
    holder, ball, attackers, defenders, used = board.root
    spots = sum(spot << 8 * player for player, spot in enumerate(attackers))
    squares = sum(square << 6 * defender for defender, square in enumerate(defenders))
    spent = mask_of(index * at.REACTIONS_EACH + number for index, number in used)
    return with_ball(spots, holder, ball), squares | spent << at.USED_SHIFT


def _write(m: Memory, table: int, values: Iterable[int]) -> None:
    words = array("q", values)
    m[table : table + len(words)] = words


def _chosen(flags: Iterable[bool]) -> int:
    return mask_of(index for index, flag in enumerate(flags) if flag)


@cache
def _shot_lanes(covered: tuple[str, ...]) -> list[int]:
    shots = bits.shot_lanes(SIZE, covered)
    return [dict(shots.get(s, ())).get(target, PITCH) for s in range(COUNT) for target in TARGETS]


def _write_reaction(m: Memory, number: int, reaction: Reaction, names: list[str]) -> None:
    when = reaction.when
    allowed = {
        at.BY_PASSER: _chosen(when.passer in (None, name) for name in names),
        at.BY_RECEIVER: _chosen(when.receiver in (None, name) for name in names),
        at.BY_FLIGHT: _chosen(when.ball in (None, flight) for flight in ("ground", "high")),
        at.BY_START: bits.area_mask(when.from_area),
        at.BY_END: bits.area_mask(when.to_area),
    }
    for table, members in allowed.items():
        for member in bits.squares_of(members):
            m[table + member] |= 1 << number
    m[at.ONCE] |= reaction.once << number
    m[at.THENS + number], paths = _paths(reaction.then)
    _write(m, at.PATHS + number * COUNT, paths)


@cache
def _paths(then: Then) -> tuple[int, list[int]]:
    """The kind of a reaction, and the squares that it can take a defender to from each square."""
    match then:
        case Move(name):
            return at.JUMP, [1 << bits.INDEX[name]] * COUNT
        case Shift(direction, length):
            return at.SLIDE, [mask_of(rays[direction][:length]) for rays in bits.RAYS]
        case Press(whom):
            return at.PRESS_PASSER if whom == "passer" else at.PRESS_RECEIVER, []
        case Cut(length):
            paths = [1 << square for square in range(COUNT)]
            for _ in range(length):
                paths = [path | bits.spread(path, bits.NEIGHBOURS) for path in paths]
            return at.CUT, paths
