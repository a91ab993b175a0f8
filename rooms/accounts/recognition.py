"""Who is behind many sockets at once, where that is plain. `identity` settles every other case."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from django.conf import settings
from django.contrib.auth import BACKEND_SESSION_KEY, HASH_SESSION_KEY, SESSION_KEY
from django.contrib.sessions.backends.db import SessionStore
from django.contrib.sessions.models import Session
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.crypto import constant_time_compare

from rooms.accounts.identity import browser_key
from rooms.accounts.models import Player, User
from rooms.common.compiled_query import CompiledQuery

_PLAYER_FIELDS = [field.attname for field in Player._meta.concrete_fields]
_USER_FIELDS = [field.attname for field in User._meta.concrete_fields]


class Known(NamedTuple):
    player: Player | None


def recognise_all(browsers: Sequence[Mapping[str, str]]) -> list[Known | None]:
    """What `identity.player_with` gives for each browser's cookies, in three queries.

    None where it might also change something: end a session, make a player or merge a guest.
    """
    keys = [browser_key(cookies) for cookies in browsers]
    session_keys = [cookies.get(settings.SESSION_COOKIE_NAME, "") for cookies in browsers]
    # The database may refuse any other text, and that would fail everyone else's query too.
    usable = {key for key in session_keys if key.isascii() and key.isalnum()}
    sessions = {key: SessionStore().decode(data) for key, data in _sessions(usable, timezone.now())}
    guests = {guest.token_hash: guest for guest in map(_player, _guests(set(filter(None, keys))))}
    user_ids = {
        int(session[SESSION_KEY]) for session in sessions.values() if SESSION_KEY in session
    }
    accounts = {account.user_id: account for account in map(_account, _accounts(user_ids))}

    def recognise(key: str | None, session: Mapping[str, Any]) -> Known | None:
        if SESSION_KEY not in session:
            return Known(guests.get(key))
        account = accounts.get(int(session[SESSION_KEY]))
        is_plain = account and account.user and _is_valid(session, account.user)
        return Known(account) if is_plain and key not in guests else None

    return [
        recognise(key, sessions.get(session_key, {}))
        for key, session_key in zip(keys, session_keys, strict=True)
    ]


def are_unchanged(users: Sequence[User]) -> list[bool]:
    """Whether each account is still active, with the password that it had when it was read."""
    passwords: dict[int, str] = dict(_passwords({user.pk for user in users}))
    return [passwords.get(user.pk) == user.password for user in users]


def _is_valid(session: Mapping[str, Any], user: User) -> bool:
    return (
        user.is_active
        and session.get(BACKEND_SESSION_KEY) in settings.AUTHENTICATION_BACKENDS
        and constant_time_compare(session.get(HASH_SESSION_KEY, ""), user.get_session_auth_hash())
    )


def _player(row: Sequence[object]) -> Player:
    return Player.from_db("default", _PLAYER_FIELDS, row[: len(_PLAYER_FIELDS)])


def _account(row: Sequence[object]) -> Player:
    player = _player(row)
    player.user = User.from_db("default", _USER_FIELDS, row[len(_PLAYER_FIELDS) :])
    return player


@CompiledQuery
def _sessions(keys: Any, now: Any) -> QuerySet[Session, Any]:
    live = Session.objects.filter(session_key__in=keys, expire_date__gt=now)
    return live.values_list("session_key", "session_data")


@CompiledQuery
def _guests(keys: Any) -> QuerySet[Player, Any]:
    return Player.objects.filter(token_hash__in=keys).values_list(*_PLAYER_FIELDS)


@CompiledQuery
def _accounts(users: Any) -> QuerySet[Player, Any]:
    of_user = [f"user__{name}" for name in _USER_FIELDS]
    return Player.objects.filter(user__in=users).values_list(*_PLAYER_FIELDS, *of_user)


@CompiledQuery
def _passwords(users: Any) -> QuerySet[User, Any]:
    return User.objects.filter(pk__in=users, is_active=True).values_list("pk", "password")
