"""Giving the opponent more time."""

from rooms.models import Room
from rooms.services import clocks, state, steps
from rooms.services.actors import Actor, side_of
from rooms.services.loading import LockedRoom
from rooms.services.refusals import refused

# What one gift adds, and the most that gifts may put on a clock.
_LIVE_MS = (15_000, 3_600_000)
_SLOW_MS = (clocks.DAY_MS, 14 * clocks.DAY_MS)


def give_time(locked: LockedRoom, actor: Actor, number: int, times_given: int) -> None:
    """`times_given` is the game's count as the giver saw it, so that a repeat adds nothing."""
    game = locked.live_game_for(actor, number)
    if locked.room.policy.in_tournament:
        raise refused("in_tournament")
    if locked.room.rated or game.blue_ms is None:
        raise refused("no_time_to_give")
    if times_given > game.times_given:
        raise refused("stale")
    if times_given < game.times_given:
        return
    gift, most = _amounts(locked.room)
    opponent = side_of(game, actor).other
    if clocks.remaining_ms(game, opponent, game.turn_started_at) + gift > most:
        raise refused("clock_full")
    clocks.add(game, opponent, gift)
    game.times_given += 1
    game.due_at = clocks.deadline(game)
    game.save(update_fields=["blue_ms", "orange_ms", "times_given", "due_at"])
    steps.clock_changed.run(game)
    state.publish(locked)


def _amounts(room: Room) -> tuple[int, int]:
    return _SLOW_MS if room.policy.days_a_move else _LIVE_MS
