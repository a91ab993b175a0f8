"""A line of moves that a player tries out, and what the board needs to show it."""

from dataclasses import dataclass

from django.utils.translation import gettext

from games.rules import MoveError, Position, Side, parse_move
from rooms.common.refusals import Refusal
from rooms.services import starts
from rooms.services.state import colour, legal_moves


@dataclass(frozen=True)
class Line:
    start: Position | None
    moves: tuple[str, ...]
    position: Position

    @classmethod
    def read(cls, text: object, fen: object = None) -> "Line":
        """From moves with spaces between, and the position before them. Raises `Refusal`."""
        if not isinstance(text, str):
            raise Refusal("no_moves", gettext("The moves are missing."))
        start = starts.read(fen)
        position = start or Position()
        for number, move in enumerate(text.split(), 1):
            try:
                position = position.play(move)
            except MoveError as error:
                sentence = gettext("Move %(number)s cannot be played. %(rule)s")
                gaps = {"number": number, "rule": gettext(error.reason.sentence)}
                raise Refusal("illegal_move", sentence % gaps) from None
        return cls(start, tuple(map(parse_move, text.split())), position)


def facts_of(position: Position) -> dict[str, object]:
    return {
        "is_over": position.is_over,
        **legal_moves(position, is_over=position.is_over),
        "routes": {colour(side): position.shortest_route(side) for side in Side},
    }
