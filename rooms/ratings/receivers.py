"""When ratings are changed, handed over and forgotten."""

from typing import Any

from django.dispatch import receiver

from rooms.accounts import signals
from rooms.accounts.models import Player
from rooms.models import Game
from rooms.ratings import services
from rooms.ratings.models import Rating
from rooms.signals import game_finished


@receiver(game_finished)
def rate_game(game: Game, **signal: Any) -> None:
    services.rate(game)


@receiver(signals.player_leaving)
def forget_rating(player: Player, **signal: Any) -> None:
    """Runs after `rooms` has resigned their games, so each opponent has had the points."""
    Rating.objects.filter(player=player).delete()
    player.rating_changes.all().delete()


@receiver(signals.collecting_data)
def collect_rating(player: Player, **signal: Any) -> dict[str, object]:
    rating = Rating.objects.filter(player=player).values(
        "value", "deviation", "volatility", "games"
    )
    changes = player.rating_changes.order_by("pk").values_list(
        "game__code", "before", "after", "at"
    )
    return {
        "rating": rating.first(),
        "rating_changes": [
            {"game": code, "before": before, "after": after, "at": at.isoformat()}
            for code, before, after, at in changes
        ],
    }
