"""What is waiting for a player: the `state` message of their site socket."""

from collections.abc import Sequence
from typing import Any

from django.db.models import Count, Exists, OuterRef, Q, QuerySet
from django.urls import reverse
from django.utils import translation

from rooms.accounts.models import Friendship, Player
from rooms.common.compiled_query import CompiledQuery
from rooms.lobby.models import Challenge, Status
from rooms.lobby.services import running_games
from rooms.models import Game
from rooms.notices.services import inbox
from rooms.services import listing


def read_all(
    readers: Sequence[tuple[Player, str]], most_games: int | None = None
) -> list[dict[str, object]]:
    """For each player, in the language beside them. Only a challenge costs a query of its own.

    The state of a player with more than `most_games` going is not read, and is empty.
    """
    games = running_games.find({player.pk for player, _language in readers}, most_games)
    ids = set(games)
    users = {player.user_id for player, _language in readers if player.user_id}
    challenged = {user_id for pair in _people_with_challenges(users) for user_id in pair}
    requests: dict[int | None, int] = dict(_request_counts(users))
    notices = inbox.unread_counts(ids)
    turns = listing.rooms_waiting_for(ids)
    states: list[dict[str, object]] = []
    for player, language in readers:
        if player.pk not in ids:
            states.append({})
            continue
        with translation.override(language):
            state: dict[str, object] = {
                "type": "state",
                "username": player.user.username if player.user else None,
                "challenges": _challenges(player.user_id) if player.user_id in challenged else [],
                "requests": requests.get(player.user_id, 0),
                "turns": turns[player.pk],
                "games": running_games.describe(games[player.pk], player.pk),
                "notices": notices.get(player.pk, 0),
            }
        states.append(state)
    return states


@CompiledQuery
def _request_counts(users: Any) -> QuerySet[Friendship, Any]:
    asked = Friendship.objects.filter(recipient__in=users, accepted=False, sender__is_active=True)
    return asked.values_list("recipient").annotate(Count("pk"))


@CompiledQuery
def _people_with_challenges(users: Any) -> QuerySet[Challenge, Any]:
    return _news_for(users).values_list("sender", "recipient")


def _challenges(user_id: int | None) -> list[dict[str, object]]:
    challenges = _news_for([user_id]).select_related("room", "sender", "recipient")
    return [_describe(challenge) for challenge in challenges.order_by("pk")]


def _news_for(users: Any) -> QuerySet[Challenge]:
    # An acceptance is news only until the sender, who is Blue, has made the first move.
    unbegun = Exists(Game.objects.filter(room=OuterRef("room"), number=1, ply=0, ending=""))
    return Challenge.objects.filter(
        Q(recipient__in=users, status=Status.OPEN)
        | Q(sender__in=users, status=Status.DECLINED)
        | Q(unbegun, sender__in=users, status=Status.ACCEPTED)
    )


def _describe(challenge: Challenge) -> dict[str, object]:
    other = challenge.sender if challenge.status == Status.OPEN else challenge.recipient
    described = {"id": challenge.pk, "status": challenge.status, "name": other.username}
    if (room := challenge.room) is None:
        return described
    return described | {
        "room": room.code,
        "time_control": room.time_control,
        "label": room.policy.label,
        "rated": room.rated,
        "url": room.get_absolute_url(),
        "accept_url": reverse("join-room", args=[room.code]),
        "decline_url": reverse("cancel-challenge", args=[room.code]),
    }
