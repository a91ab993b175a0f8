"""Chat is pushed to each player by name, and never to the room, where spectators listen."""

from collections.abc import Mapping

from rooms.models import Seat
from rooms.realtime import broadcast


def group(code: str, player_id: int) -> str:
    """The sockets that one player has open on one room."""
    return f"chat.{code}.{player_id}"


def tell(seat: Seat, message: Mapping[str, object]) -> None:
    if seat.player_id:
        broadcast.push(group(seat.room.code, seat.player_id), message)
