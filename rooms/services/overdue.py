"""Acts on what is overdue, with no browser open: deadlines, Master's lost turns and old offers."""

from django.utils import timezone

from rooms.models import Game, RematchAgreement
from rooms.services import commands, rematch, turns
from rooms.services.actors import Actor, System
from rooms.services.loading import LockedRoom


def sweep() -> None:
    due = Game.objects.filter(due_at__lte=timezone.now()).order_by("due_at")
    for code in list(due.values_list("room__code", flat=True)):
        commands.run(_begin_turn_again, code, System.SITE)


def sweep_offers() -> None:
    # The ids first: given the join, SQLite may start from the seats and read them all.
    ids = list(RematchAgreement.objects.filter(can_lapse=True).values_list("pk", flat=True))
    for offer in RematchAgreement.objects.filter(pk__in=ids).select_related("offered_by__room"):
        if rematch.has_lapsed(offer):
            commands.run(rematch.drop_lapsed_offer, offer.offered_by.room.code, System.SITE)


def _begin_turn_again(locked: LockedRoom, actor: Actor) -> None:
    """As before any command, a game that is out of time has been ended by now."""
    game = locked.game
    if game and game.due_at and game.due_at <= timezone.now():
        turns.begin_turn(game)
        game.save(update_fields=["due_at"])
