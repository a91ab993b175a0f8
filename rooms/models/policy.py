"""How the kinds of room differ. The services ask a room's policy, and never its mode."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from datetime import timedelta
from enum import Enum, auto

from django.conf import settings
from django.db.models import Q, TextChoices
from django.utils.translation import gettext, ngettext
from django.utils.translation import gettext_lazy as _


class Mode(TextChoices):
    ONLINE = "online", _("Online")
    COMPUTER = "computer", _("Against Master")
    LOCAL = "local", _("Pass & play")


class Origin(TextChoices):
    """How the two players came together."""

    INVITATION = "", _("Invitation or challenge")
    QUICK_MATCH = "quick", _("Quick match")
    LADDER = "ladder", _("Ladder of odds")
    TOURNAMENT = "tournament", _("Tournament")


class Opponent(Enum):
    """Who has the second seat. Only a person can be away, be kept waiting, or agree to a draw."""

    PERSON = auto()
    MASTER = auto()
    SAME_DEVICE = auto()


@dataclass(frozen=True)
class Clock:
    minutes: int
    increment_seconds: int

    def __str__(self) -> str:
        return f"{self.minutes}+{self.increment_seconds}"


@dataclass(frozen=True)
class Policy:
    """A room stores the `mode`, `time_control` and `origin`, which together name its policy."""

    mode: Mode
    opponent: Opponent
    origin: Origin = Origin.INVITATION
    # A live clock. It starts once the game has begun.
    clock: Clock | None = None
    # Each move has this many days, which are not saved up.
    days_a_move: int | None = None
    # A game that has not begun is called off when a side has been to move for this long.
    first_move_deadline: timedelta | None = None
    # The win can be claimed from an opponent who has been gone this long on their turn.
    abandon_after: timedelta | None = None
    rematch_needs_agreement: bool = False
    # Master gives Blue odds, so a rematch does not swap the colours.
    gives_odds: bool = False
    # An offer of a rematch lapses when its sender has been gone this long.
    rematch_lapses_after: timedelta | None = None
    # Others are waiting for the result. A late first move is a forfeit, the clock waits for nobody,
    # and there is no calling off, no gift of time and no rematch.
    in_tournament: bool = False

    @property
    def key(self) -> tuple[str, str, str]:
        return self.mode.value, self.time_control, self.origin.value

    @property
    def time_control(self) -> str:
        return f"{self.days_a_move}d" if self.days_a_move else str(self.clock or "")

    @property
    def label(self) -> str:
        """The time control in the reader's language."""
        if days := self.days_a_move:
            return ngettext("%(days)s day a move", "%(days)s days a move", days) % {"days": days}
        return self.time_control or gettext("No clock")

    @property
    def between_strangers(self) -> bool:
        return self.origin is Origin.QUICK_MATCH

    @property
    def starts_at_once(self) -> bool:
        """Whether a first move is a matter of seconds."""
        deadline = self.first_move_deadline
        return deadline is not None and deadline < timedelta(hours=1)

    @property
    def counts_time(self) -> bool:
        return bool(self.clock or self.first_move_deadline or self.abandon_after)


AGAINST_MASTER = Policy(Mode.COMPUTER, Opponent.MASTER)
LADDER = replace(AGAINST_MASTER, origin=Origin.LADDER, gives_odds=True)
PASS_AND_PLAY = Policy(Mode.LOCAL, Opponent.SAME_DEVICE)
ONLINE = Policy(
    Mode.ONLINE,
    Opponent.PERSON,
    first_move_deadline=timedelta(days=7),
    abandon_after=timedelta(seconds=settings.NO_CLOCK_ABANDON_SECONDS),
    rematch_needs_agreement=True,
)


def _live(minutes: int, increment_seconds: int) -> Policy:
    return replace(
        ONLINE,
        clock=Clock(minutes, increment_seconds),
        first_move_deadline=timedelta(days=1),
        abandon_after=timedelta(seconds=settings.ABANDON_SECONDS),
        rematch_lapses_after=timedelta(minutes=1),
    )


def _slow(days: int) -> Policy:
    return replace(
        ONLINE, days_a_move=days, first_move_deadline=timedelta(days), abandon_after=None
    )


def _in_tournament(policy: Policy) -> Policy:
    return replace(
        policy,
        origin=Origin.TOURNAMENT,
        first_move_deadline=timedelta(seconds=60) if policy.clock else policy.first_move_deadline,
        abandon_after=None,
        rematch_lapses_after=None,
        in_tournament=True,
    )


_LIVE = (_live(1, 1), _live(3, 2), _live(5, 3), _live(10, 5), _live(15, 10))
_SLOW = (_slow(1), _slow(3), _slow(7))
QUICK_MATCH = replace(
    _live(5, 3), origin=Origin.QUICK_MATCH, first_move_deadline=timedelta(seconds=30)
)
# By time control.
TOURNAMENT = {policy.time_control: _in_tournament(policy) for policy in (*_LIVE, *_SLOW)}
# No two may have the same key.
ALL_POLICIES = (
    AGAINST_MASTER,
    LADDER,
    PASS_AND_PLAY,
    ONLINE,
    *_LIVE,
    *_SLOW,
    QUICK_MATCH,
    *TOURNAMENT.values(),
)
POLICIES = {policy.key: policy for policy in ALL_POLICIES}
LIVE_CONTROLS = [policy.time_control for policy in _LIVE]
SLOW_CONTROLS = [policy.time_control for policy in _SLOW]
TIME_CONTROLS = [*LIVE_CONTROLS, *SLOW_CONTROLS]


def rooms_where(test: Callable[[Policy], object], path: str = "") -> Q:
    """A filter for the rooms whose policy passes the test. `path` leads to the room: "room__"."""
    passed: dict[tuple[str, str], list[str]] = {}
    for (mode, time_control, origin), policy in POLICIES.items():
        if test(policy):
            passed.setdefault((mode, origin), []).append(time_control)
    kinds = [
        Q((f"{path}mode", mode), (f"{path}origin", origin), (f"{path}time_control__in", names))
        for (mode, origin), names in passed.items()
    ]
    return Q(*kinds, _connector=Q.OR) or Q(pk__in=[])


def rooms_against(opponent: Opponent, path: str = "") -> Q:
    return rooms_where(lambda policy: policy.opponent is opponent, path)
