"""What can happen in a room. config/steps.py lists what follows each."""

from collections.abc import Callable
from datetime import datetime
from typing import Any

from rooms.common.steps import Steps
from rooms.models import Game, Room, Seat
from rooms.services.actors import Actor
from rooms.services.loading import LoadedRoom, LockedRoom

# A room's code, and the message for everyone who is looking at it.
room_changed = Steps[[str, dict[str, Any]]]()
# An online room, with its host seated. A challenge is one that is `reserved_for` someone.
room_opened = Steps[[Room]]()
# The player for whom a room is reserved has opened its invitation.
invitation_seen = Steps[[Room]]()
# A room in which nothing was played is about to be deleted, and by whom.
room_closing = Steps[[Room, Actor]]()
game_started = Steps[[Game]]()
# A move has been written, and the game goes on.
move_stored = Steps[[Game]]()
# Time was given, or a held clock started, so `due_at` may have moved.
clock_changed = Steps[[Game]]()
# An offer of a draw or a rematch was made or went, other than by a move or a game's start or end.
offer_changed = Steps[[Game]]()
# Exactly once for a game, with its room locked.
game_finished = Steps[[Game]]()
# Staff have called off a game that had finished.
game_voided = Steps[[Game]]()
# A seat whose `is_looking` has just changed.
looking_changed = Steps[[LockedRoom, Seat]]()
# A seat that only seemed to be looking, and since when: its socket had died without closing.
went_silent = Steps[[LockedRoom, Seat, datetime]]()
# A seat whose player is back on the site, and when they had left it.
came_back = Steps[[LockedRoom, Seat, datetime]]()
# The id of a player, one of whose sockets opened or closed.
presence_changed = Steps[[int]]()

# Each adds what it knows to a snapshot of the room.
snapshot_parts: list[Callable[[LoadedRoom, dict[str, Any]], None]] = []
# Each deletes its own old rows, before the guests who have none left are deleted.
expiries: list[Callable[[], None]] = []
