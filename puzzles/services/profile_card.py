"""The puzzles' part of a player's public profile."""

from django.http import HttpRequest
from django.template.loader import render_to_string

from puzzles.services import progress, streaks
from rooms.accounts.models import Player


def render(request: HttpRequest, player: Player) -> str:
    context = {
        "totals": progress.totals(progress.listing(player)),
        "streak": streaks.streak(player),
    }
    return render_to_string("puzzles/_profile_card.html", context, request)
