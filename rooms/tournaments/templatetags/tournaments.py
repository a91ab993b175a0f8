from django import template

from rooms.accounts.models import Player
from rooms.models import Room
from rooms.tournaments import layouts
from rooms.tournaments.models import Pairing
from rooms.tournaments.services.player_data import tournaments_of

register = template.Library()
register.filter("points", layouts.points_text)


@register.simple_tag
def pairing_in(room: Room, viewer: Player) -> Pairing | None:
    """Only for those in its tournament, whose link lets anyone join."""
    if not (room.policy.in_tournament and viewer.pk):
        return None
    pairings = Pairing.objects.select_related("tournament")
    return pairings.filter(game__room=room, tournament__in=tournaments_of(viewer)).first()
