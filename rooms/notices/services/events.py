"""What each thing that happens in a room means for its players' inboxes.

Whatever stores a notice runs with the room locked. A player who is looking at a room has no notices
of it, so a move between two who are looking needs no query here.
"""

from datetime import datetime

from django.utils import timezone

from games.rules import Side
from rooms.models import Ending, Game, Opponent, Room, Seat
from rooms.notices.models import TURN_KINDS, Kind
from rooms.notices.services import deadlines, inbox, reminders
from rooms.services import offers
from rooms.services.actors import Actor, holder_of, side_of
from rooms.services.loading import LockedRoom


def room_opened(room: Room) -> None:
    if room.reserved_for_id:
        inbox.notify(room.reserved_for_id, Kind.CHALLENGE, f"challenge:{room.code}", room)


def invitation_seen(room: Room) -> None:
    inbox.clear(room, [Kind.CHALLENGE])


def room_closing(room: Room, by: Actor) -> None:
    if room.reserved_for_id is None:
        return
    inbox.clear(room, [Kind.CHALLENGE])
    host = room.seats.get(number=0)
    if by == room.reserved_for_id and host.player_id and not host.is_looking:
        cause = f"declined:{room.code}"
        inbox.notify(host.player_id, Kind.CHALLENGE_DECLINED, cause, details={"by": by})


def game_started(game: Game) -> None:
    room = game.room
    if not _is_between_people(game):
        return
    if room.policy.in_tournament:
        inbox.notify_new_room(game, Kind.PAIRED, reminders.turn_cause(game))
        reminders.start(game, has_notice=True)
        return
    inbox.clear(room, [Kind.CHALLENGE, Kind.REMATCH_OFFER, Kind.GAME_ENDED])
    if game.number > 1:
        _begin_turn(game, Kind.YOUR_MOVE)
    elif room.policy.between_strangers:  # Both are on their way from the waiting page.
        reminders.start(game, has_notice=False)
    else:
        _tell_host(game, Kind.CHALLENGE_ACCEPTED if room.reserved_for_id else Kind.JOINED)


def move_stored(game: Game) -> None:
    if not _is_between_people(game):
        return
    mover = game.seat(game.turn.other)
    if not mover.is_looking:
        inbox.clear(game.room, [*TURN_KINDS, Kind.DRAW_OFFER], mover.player_id)
    _begin_turn(game, Kind.YOUR_MOVE)


def clock_changed(game: Game) -> None:
    if not deadlines.is_low(game):
        reminders.withdraw_warning(game)
    if not game.seat(game.turn).is_looking:
        reminders.resume(game)


def offer_changed(game: Game) -> None:
    kind, asked = _offer(game)
    if asked:
        _tell_of_offer(game, kind, asked)
    else:
        inbox.withdraw(game.room, kind)


def game_finished(game: Game) -> None:
    if not _is_between_people(game):
        return
    inbox.clear(game.room, [*TURN_KINDS, Kind.DRAW_OFFER])
    reminders.stop(game)
    for side in Side:
        _tell_of_end(game, side)


def looking_changed(locked: LockedRoom, seat: Seat) -> None:
    game = locked.game
    if seat.is_looking:
        inbox.clear(locked.room, inbox.SHOWN_IN_ROOM, seat.player_id)
    elif game and not game.is_over and game.seat(game.turn).pk == seat.pk:
        reminders.resume(game, has_just_left=True)


def went_silent(locked: LockedRoom, seat: Seat, since: datetime) -> None:
    """Tell the player now of whatever was sent down the dead line."""
    if (game := locked.game) is None:
        return
    side = side_of(game, holder_of(seat))
    if game.ended_at and game.ended_at >= since:
        _tell_of_end(game, side)
    elif not game.is_over and game.turn is side and game.turn_started_at >= since:
        _begin_turn(game, Kind.YOUR_MOVE)
    kind, asked = _offer(game)
    if asked == seat:
        _tell_of_offer(game, kind, seat)


def came_back(locked: LockedRoom, seat: Seat, left_at: datetime) -> None:
    """With no clock, the wait for a claim starts again, and so do its warnings."""
    game = locked.game
    if not game or game.is_over or game.blue_ms is not None or game.seat(game.turn) != seat:
        return
    if left_at + reminders.REMIND_AFTER < timezone.now():  # and not at every change of page
        clock_changed(game)


def _is_between_people(game: Game) -> bool:
    return game.room.policy.opponent is Opponent.PERSON


def _tell_host(game: Game, kind: Kind) -> None:
    """The host is Blue, but a set position may give the first move to the one who has joined."""
    if game.turn is Side.BLUE:
        _begin_turn(game, kind)
    else:
        inbox.notify_seat(game.blue, kind, f"joined:{game.pk}")
        reminders.start(game, has_notice=False)


def _begin_turn(game: Game, kind: Kind) -> None:
    seat = game.seat(game.turn)
    if not seat.is_looking:
        inbox.notify_seat(seat, kind, reminders.turn_cause(game))
        reminders.start(game, has_notice=True)


def _offer(game: Game) -> tuple[Kind, Seat | None]:
    """The kind of offer that the game can have, and who is being asked, if anyone."""
    if not game.is_over:
        asked = None if game.draw_offer is None else game.seat(Side(game.draw_offer).other)
        return Kind.DRAW_OFFER, asked
    if offer := offers.of_game(game):
        return Kind.REMATCH_OFFER, game.orange if offer.offered_by_id == game.blue_id else game.blue
    return Kind.REMATCH_OFFER, None


def _tell_of_offer(game: Game, kind: Kind, seat: Seat) -> None:
    """One cause for a whole turn, or an opponent could keep a phone ringing."""
    inbox.notify_seat(seat, kind, f"{kind}:{game.pk}:{game.ply}")


def _tell_of_end(game: Game, side: Side) -> None:
    if not _ended_it(game, side):
        inbox.notify_seat(game.seat(side), Kind.GAME_ENDED, f"ended:{game.pk}")


def _ended_it(game: Game, side: Side) -> bool:
    if game.winner == side:
        return game.ending in {Ending.GOAL, Ending.ABANDONMENT}
    return game.ending == Ending.RESIGNATION
