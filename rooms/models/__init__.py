from rooms.models.game import Ending, Game, Move, RematchAgreement
from rooms.models.presence import Connection, Node, Pulse
from rooms.models.room import TIME_CONTROLS, Mode, Room, Seat

__all__ = [
    "TIME_CONTROLS",
    "Connection",
    "Ending",
    "Game",
    "Mode",
    "Move",
    "Node",
    "Pulse",
    "RematchAgreement",
    "Room",
    "Seat",
]
