"""Starting positions other than the usual one. Everywhere, None stands for the usual one."""

from games.rules import Position, PositionError
from rooms.services.refusals import refused, refused_position

_USUAL = Position().fen


def read(text: object) -> Position | None:
    """From a request's position string, which may be missing or blank. Raises `Refusal`."""
    if text is None or not str(text).strip():
        return None
    try:
        start = Position.from_fen(str(text))
    except PositionError as error:
        raise refused_position(error) from None
    return start if fen_of(start) else None


def fen_of(start: Position | None) -> str:
    """As it is stored: empty for the usual start."""
    fen = start.fen if start else ""
    return "" if fen == _USUAL else fen


def check_playable(start: Position | None) -> None:
    if start is None:
        return
    try:
        start.check()
    except PositionError as error:
        raise refused_position(error) from None
    if start.winner is not None:
        raise refused("position_won")
