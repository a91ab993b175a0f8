"""The room's socket, with chat. A client that uses no chat hears of none until someone speaks."""

import re
from contextlib import suppress
from typing import Any

from django.db.models import QuerySet

from rooms.chat.services import pushes, reading, text, writing
from rooms.chat.services.phrases import PHRASES
from rooms.common.compiled_query import CompiledQuery
from rooms.common.refusals import Refusal
from rooms.models import Room
from rooms.realtime.batches import Batches
from rooms.realtime.database import in_database
from rooms.realtime.player_consumer import read_field
from rooms.realtime.room_consumer import HEARTBEAT_REST_SECONDS, RoomConsumer, with_watchers
from rooms.services import commands
from rooms.services.refusals import refused

_KEY = re.compile(r"[A-Za-z0-9_-]{1,40}")


@CompiledQuery
def _stored_sequences(codes: Any) -> QuerySet[Room, Any]:
    return Room.objects.filter(code__in=codes).values_list("code", "version", "chat__last_number")


def _sequences(codes: list[str]) -> list[dict[str, int] | None]:
    """Each room's version, and the number of its last message."""
    found = {
        code: {"version": version, "chat": last or 0}
        for code, version, last in _stored_sequences(set(codes))
    }
    return [found.get(code) for code in codes]


def _pongs(codes: list[str]) -> list[dict[str, int] | None]:
    return with_watchers(_sequences(codes), codes)


_heartbeats = Batches(_pongs, largest=512, rest_seconds=HEARTBEAT_REST_SECONDS)
_openings = Batches(_sequences)
_histories = Batches(reading.histories)


class ChatRoomConsumer(RoomConsumer):
    side_types = frozenset({"say", "sync_chat", "read_chat", "mute_chat"})
    _follows_chat = False

    async def opened(self) -> None:
        await super().opened()
        if self.player is None:
            return
        await self.listen_to(pushes.group(self._code, self.player.pk))
        if (sequences := await _openings.submit(self._code)) and sequences["chat"]:
            with suppress(Refusal):  # a spectator
                await self._send_history(self.player.pk)

    async def handle(self, message: dict[str, Any]) -> None:
        kind = message["type"]
        if kind == "ping" and self._follows_chat:
            self.post_when_done("pong", _heartbeats.submit(self._code))
        elif kind not in self.side_types:
            await super().handle(message)
        elif self.player is None:
            raise refused("not_seated")
        elif kind == "sync_chat":
            before = None if message.get("before") is None else read_field(message, "before", int)
            await self._send_history(self.player.pk, before)
            self._follows_chat = True
        else:
            version = await in_database(_run_command, message, self._code, self.player.pk)
            await self.reply({"type": "ack", "id": message.get("id"), "version": version})

    async def _send_history(self, player_id: int, before: int | None = None) -> None:
        request = reading.Request(self._code, player_id, self._language, before)
        if isinstance(history := await _histories.submit(request), Refusal):
            raise history
        await self.reply(history)


def _run_command(message: dict[str, Any], code: str, player_id: int) -> int:
    if message["type"] == "read_chat":
        return commands.run(reading.mark_read, code, player_id, read_field(message, "number", int))
    if message["type"] == "mute_chat":
        return commands.run(reading.mute, code, player_id, read_field(message, "muted", bool))
    return writing.say(code, player_id, key=_read_key(message), **_read_content(message))


def _read_key(message: dict[str, Any]) -> str:
    if message.get("key") is None:
        return ""
    if not _KEY.fullmatch(key := read_field(message, "key", str)):
        raise refused("malformed", field="key")
    return key


def _read_content(message: dict[str, Any]) -> dict[str, str]:
    if message.get("phrase") is None:
        return {"text": text.clean(read_field(message, "text", str))}
    phrase = read_field(message, "phrase", str)
    if phrase not in PHRASES or message.get("text") is not None:
        raise refused("malformed", field="phrase")
    return {"phrase": phrase}
