"""What a player's pages show of other people, each in a fixed number of queries."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from django.core.paginator import Page, Paginator
from django.db.models import Exists, OuterRef, Q

from rooms.accounts import friends
from rooms.accounts.friends import Relation
from rooms.accounts.models import Friendship, Player, Portrait, User
from rooms.lobby.models import Challenge, Status
from rooms.models import Connection, Game

PAGE_SIZE = 20
_PERSON = ("pk", "username", "player__portrait")
_PRESENCE_ORDER = {"online": 0, "playing": 1, "offline": 2}


@dataclass(frozen=True)
class Person:
    pk: int
    username: str
    portrait: str
    relation: Relation
    presence: str  # empty for anyone but a friend


def friends_page(user: User, query: str, pages: Mapping[str, object]) -> dict[str, object]:
    """`pages` has the wanted page of each list, under the list's name.

    Its `shown` has the ids of the rows that an open page already has, which keep their order.
    """
    relations, presence = friends.relations(user), _presence(user)

    def person(pk: int, username: str, portrait: str | None) -> Person:
        relation = relations.get(pk, Relation.NONE)
        status = presence.get(pk, "offline") if relation is Relation.FRIEND else ""
        return Person(pk, username, portrait or Portrait.RONALDO, relation, status)

    related = friends.related_users(user).filter(is_active=True)
    people = sorted(
        (person(*row) for row in related.values_list(*_PERSON)),
        key=lambda each: (_PRESENCE_ORDER.get(each.presence, 0), each.username.lower()),
    )
    lists: dict[str, Any] = {kind: [p for p in people if p.relation is kind] for kind in Relation}
    lists["challenges"] = (
        Challenge.objects.filter(Q(sender=user) | Q(recipient=user), status=Status.OPEN)
        .select_related("room", "sender", "recipient")
        .order_by("pk")
    )
    shown = str(pages.get("shown", "")).split()
    return {
        "query": query,
        "found": [person(*row) for row in friends.search(user, query).values_list(*_PERSON)],
        "lists": {name: _page(name, rows, pages.get(name), shown) for name, rows in lists.items()},
    }


def _page(name: str, rows: Any, number: object, shown: list[str]) -> "Page[Any]":
    page = Paginator(rows, PAGE_SIZE).get_page(str(number))
    if isinstance(name, Relation):
        by_id = {f"{name}-{person.pk}": person for person in rows}
        kept = [by_id[row_id] for row_id in shown if row_id in by_id]
        page.object_list = list(dict.fromkeys([*kept, *page]))[:PAGE_SIZE]
    return page


def friend_player_ids(user_id: int) -> set[int]:
    return set(Player.objects.filter(_friend_of(user_id, "user")).values_list("pk", flat=True))


def _presence(user: User) -> dict[int | None, str]:
    """Of each friend who has a page open: `playing` if it shows a game of theirs, else `online`."""
    live_game = Exists(Game.objects.filter(room=OuterRef("room"), ending=""))
    sockets = Connection.objects.filter(_friend_of(user.pk, "player__user"))
    rows = sockets.annotate(playing=live_game).values_list("player__user", "playing")
    return {pk: "playing" if playing else "online" for pk, playing in rows.order_by("playing")}


def _friend_of(user_id: int, field: str) -> Q:
    accepted = Friendship.objects.filter(accepted=True)
    asked = accepted.filter(sender=user_id).values("recipient")
    asked_by = accepted.filter(recipient=user_id).values("sender")
    return Q((f"{field}__in", asked)) | Q((f"{field}__in", asked_by))
