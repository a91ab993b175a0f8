"""Each player's list of finished games, and games that were played elsewhere."""

from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from games.records import Record
from rooms.accounts.models import Player
from rooms.archive.notes import notes_from_json
from rooms.common.leased_jobs import LeasedJob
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
    notes = models.JSONField(default=dict, db_default={}, blank=True)
    created_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return self.title or gettext("%(blue)s v %(orange)s") % self.names

    def get_absolute_url(self) -> str:
        return reverse("replay", args=[self.code])

    @property
    def names(self) -> dict[str, str]:
        blue, orange = Record((), self.tags).players
        return {"blue": blue or gettext("Blue"), "orange": orange or gettext("Orange")}

    @property
    def record(self) -> Record:
        moves, notes = tuple(self.moves.split()), notes_from_json(self.notes)
        return Record(moves, self.tags, self.title, self.result or None, notes)


class ImportBatch(LeasedJob):
    """Some games of one file, and then what became of each. `upload` is the same for a whole file.

    A large file begins as one batch that is not split, whose work is to make the others.
    """

    owner = models.ForeignKey(Player, on_delete=models.CASCADE, related_name="+")
    upload = models.CharField(max_length=20)
    # The number in the file of its first game, or 0 if it is not split.
    first = models.PositiveSmallIntegerField()
    count = models.PositiveSmallIntegerField()
    texts = models.JSONField()
    convention = models.CharField(max_length=20, blank=True)
    language = models.CharField(max_length=10)
    outcomes = models.JSONField(default=list)
    asked_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=("upload", "first"), name="batch_made_once")]
        indexes = [models.Index(fields=("status", "asked_at"), name="batch_queue")]

    def __str__(self) -> str:
        return f"{self.upload}: {self.first}"
