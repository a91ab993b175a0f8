from rooms.models.game import DRAWS, Ending, Game, Move, RematchAgreement
from rooms.models.odds import Odds
from rooms.models.policy import (
    LIVE_CONTROLS,
    SLOW_CONTROLS,
    TIME_CONTROLS,
    Mode,
    Opponent,
    Origin,
    rooms_against,
    rooms_where,
)
from rooms.models.presence import Connection, Node, Pulse, Spectator
from rooms.models.room import Room, Seat

__all__ = [
    "DRAWS",
    "LIVE_CONTROLS",
    "SLOW_CONTROLS",
    "TIME_CONTROLS",
    "Connection",
    "Ending",
    "Game",
    "Mode",
    "Move",
    "Node",
    "Odds",
    "Opponent",
    "Origin",
    "Pulse",
    "RematchAgreement",
    "Room",
    "Seat",
    "Spectator",
    "rooms_against",
    "rooms_where",
]
