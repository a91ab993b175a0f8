"""The socket of a room, for its players and spectators."""

import secrets
from contextlib import suppress
from typing import Any

from django.db import DatabaseError
from django.db.models import QuerySet

from rooms.accounts.identity import browser_key
from rooms.common.compiled_query import CompiledQuery
from rooms.models import Room, Spectator
from rooms.realtime import broadcast, command_queue
from rooms.realtime.batches import Batches
from rooms.realtime.database import in_database
from rooms.realtime.player_consumer import CLOSE_NO_ROOM, PlayerConsumer, read_field
from rooms.services import commands, loading, presence, spectators, state
from rooms.services.refusals import refused


@CompiledQuery
def _stored_versions(codes: Any) -> QuerySet[Room, Any]:
    return Room.objects.filter(code__in=codes).values_list("code", "version")


def _pongs(codes: list[str]) -> list[dict[str, int] | None]:
    stored = {code: {"version": version} for code, version in _stored_versions(set(codes))}
    return with_watchers([stored.get(code) for code in codes], codes)


def with_watchers(
    pongs: list[dict[str, int] | None], codes: list[str]
) -> list[dict[str, int] | None]:
    """A pong says how many are watching, if any are. So a crowd's coming costs no pushes."""
    counts = spectators.counts(codes)
    return [
        pong | {"watchers": counts[code]} if pong and code in counts else pong
        for pong, code in zip(pongs, codes, strict=True)
    ]


def _read_snapshots(codes: list[str]) -> list[state.Message | None]:
    rooms = filter(None, loading.load_all(list(set(codes))))
    snapshots = {loaded.room.code: state.snapshot(loaded) for loaded in rooms}
    return [snapshots.get(code) for code in codes]


HEARTBEAT_REST_SECONDS = 0.1
# With the database down there is no pong, and the pages rightly say that they are cut off.
_heartbeats = Batches(_pongs, largest=512, rest_seconds=HEARTBEAT_REST_SECONDS)
_rooms = Batches(loading.load_all)
_snapshots = Batches(_read_snapshots)
_spectators = Batches(spectators.record)


class RoomConsumer(PlayerConsumer):
    kind = "room"
    _spectator: Spectator | None = None

    @property
    def _code(self) -> str:
        return str(self.scope["url_route"]["kwargs"]["code"])

    async def opened(self) -> None:
        if (found := await _rooms.submit(self._code)) is None:
            raise refused("no_room")
        seats = [seat.number for seat in found.seats_of(self.player.pk)] if self.player else []
        if seats:
            is_hidden = b"hidden=1" in self.scope["query_string"].split(b"&")
            await self.be_present(found.room, is_hidden=is_hidden)
        # Listening before the snapshot is read leaves no moment in which a push is missed.
        await self.listen_to(broadcast.room_group(self._code))
        await self.reply({"type": "hello", "seats": seats})
        await self._send_snapshot()
        if not seats:
            visitor = browser_key(self.scope["cookies"]) or secrets.token_hex()
            self._spectator = Spectator(room=found.room, visitor=visitor[:16])
            await _spectators.submit((self._spectator, True))

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        try:
            await super().__call__(scope, receive, send)
        finally:
            if self._spectator:
                with suppress(DatabaseError):
                    await _spectators.submit((self._spectator, False))

    async def stay_present(self) -> None:
        await super().stay_present()
        if self._spectator and presence.has_lapsed(self._spectator):
            await _spectators.submit((self._spectator, True))

    async def handle(self, message: dict[str, Any]) -> None:
        if message["type"] == "ping":
            # Not awaited, which would hold back this socket's pushes.
            self.post_when_done("pong", _heartbeats.submit(self._code))
        elif message["type"] == "sync":
            await self._send_snapshot()
        elif message["type"] == "visibility":
            is_hidden = message.get("hidden")
            if not isinstance(is_hidden, bool):
                raise refused("malformed", field="hidden")
            if self._connection and self._connection.is_hidden != is_hidden:
                await in_database(presence.set_hidden, self._connection, is_hidden)
            await self.reply({"type": "visibility", "hidden": is_hidden})
        else:
            version = await command_queue.run(self._read_command(message))
            await self.reply({"type": "ack", "id": message.get("id"), "version": version})

    async def _send_snapshot(self) -> None:
        if (snapshot := await _snapshots.submit(self._code)) is None:
            raise refused("no_room")
        await self.reply(snapshot)

    async def pong(self, event: dict[str, Any]) -> None:
        if (fields := event["result"]) is None:
            await self.close(CLOSE_NO_ROOM)
        else:
            await self.reply({"type": "pong", **fields})

    def _read_command(self, message: dict[str, Any]) -> commands.Command:
        if message["type"] not in commands.BY_NAME:
            raise refused("malformed", field="type")
        handler, fields = commands.BY_NAME[message["type"]]
        arguments: list[object] = [read_field(message, name, kind) for name, kind in fields.items()]
        if self.player is None:
            raise refused("not_seated")
        return commands.Command(handler, self._code, self.player.pk, arguments)
