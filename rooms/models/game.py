"""A game, its moves, and the agreement to play again."""

from django.db import models
from django.db.models import F, Q
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from games.records import RESULTS
from games.rules import MAX_PLIES, Position, Side
from rooms.common import statements
from rooms.models.room import Room, Seat, new_code


class Ending(models.TextChoices):
    GOAL = "goal", _("Reached the far row")
    RESIGNATION = "resignation", _("Resignation")
    ABANDONMENT = "abandonment", _("Opponent left")
    TIME = "time", _("Out of time")
    AGREEMENT = "agreement", _("Draw agreed")
    LENGTH = "length", _("1,000 moves played")
    ABORTED = "aborted", _("Called off")
    # Only in a tournament. A forfeit with no winner is one to which neither player came.
    FORFEIT = "forfeit", _("Forfeit")
    ADJUDICATION = "adjudication", _("Decided by the organiser")


_IMPOSED = (Ending.FORFEIT, Ending.ADJUDICATION)
_NO_WINNER = (Ending.AGREEMENT, Ending.LENGTH, Ending.ABORTED, *_IMPOSED)
_WINS = (Ending.GOAL, Ending.RESIGNATION, Ending.ABANDONMENT, Ending.TIME, *_IMPOSED)
DRAWS = (Ending.AGREEMENT, Ending.LENGTH, Ending.ADJUDICATION)
_SIDES = [(Side.BLUE.value, _("Blue")), (Side.ORANGE.value, _("Orange"))]


def _pack(position: Position) -> str:
    numbers = (*position.pawns, *position.walls_left, position.horizontal, position.vertical)
    return " ".join(f"{number:x}" for number in numbers)


class Game(models.Model):
    """One game. The moves are the record; `board` repeats their outcome so a move reads one row."""

    code = models.CharField(max_length=16, unique=True, default=new_code, editable=False)
    room = models.ForeignKey(Room, on_delete=models.CASCADE, related_name="games")
    number = models.PositiveIntegerField(default=1)
    blue = models.ForeignKey(Seat, on_delete=models.RESTRICT, related_name="games_as_blue")
    orange = models.ForeignKey(Seat, on_delete=models.RESTRICT, related_name="games_as_orange")
    ply = models.PositiveSmallIntegerField(default=0)
    start_ply = models.PositiveSmallIntegerField(
        default=0, help_text=_("How many moves were set up, in a game played on from a review")
    )
    # It repeats what the room's starting position says, so that a query can tell whose turn it is.
    first_side = models.PositiveSmallIntegerField(
        choices=_SIDES, default=Side.BLUE.value, db_default=Side.BLUE.value
    )
    board = models.CharField(max_length=48, default=_pack(Position()), editable=False)
    draw_offer = models.PositiveSmallIntegerField(null=True, blank=True, choices=_SIDES)
    winner = models.PositiveSmallIntegerField(null=True, blank=True, choices=_SIDES)
    ending = models.CharField(max_length=12, blank=True, choices=Ending)
    blue_ms = models.PositiveIntegerField(null=True, blank=True)
    orange_ms = models.PositiveIntegerField(null=True, blank=True)
    clock_held = models.BooleanField(
        default=False, db_default=False, help_text=_("The clock waits for a player who has left")
    )
    times_given = models.PositiveIntegerField(
        default=0, db_default=0, help_text=_("How often a player has given the other more time")
    )
    started_at = models.DateTimeField(default=timezone.now)
    turn_started_at = models.DateTimeField(default=timezone.now)
    due_at = models.DateTimeField(
        null=True, blank=True, help_text=_("When a flag falls, or Master's move is overdue")
    )
    ended_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=("room", "number"), name="game_numbered_once"),
            models.UniqueConstraint(
                fields=("room",), condition=Q(ending=""), name="game_one_at_a_time"
            ),
            models.CheckConstraint(condition=~Q(blue=F("orange")), name="game_two_seats"),
            models.CheckConstraint(condition=Q(ply__lte=MAX_PLIES), name="game_ply_limit"),
            models.CheckConstraint(
                condition=Q(ending="", winner=None, ended_at=None)
                | Q(ended_at__isnull=False, due_at=None, draw_offer=None)
                & (
                    Q(ending__in=_NO_WINNER, winner=None)
                    | Q(ending__in=_WINS, winner__isnull=False, winner__in=(0, 1))
                ),
                name="game_result_whole",
            ),
        ]
        indexes = [
            models.Index(fields=("due_at",), condition=Q(due_at__isnull=False), name="game_due")
        ]

    def __str__(self) -> str:
        return self.code

    @property
    def position(self) -> Position:
        blue, orange, blue_walls, orange_walls, horizontal, vertical = (
            int(number, 16) for number in self.board.split()
        )
        hands, first = (blue_walls, orange_walls), Side(self.first_side)
        return Position((blue, orange), hands, horizontal, vertical, self.ply, first)

    @position.setter
    def position(self, position: Position) -> None:
        self.board, self.ply, self.first_side = _pack(position), position.ply, int(position.first)

    @property
    def turn(self) -> Side:
        return self.turn_at(self.ply)

    def turn_at(self, ply: int) -> Side:
        """Who was to move after that many moves."""
        return Side((ply + self.first_side) % 2)

    @property
    def is_over(self) -> bool:
        return bool(self.ending)

    @property
    def has_begun(self) -> bool:
        """Until then either player may call it off, and nobody can lose it by being away."""
        # From a set position, the very first move may win.
        return (self.ply >= 2 and not self.clock_held) or self.ending == Ending.GOAL

    @property
    def counts(self) -> bool:
        """Whether its result belongs in profiles and ratings."""
        return self.has_begun and not self.was_stopped

    @property
    def was_stopped(self) -> bool:
        """It was called off, forfeited or adjudicated, and so not decided by play."""
        return self.ending in (Ending.ABORTED, *_IMPOSED)

    @property
    def result(self) -> str | None:
        """As a record writes it. None if nobody has won and it is not a draw."""
        if self.winner is not None:
            return RESULTS[Side(self.winner)]
        return RESULTS[None] if self.ending in DRAWS else None

    @property
    def is_practice(self) -> bool:
        """It was played on from some moves, or began from a set position."""
        return bool(self.start_ply or self.room.start_fen)

    def seat(self, side: Side) -> Seat:
        return self.orange if side is Side.ORANGE else self.blue

    def record(self) -> list[str]:
        """The moves up to `ply`, even if more have been stored since this row was read."""
        # Every snapshot reads this, and building the query costs the ORM more than running it.
        query = "SELECT notation FROM rooms_move WHERE game_id = %s AND ply < %s ORDER BY ply"
        return [notation for (notation,) in statements.fetch(query, [self.pk, self.ply])]


class Move(models.Model):
    game = models.ForeignKey(Game, on_delete=models.CASCADE, related_name="moves", db_index=False)
    ply = models.PositiveSmallIntegerField(help_text=_("How many moves came before it"))
    notation = models.CharField(max_length=3)
    played_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=("game", "ply"), name="move_one_a_ply"),
            models.CheckConstraint(condition=Q(ply__lt=MAX_PLIES), name="move_ply_limit"),
        ]

    def __str__(self) -> str:
        return self.notation


class RematchAgreement(models.Model):
    """An offer to play again after `game`; agreed once it has a `next_game`."""

    game = models.OneToOneField(Game, on_delete=models.CASCADE, related_name="rematch")
    offered_by = models.ForeignKey(Seat, on_delete=models.CASCADE, related_name="+")
    next_game = models.OneToOneField(
        Game, null=True, blank=True, on_delete=models.CASCADE, related_name="+"
    )
    offered_at = models.DateTimeField(auto_now_add=True)
    can_lapse = models.BooleanField(
        default=False, db_default=False, help_text=_("It is open, and goes if its sender leaves")
    )

    class Meta:
        constraints = [
            models.CheckConstraint(condition=~Q(game=F("next_game")), name="rematch_is_new_game")
        ]
        indexes = [
            models.Index(
                fields=("offered_at",), condition=Q(can_lapse=True), name="rematch_lapsing"
            )
        ]

    def __str__(self) -> str:
        return str(self.game)
