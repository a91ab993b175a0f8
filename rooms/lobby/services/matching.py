"""Quick match. A waiting page asks every second, which both proves it is there and pairs it."""

import secrets
from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import Q
from django.utils import timezone

from rooms.accounts.friends import is_blocked
from rooms.accounts.models import Player
from rooms.lobby.models import Ticket
from rooms.lobby.services import pushes
from rooms.models import Ending, Room
from rooms.models.policy import QUICK_MATCH
from rooms.ratings.services.rating import rating_of
from rooms.realtime import broadcast
from rooms.services import commands, seating
from rooms.services.refusals import refused

# One pool fills faster than four, and a clock stops a stranger from stalling.
TIME_CONTROL = QUICK_MATCH.time_control
# A phone that falls asleep leaves its socket open, so only recent word counts as being there.
SILENCE = timedelta(seconds=4)
_TICKET_LIFE = timedelta(days=1)
_FIRST_WINDOW = 100
_WIDENING_A_SECOND = 20


def window(waited: timedelta) -> float:
    """The greatest difference in rating that a player accepts after waiting so long."""
    return _FIRST_WINDOW + _WIDENING_A_SECOND * max(0, waited.total_seconds())


def check_may_seek(player: Player) -> None:
    if player.is_suspended:
        raise refused("suspended")


def forget_match(player: Player) -> None:
    """Forget the player's last search, matched or cut off, so that the next one starts afresh."""
    is_past = Q(room__isnull=False) | Q(seen_at__lte=timezone.now() - SILENCE)
    Ticket.objects.filter(is_past, player=player).delete()


def seek(player: Player, since: datetime) -> Room | None:
    """Wait a little longer. Returns the player's room once they have an opponent."""
    check_may_seek(player)
    now = timezone.now()
    ticket, _created = Ticket.objects.update_or_create(
        player=player,
        defaults={"seen_at": now},
        create_defaults={"seen_at": now, "since": since, "rating": rating_of(player)},
    )
    if ticket.room:
        if not ticket.room.games.filter(ending=Ending.ABORTED, number=1).exists():
            return ticket.room
        # The page slept through its match. It is given a new ticket when it next asks.
        Ticket.objects.filter(pk=ticket.pk, room=ticket.room).delete()
        return None
    for rival in _rivals(ticket, now):
        if room := _pair(ticket, rival):
            return room
    return None


def leave(player_id: int) -> None:
    """A ticket with a room stays: another tab must learn of the game, not search again."""
    with transaction.atomic():
        waiting = Ticket.objects.filter(player=player_id, room=None)
        if waiting.select_for_update().first():
            waiting.delete()


def forget_player(player: Player) -> None:
    leave(player.pk)
    forget_match(player)


def delete_old_tickets() -> None:
    Ticket.objects.filter(seen_at__lt=timezone.now() - _TICKET_LIFE).delete()


def _rivals(ticket: Ticket, now: datetime) -> list[Ticket]:
    """Those whose rating suits both sides, the nearest first."""
    present = Ticket.objects.filter(room=None, seen_at__gt=now - SILENCE).exclude(pk=ticket.pk)
    suitable = [
        rival
        for rival in present.order_by("since")
        if abs(rival.rating - ticket.rating) <= window(now - max(rival.since, ticket.since))
    ]
    return sorted(suitable, key=lambda rival: abs(rival.rating - ticket.rating))


@transaction.atomic
def _pair(ticket: Ticket, rival: Ticket) -> Room | None:
    """Both tickets are locked, in a fixed order, so each is used once whichever process asks."""
    both = Ticket.objects.filter(pk__in=(ticket.pk, rival.pk), room=None).order_by("pk")
    ids = [each.player_id for each in both.select_for_update()]
    players = list(Player.objects.filter(pk__in=ids).exclude(user=None, token_hash=None))
    for player in players:
        if player.pk == ticket.player_id:
            check_may_seek(player)  # The socket's own copy of the player is as old as the search.
    if len(players) != 2 or any(each.is_suspended for each in players) or is_blocked(*players):
        return None
    blue, orange = secrets.SystemRandom().sample(players, 2)
    rated = bool(blue.user_id and orange.user_id)
    room = seating.open_online_room(
        blue, time_control=TIME_CONTROL, rated=rated, origin=QUICK_MATCH.origin
    )
    commands.run(seating.join, room.code, orange.pk)
    both.update(room=room)
    for player in players:
        broadcast.push(pushes.seeker_group(player.pk), matched(room))
    return room


def matched(room: Room) -> dict[str, object]:
    return {"type": "matched", "url": room.get_absolute_url()}
