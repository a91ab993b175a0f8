"""A player's result for a day: beside everyone's, beside their friends', and as a text to share."""

from collections import Counter
from dataclasses import dataclass

from django.db.models import Count, QuerySet
from django.utils.translation import gettext, ngettext

from puzzles.models import DailyResult
from rooms.accounts import friends

# Results that are further over par share the last bar.
_MOST_OVER = 3


@dataclass(frozen=True)
class Bar:
    over: int
    is_last: bool
    players: int
    is_own: bool


def rank_of(result: DailyResult) -> tuple[int, bool]:
    """Fewer moves over par are better, and then having had no hint."""
    return (result.best or 0) - result.par, result.best_is_hinted


def _ranks(results: QuerySet[DailyResult]) -> Counter[tuple[int, bool]]:
    ranks: Counter[tuple[int, bool]] = Counter()
    groups = results.values_list("par", "best", "best_unaided").annotate(Count("pk"))
    for par, best, unaided, players in groups:
        ranks[rank_of(DailyResult(par=par, best=best, best_unaided=unaided))] += players
    return ranks


def everyone(result: DailyResult) -> QuerySet[DailyResult]:
    return DailyResult.objects.filter(date=result.date)


def with_friends(result: DailyResult) -> QuerySet[DailyResult]:
    """The player's own and their friends'."""
    user = result.player.user
    related = friends.relations(user) if user else {}
    users = [pk for pk, relation in related.items() if relation == friends.Relation.FRIEND]
    theirs = everyone(result).filter(player__user__in=users, player__user__is_active=True)
    return (theirs | everyone(result).filter(pk=result.pk)).select_related("player__user")


def _place(result: DailyResult, among: QuerySet[DailyResult]) -> dict[str, int]:
    """Equal results share a place."""
    ranks = _ranks(among)
    better = sum(players for rank, players in ranks.items() if rank < rank_of(result))
    return {"place": better + 1, "count": ranks.total()}


def bars(result: DailyResult) -> list[Bar]:
    own, players = min(rank_of(result)[0], _MOST_OVER), [0] * (_MOST_OVER + 1)
    for (over, _hinted), count in _ranks(everyone(result)).items():
        players[min(over, _MOST_OVER)] += count
    return [Bar(over, over == _MOST_OVER, count, over == own) for over, count in enumerate(players)]


def comparison(result: DailyResult) -> str:
    """In a sentence or two."""
    overall = _place(result, everyone(result))
    if overall["count"] == 1:
        return gettext("You are the first to score.")
    sentences = [gettext("Place %(place)s of %(count)s who scored.") % overall]
    if (close := _place(result, with_friends(result)))["count"] > 1:
        sentences.append(gettext("Among friends, place %(place)s of %(count)s.") % close)
    return " ".join(sentences)


def verdict(result: DailyResult) -> str:
    over = rank_of(result)[0]
    if over:
        return ngettext("Goal, %d move over par", "Goal, %d moves over par", over) % over
    return gettext("Goal at par")


def share_text(result: DailyResult, streak: int, link: str) -> str:
    """How it went, with no title, player, square or kind of action in it."""
    outcome = f"{'⚽' if rank_of(result)[0] else '⭐'} {verdict(result)}"
    if result.best_is_hinted:
        outcome += " 💡 " + gettext("with a hint")
    lines = [
        gettext("Wallpass daily puzzle, %(date)s") % {"date": result.date.isoformat()},
        outcome,
    ]
    if streak:
        lines.append("🔥 " + ngettext("%d day in a row", "%d days in a row", streak) % streak)
    return "\n".join([*lines, link])
