"""An account's rating, and what each rated game did to it."""

from datetime import datetime, timedelta

from django.db import models
from django.utils import timezone

from rooms.accounts.models import Player
from rooms.models import Game
from rooms.ratings.services.glicko import Strength

PERIOD = timedelta(days=1)
PROVISIONAL_DEVIATION = 110
_MOST_PERIODS = 36_500  # keeps the date in range however small the volatility gets


class Rating(models.Model):
    """As it stood after the player's latest rated game. An unsaved one is a newcomer's."""

    player = models.OneToOneField(
        Player, primary_key=True, on_delete=models.CASCADE, related_name="rating"
    )
    value = models.FloatField(default=Strength.value)
    deviation = models.FloatField(default=Strength.deviation)
    volatility = models.FloatField(default=Strength.volatility)
    games = models.PositiveIntegerField(default=0)
    played_at = models.DateTimeField(default=timezone.now)
    # When idling makes it provisional. Stored so that the database can order the leaderboard.
    established_until = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"{self.points}{'?' if self.is_provisional else ''}"

    @property
    def points(self) -> int:
        return round(self.value)

    @property
    def is_provisional(self) -> bool:
        return not self.games or self.established_until <= timezone.now()

    def strength_at(self, moment: datetime) -> Strength:
        stored = Strength(self.value, self.deviation, self.volatility)
        return stored.after_idling((moment - self.played_at) / PERIOD)

    def count_game(self, strength: Strength, moment: datetime) -> None:
        self.games += 1
        self._set(strength, moment)

    def take_back_game(self, points: int, last_played_at: datetime) -> None:
        self.games -= 1
        strength = Strength(self.value - points, self.deviation, self.volatility)
        self._set(strength.resting_on(self.games), last_played_at)

    def _set(self, strength: Strength, moment: datetime) -> None:
        self.value, self.deviation = strength.value, strength.deviation
        self.volatility = strength.volatility
        self.played_at = moment
        periods = strength.periods_until(PROVISIONAL_DEVIATION)
        self.established_until = moment + PERIOD * min(max(periods, 0), _MOST_PERIODS)


class RatingChange(models.Model):
    """One player's side of a rated game, in whole points."""

    game = models.ForeignKey(
        Game, on_delete=models.CASCADE, related_name="rating_changes", db_index=False
    )
    player = models.ForeignKey(
        Player, on_delete=models.CASCADE, related_name="rating_changes", db_index=False
    )
    before = models.IntegerField()
    after = models.IntegerField()
    at = models.DateTimeField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=("game", "player"), name="game_rated_once")]
        indexes = [models.Index(fields=("player", "id"), name="rating_history")]

    def __str__(self) -> str:
        """With its sign, as pages show it."""
        return f"{self.points:+}".replace("-", "\N{MINUS SIGN}")

    @property
    def points(self) -> int:
        return self.after - self.before
