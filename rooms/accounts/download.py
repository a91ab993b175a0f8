"""A player's data as one JSON file."""

import json
from collections.abc import Iterator, Mapping

from django.http.response import HttpResponseBase

from rooms.accounts import friends, steps
from rooms.accounts.models import PREFERENCES, Player
from rooms.common.downloads import attachment

_encode = json.JSONEncoder(sort_keys=True).encode


def data_file(player: Player) -> HttpResponseBase:
    data = {name: value for part in steps.download_parts for name, value in part(player).items()}
    return attachment(_json(data), f"wallpass-{player}.json", "application/json")


def describe_account(player: Player) -> dict[str, object]:
    preferences = {"preferences": {name: getattr(player, name) for name in PREFERENCES}}
    if (user := player.user) is None:
        return dict(preferences)
    account = {
        "username": user.username,
        "email": user.email or None,
        "joined_at": user.date_joined.isoformat(),
        "signed_in_at": user.last_login.isoformat() if user.last_login else None,
    }
    relations = friends.relations(user)
    people = (
        {"username": name, "relation": relations.get(pk)}
        for pk, name in friends.related_users(user).values_list("pk", "username").iterator()
    )
    return {"account": account, **preferences, "people": people}


def _json(data: Mapping[str, object]) -> Iterator[str]:
    """An iterator becomes a list, with one row on each line."""
    for place, name in enumerate(sorted(data)):
        yield f"{',' if place else '{'}\n {_encode(name)}: "
        if isinstance(rows := data[name], Iterator):
            yield "["
            for index, row in enumerate(rows):
                yield f"{',' if index else ''}\n  {_encode(row)}"
            yield "]"
        else:
            yield _encode(rows)
    yield "\n}\n"
