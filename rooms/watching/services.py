"""Which games the Watch page lists. A room that was made by link is never one of them."""

from collections import defaultdict
from collections.abc import Collection
from datetime import timedelta
from typing import NamedTuple

from django.db.models import Q, QuerySet
from django.utils import timezone

from rooms.accounts.models import Block, Friendship, Player
from rooms.models import Game, Seat, rooms_where

MOST_BOARDS = 12
# Enough to leave each viewer a full page, once the games that they may not see are left out.
_MOST_READ = 5 * MOST_BOARDS
# No quick match's clock holds as much, so the index of deadlines finds them all.
_LONGEST_QUICK_CLOCK = timedelta(hours=1)
_COLUMNS = ("room__code", "blue__player__user", "orange__player__user")
_Row = tuple[str, int | None, int | None]


class Listed(NamedTuple):
    """Codes of rooms."""

    friends: list[str]
    quick: list[str]


def listed_for(user_ids: Collection[int | None]) -> dict[int | None, Listed]:
    """For each viewer, by the id of their account. None stands for those who have none."""
    accounts = set(filter(None, user_ids))
    friends, blocked = _friends_of(accounts), _blocked_with(accounts)
    quick, of_friends = (
        _quick_matches(),
        _games_of({it for each in friends.values() for it in each}),
    )

    def listed(viewer: int | None) -> Listed:
        def may_see(users: list[int | None]) -> bool:
            return not (viewer and blocked[viewer].intersection(users))

        theirs = [
            code
            for code, *users in of_friends
            if viewer
            and viewer not in users
            and friends[viewer].intersection(users)
            and may_see(users)
        ][:MOST_BOARDS]
        others = [code for code, *users in quick if code not in theirs and may_see(users)]
        return Listed(theirs, others[:MOST_BOARDS])

    return {viewer: listed(viewer) for viewer in user_ids}


def keep_opt_out(guest: Player, account: Player) -> None:
    """Signing in must not put a guest's game on show."""
    if not guest.on_watch_page:
        Player.objects.filter(pk=account.pk).update(on_watch_page=False)


def _on_show() -> QuerySet[Game]:
    both_agree = Q(blue__player__on_watch_page=True, orange__player__on_watch_page=True)
    return Game.objects.filter(both_agree, ending="")


def _is_quick_match() -> Q:
    return rooms_where(lambda policy: policy.between_strangers, "room__")


def _quick_matches() -> list[_Row]:
    """The oldest first, so that a new game pushes none off the page."""
    games = _on_show().filter(_is_quick_match(), due_at__lte=timezone.now() + _LONGEST_QUICK_CLOCK)
    return list(games.order_by("started_at").values_list(*_COLUMNS)[:_MOST_READ])


def _games_of(user_ids: set[int]) -> list[_Row]:
    """Live games first. Of the others, those that moved last."""
    is_challenge = Q(room__reserved_for__isnull=False)
    in_tournament = rooms_where(lambda policy: policy.in_tournament, "room__")
    rooms = Seat.objects.filter(player__user__in=user_ids).values("room")
    games = _on_show().filter(_is_quick_match() | is_challenge | in_tournament, room__in=rooms)
    is_live = rooms_where(lambda policy: policy.clock, "room__")
    live = games.filter(is_live).order_by("started_at").values_list(*_COLUMNS)
    return [*live, *games.exclude(is_live).order_by("-turn_started_at").values_list(*_COLUMNS)]


def _friends_of(user_ids: set[int]) -> defaultdict[int, set[int]]:
    theirs = Q(sender__in=user_ids) | Q(recipient__in=user_ids)
    pairs = Friendship.objects.filter(theirs, accepted=True).values_list("sender", "recipient")
    return _partners(user_ids, list(pairs))


def _blocked_with(user_ids: set[int]) -> defaultdict[int, set[int]]:
    theirs = Q(blocker__in=user_ids) | Q(blocked__in=user_ids)
    return _partners(user_ids, list(Block.objects.filter(theirs).values_list("blocker", "blocked")))


def _partners(user_ids: set[int], pairs: list[tuple[int, int]]) -> defaultdict[int, set[int]]:
    partners = defaultdict(set)
    for a, b in [*pairs, *((b, a) for a, b in pairs)]:
        if a in user_ids:
            partners[a].add(b)
    return partners
