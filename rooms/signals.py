"""What the apps built on rooms can listen for. Each is sent inside the change's transaction."""

from django.dispatch import Signal

# `game`: a game was created, by the second seat being taken or by a rematch.
game_started = Signal()
# `game`: a move was stored and the game goes on.
turn_changed = Signal()
# `game`: a game ended. Sent exactly once for it, with its room locked.
game_finished = Signal()
# `room`, `by` (a Player): a room that nobody joined is about to be deleted.
room_closing = Signal()
# `player_id`: one of the player's sockets opened or closed.
presence_changed = Signal()
