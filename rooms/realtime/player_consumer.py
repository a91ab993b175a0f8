"""What every socket shares: origin, identity, presence, limits, the heartbeat and errors."""

import json
import logging
from collections.abc import Mapping
from contextlib import suppress
from datetime import datetime
from time import perf_counter
from typing import Any, TypeVar

from autobahn.exception import Disconnected
from channels.generic.websocket import AsyncWebsocketConsumer
from django.conf import settings
from django.db import DatabaseError
from django.http.request import split_domain_port, validate_host
from django.utils import timezone, translation

from rooms.accounts import recognition
from rooms.accounts.identity import browser_key, player_with
from rooms.accounts.models import Player
from rooms.common.language import language_of
from rooms.common.refusals import Refusal
from rooms.models import Connection, Room
from rooms.realtime import attendance, broadcast, connection_counts, metrics
from rooms.realtime.batches import Batches
from rooms.realtime.database import in_database
from rooms.realtime.queued_consumer import QueuedConsumer
from rooms.realtime.rate_limit import TokenBucket
from rooms.services import presence
from rooms.services.refusals import refused

MESSAGE_LIMIT = 1024
# JSON may spell an emoji in 12 characters, and a chat message may have 300 of them.
SIDE_MESSAGE_LIMIT = 4096
# Beyond this Daphne drops the connection instead of buffering the message.
HARD_MESSAGE_LIMIT = 1024 * 1024
CLOSE_DROPPED = 1006
CLOSE_IDENTITY_CHANGED = 4001
CLOSE_NO_ROOM = 4004
CLOSE_UNAVAILABLE = 4013
CLOSE_OVER_LIMIT = 4029

_T = TypeVar("_T")
_log = logging.getLogger(__name__)
_identities = Batches(recognition.recognise_all)


class PlayerConsumer(QueuedConsumer):
    """Subclasses give `opened` and `handle`, and refuse by raising `Refusal`."""

    # The socket's label in the metrics, which is public.
    kind: str
    # Sockets of each pool are counted apart.
    caps_pool = ""
    # Messages of these types may be longer, and have a rate limit apart from the moves'.
    side_types: frozenset[str] = frozenset()
    player: Player | None = None
    _connection: Connection | None = None
    _language = settings.LANGUAGE_CODE
    _caps: connection_counts.Caps | None = None
    _is_closed = False
    # When the client last showed that it was there. None once it has closed the socket properly.
    _heard_at: datetime | None = None

    async def opened(self) -> None:
        """The socket is accepted and `player` is known."""

    async def handle(self, message: dict[str, Any]) -> None:
        """Answer a JSON object that has a string `type`."""
        raise refused("malformed")

    async def be_present(self, room: Room | None = None, *, is_hidden: bool = False) -> None:
        if self.player:
            self._connection = Connection(player_id=self.player.pk, room=room, is_hidden=is_hidden)
            await attendance.enter(self._connection)

    async def stay_present(self) -> None:
        """Enter again, if this process was taken for dead."""
        if self._connection and presence.has_lapsed(self._connection):
            await self.be_present(self._connection.room, is_hidden=self._connection.is_hidden)

    async def reply(self, message: Mapping[str, object]) -> None:
        await self.send(broadcast.encode(message))

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        self._rate_limit, self._side_rate_limit = TokenBucket(), TokenBucket()
        self._heard_at = timezone.now()
        gauge = metrics.OPEN_SOCKETS.labels(self.kind)
        gauge.inc()
        try:
            await super().__call__(scope, receive, send)
        finally:  # also after a crash, which skips `disconnect`
            gauge.dec()
            if self._caps:
                connection_counts.leave(self._caps)
            if self._connection:
                self._connection.silent_since = self._heard_at
                with suppress(DatabaseError):
                    await attendance.leave(self._connection)

    async def websocket_disconnect(self, message: Any) -> None:
        if message["code"] != CLOSE_DROPPED:
            self._heard_at = None
        await super().websocket_disconnect(message)

    async def send(self, *args: Any, **kwargs: Any) -> None:
        try:  # noqa: SIM105 - `suppress` is slower, and every push comes this way
            await super().send(*args, **kwargs)
        except Disconnected:
            pass  # The client is closing, and `disconnect` follows.

    async def close(self, code: int | bool | None = None, reason: str | None = None) -> None:
        self._is_closed = True
        await super().close(code, reason)

    async def connect(self) -> None:
        scope: Any = self.scope
        headers = {name.decode("latin1"): text.decode("latin1") for name, text in scope["headers"]}
        if not _is_same_origin(headers):
            await self.close()
            return
        self._language = language_of(headers.get("accept-language", ""), scope["cookies"])
        await self.accept()
        try:
            await self._identify(scope)
            await self.opened()
        except Refusal as refusal:
            await self._refuse(refusal)
        except DatabaseError as error:
            _log.warning("A socket could not be set up: %s", error)
            await self.close(CLOSE_UNAVAILABLE)

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        if self._is_closed:  # A client need not stop sending when it is told to.
            return
        self._heard_at = timezone.now()
        started, length = perf_counter(), len(text_data or bytes_data or "")
        message: dict[str, Any] = {}
        try:
            try:
                message = _parse(text_data, length, self.side_types)
            finally:  # What cannot be read counts too.
                is_side = message.get("type") in self.side_types
                is_allowed = (self._side_rate_limit if is_side else self._rate_limit).allows(length)
            if not is_allowed:
                raise refused("too_fast")
            await self.stay_present()
            await self.handle(message)
            if message["type"] == "move":
                metrics.MOVE_SECONDS.observe(perf_counter() - started)
        except Refusal as refusal:
            await self._refuse(refusal, message.get("id"))
        except DatabaseError as error:
            _log.warning("A message could not be answered: %s", error)
            await self._refuse(refused("unavailable"), message.get("id"))

    async def push(self, event: dict[str, Any]) -> None:
        await self.send(event["text"])

    async def hang_up(self, event: dict[str, Any]) -> None:
        self.player = None  # messages already on their way act for nobody
        await self.close(CLOSE_IDENTITY_CHANGED)

    async def _identify(self, scope: Any) -> None:
        if key := browser_key(scope["cookies"]):
            await self.listen_to(broadcast.browser_group(key))
        known = await _identities.submit(scope["cookies"])
        self.player = known.player if known else await in_database(player_with, scope["cookies"])
        address = (scope.get("client") or [""])[0]
        self._caps = connection_counts.caps_for(self.player, key, address, self.caps_pool)
        if not await connection_counts.enter(self._caps):
            raise refused("too_many_sockets")
        if self.player:
            await self.listen_to(broadcast.player_group(self.player.pk))

    async def _refuse(self, refusal: Refusal, request_id: int | None = None) -> None:
        metrics.REFUSALS.labels(refusal.code).inc()
        with translation.override(self._language):
            error = {"type": "error", "code": refusal.code, "message": str(refusal)}
        await self.reply({**error, **refusal.details, "id": request_id})
        is_flooding = self._rate_limit.is_flooding or self._side_rate_limit.is_flooding
        if refusal.code == "no_room":
            await self.close(CLOSE_NO_ROOM)
        elif refusal.code == "too_many_sockets" or is_flooding:
            await self.close(CLOSE_OVER_LIMIT)


class UnknownRouteConsumer(AsyncWebsocketConsumer):
    async def connect(self) -> None:
        await self.close()


def read_field(message: Mapping[str, object], name: str, kind: type[_T]) -> _T:
    value = message.get(name)
    if type(value) is not kind or (isinstance(value, int) and not 0 <= value < 2**31):
        raise refused("malformed", field=name)
    return value


def _parse(text: str | None, length: int, side_types: frozenset[str]) -> dict[str, Any]:
    if length > SIDE_MESSAGE_LIMIT:
        raise refused("too_large")
    try:
        message: dict[str, Any] = json.loads(text or "")
    except (ValueError, RecursionError):
        message = {}
    has_type = isinstance(message, dict) and isinstance(message.get("type"), str)
    if length > MESSAGE_LIMIT and not (has_type and message["type"] in side_types):
        raise refused("too_large")
    if not has_type:
        raise refused("malformed")
    if "id" in message:
        read_field(message, "id", int)
    return message


def _is_same_origin(headers: Mapping[str, str]) -> bool:
    """Browsers send cookies with any page's socket, so the page must be ours, port included."""
    host, origin = headers.get("host", "").lower(), headers.get("origin")
    if not validate_host(split_domain_port(host)[0], settings.ALLOWED_HOSTS):
        return False
    schemes = ["https"] if settings.IS_DEPLOYED else ["https", "http"]
    return origin in {None, settings.PUBLIC_URL or None, *(f"{s}://{host}" for s in schemes)}
