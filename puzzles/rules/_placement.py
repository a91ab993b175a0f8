"""Putting the team on the pitch."""

from collections.abc import Mapping

from puzzles.rules._errors import BadPlacement, excerpt
from puzzles.rules._model import Puzzle
from puzzles.rules._notices import notice
from puzzles.rules._pitch import parse_square
from puzzles.rules._state import State


def start_squares(puzzle: Puzzle, attacker: int) -> tuple[str, ...]:
    """The squares of a card's start area that Alex and the defence leave free."""
    start = puzzle.attackers[attacker].start
    if isinstance(start, str):
        return (start,)
    taken = _taken(puzzle)
    return tuple(square for square in start.squares if square not in taken)


def _taken(puzzle: Puzzle) -> set[object]:
    defenders = (defender.square for defender in puzzle.defenders)
    return {puzzle.attackers[0].start, puzzle.goalkeeper.square, *defenders}


def place(puzzle: Puzzle, placement: object, *, partial: bool = False) -> State:
    """The state before the first action. Raises `BadPlacement`.

    A `partial` placement is still being made, so it need not field a Finisher yet.
    """
    if not isinstance(placement, Mapping):
        raise BadPlacement(notice("malformed_placement"))
    squares: list[str | None] = [None] * len(puzzle.attackers)
    squares[0] = start_squares(puzzle, 0)[0]
    for name, text in placement.items():
        index, square = _entry(puzzle, name, text)
        if squares[index] is not None:
            raise BadPlacement(notice("placed_twice", square, name=puzzle.attackers[index].name))
        if square in squares or square in _taken(puzzle):
            raise BadPlacement(notice("occupied", square))
        squares[index] = square
    fielded = (card for card, square in zip(puzzle.attackers, squares, strict=True) if square)
    if not partial and not any("finisher" in card.badges for card in fielded):
        raise BadPlacement(notice("no_finisher"))
    return State(tuple(squares), tuple(defender.square for defender in puzzle.defenders))


def _entry(puzzle: Puzzle, name: object, text: object) -> tuple[int, str]:
    index = puzzle.attacker_index(name) if isinstance(name, str) else None
    if index is None:
        raise BadPlacement(notice("unknown_player", name=excerpt(name)))
    card = puzzle.attackers[index]
    if isinstance(card.start, str):
        raise BadPlacement(notice("fixed_start", card.start, name=card.name))
    square = parse_square(text)
    if square is None:
        raise BadPlacement(notice("unknown_square", text=excerpt(text)))
    if square not in card.start.squares:
        raise BadPlacement(notice("outside_area", square, name=card.name))
    return index, square


def placement_of(puzzle: Puzzle, state: State) -> dict[str, str]:
    """The placement of a state before its first action, spelled as on the cards."""
    others = zip(puzzle.attackers[1:], state.attackers[1:], strict=True)
    return {card.name: square for card, square in others if square}
