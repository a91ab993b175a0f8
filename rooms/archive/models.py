"""Each player's list of finished games, and games that were played elsewhere."""

from django.db import models
from django.urls import reverse
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from games.records import Record
from rooms.accounts.models import Player
from rooms.models import Game, Mode
from rooms.models.room import new_code

# An entry's mode for a game played on from a review or a set position, which no tally counts.
PRACTICE = "practice"
# An entry's mode and outcome for a game that was called off, or ended before it had begun.
UNCOUNTED = "void"


class Outcome(models.TextChoices):
    WON = "won", _("Won")
    DRAWN = "drawn", _("Drawn")
    LOST = "lost", _("Lost")
    NONE = UNCOUNTED, _("Not counted")


class Entry(models.Model):
    """A finished game from one player's side; on a shared device, from Blue's.

    It repeats what the game and its seats say, so that a history is a walk along one index.
    """

    player = models.ForeignKey(Player, on_delete=models.CASCADE, related_name="+", db_index=False)
    game = models.ForeignKey(Game, on_delete=models.CASCADE, related_name="entries", db_index=False)
    opponent = models.ForeignKey(Player, null=True, on_delete=models.CASCADE, related_name="+")
    mode = models.CharField(
        max_length=8,
        choices=[*Mode.choices, (PRACTICE, _("Practice")), (UNCOUNTED, _("Not counted"))],
    )
    outcome = models.CharField(max_length=5, choices=Outcome)
    ended_at = models.DateTimeField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=("game", "player"), name="entry_filed_once")]
        indexes = [
            models.Index(fields=("player", "ended_at", "id", "mode"), name="entry_history"),
            models.Index(fields=("player", "mode", "outcome", "opponent"), name="entry_tally"),
        ]

    def __str__(self) -> str:
        return f"{self.player_id}: {self.game_id}"


class ImportedGame(models.Model):
    """A record that someone pasted or uploaded. Only its moves have been checked."""

    code = models.CharField(max_length=16, unique=True, default=new_code, editable=False)
    owner = models.ForeignKey(Player, on_delete=models.CASCADE, related_name="imported_games")
    moves = models.TextField(help_text=_("In standard spelling, with spaces between"))
    title = models.TextField(blank=True)
    tags = models.JSONField(default=dict, blank=True)
    result = models.CharField(max_length=7, blank=True)
    created_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return self.title or gettext("%(blue)s v %(orange)s") % self.names

    def get_absolute_url(self) -> str:
        return reverse("replay", args=[self.code])

    @property
    def names(self) -> dict[str, str]:
        return {
            "blue": self.tags.get("Blue") or gettext("Blue"),
            "orange": self.tags.get("Orange") or gettext("Orange"),
        }

    @property
    def record(self) -> Record:
        return Record(tuple(self.moves.split()), self.tags, self.title, self.result or None)
