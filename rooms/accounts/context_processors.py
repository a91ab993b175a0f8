from django.http import HttpRequest
from django.utils.functional import SimpleLazyObject

from rooms.accounts.identity import current_player
from rooms.accounts.models import Player


def preferences(request: HttpRequest) -> dict[str, object]:
    """`preferences.theme` and the rest of `PREFERENCES`; the defaults for a new visitor."""

    def load() -> Player:
        # An error page can be drawn before the middleware has named the user.
        return (current_player(request) if hasattr(request, "user") else None) or Player()

    player = SimpleLazyObject(load)
    return {"preferences": player, "has_player": lambda: player.pk is not None}
