"""How a puzzle has been played, so that an author can find a bad one. Test play is left out."""

from collections.abc import Iterable
from dataclasses import dataclass

from django.db.models import Count, F, OuterRef, Q, QuerySet, Subquery
from django.db.models.functions import Coalesce
from django.utils.translation import gettext

from puzzles.models import Attempt, Puzzle, Score
from puzzles.services import bulk


@dataclass(frozen=True)
class Failure:
    kind: str
    defender: str
    players: int

    def __str__(self) -> str:
        ways = {
            "offside_trap": gettext("Offside trap"),
            "intercepted": gettext("Intercepted"),
            "blocked": gettext("Shot blocked"),
            "saved": gettext("Shot saved"),
            "stuck": gettext("Stuck"),
        }
        by = f", {self.defender}" if self.defender else ""
        return f"{ways[self.kind]}{by} ({self.players})"


def with_counts(puzzles: QuerySet[Puzzle]) -> QuerySet[Puzzle]:
    """Counts attempts, and the players who tried, scored, made par and took hints."""
    attempts, players = "versions__attempts", "versions__attempts__player"
    begun = Q(versions__attempts__started_at__isnull=False)
    counted = begun & ~Q(versions__attempts__scope=Attempt.TEST)
    goal = counted & Q(versions__attempts__status="goal")
    at_par = goal & Q(versions__attempts__moves=F("versions__par"))
    # Looking at the par solution after making par unaided is not taking a hint.
    scores = Score.objects.filter(version__puzzle=OuterRef("pk"), helped=True)
    helped = scores.filter(Q(best_unaided=None) | Q(best_unaided__gt=F("version__par")))
    hinted = helped.values("version__puzzle").annotate(count=Count("player", distinct=True))
    return puzzles.annotate(
        attempt_count=Count(attempts, filter=counted),
        goal_count=Count(attempts, filter=goal),
        par_count=Count(attempts, filter=at_par),
        tried=Count(players, filter=counted, distinct=True),
        scored=Count(players, filter=goal, distinct=True),
        made_par=Count(players, filter=at_par, distinct=True),
        took_hints=Coalesce(Subquery(hinted.values("count")), 0),
    )


def failures(puzzles: Iterable[Puzzle]) -> dict[int, list[Failure]]:
    """By the puzzle's id, the commonest first."""
    failed = Attempt.objects.filter(version__puzzle__in=bulk.ids(puzzles))
    groups = (
        failed.exclude(Q(failure="") | Q(scope=Attempt.TEST))
        .values_list("version__puzzle", "failure", "failed_by")
        .annotate(players=Count("player", distinct=True))
        .order_by("-players", "failure", "failed_by")
    )
    found: dict[int, list[Failure]] = {}
    for pk, kind, defender, players in groups:
        found.setdefault(pk, []).append(Failure(kind, defender, players))
    return found
