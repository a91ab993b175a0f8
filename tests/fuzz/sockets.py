"""Socket messages, through the real consumers: player, spectator, site and quick match."""

import asyncio
import json

from channels.testing import WebsocketCommunicator

from config.routing import sockets
from rooms.lobby import consumers as lobby
from rooms.realtime import rate_limit, room_consumer
from rooms.services import commands, outages
from tests.fuzz import mutate
from tests.fuzz.store import Store
from tests.support.history import account, begin, browser_of

_PATIENCE = 60
_IN_ROOM = [
    *({"type": "move", "id": 1, "game": 1, "ply": 2, "move": m} for m in ("e3", "a1h", "e5", "z")),
    *({"type": kind, "id": 2, "game": 1} for kind in commands.BY_NAME if kind != "move"),
    {"type": "ping"},
    {"type": "sync"},
]
_SEEDS = {
    "player": _IN_ROOM,
    "spectator": _IN_ROOM,
    "site": [{"type": "dismiss", "challenge": 1}, {"type": "watch_friends"}, {"type": "ping"}],
    "quick-match": [{"type": "seek"}, {"type": "ping"}],
}
_WORDS = [*commands.BY_NAME, "push", "hang_up", "websocket.disconnect", "type", "text", "e3", "id"]
# Its answer shows that the message before it has been dealt with, and that the socket lives.
_PROBE_ID = 1234567891


class Target:
    def __init__(self):
        rate_limit.BURST = rate_limit.PER_SECOND = 10**9
        for batches in (room_consumer._heartbeats, lobby._states, lobby._session_checks):
            batches._rest_seconds = 0
        outages._is_late = lambda: False  # The pulse is a write that no message is to blame for.
        self.run, self.store = asyncio.new_event_loop().run_until_complete, Store()
        self.blue, self.orange = account("blue"), account("orange")
        self.cookies = {
            player: f"sessionid={browser_of(player).cookies['sessionid'].value}"
            for player in (self.blue, self.orange)
        }
        self.lines = {}
        self._open("site", "/ws/site/", self.orange)
        self._open("quick-match", "/ws/quick-match/", self.orange)
        self._new_room()

    def _new_room(self):
        path = f"/ws/room/{begin(self.blue, self.orange, 'e2', 'e8').code}/"
        self._open("player", path, self.blue)
        self._open("spectator", path, None)

    def _open(self, name, path, player):
        async def dial():
            if name in self.lines:
                await self.lines[name].disconnect(timeout=_PATIENCE)
            headers = [(b"host", b"localhost"), (b"cookie", self.cookies.get(player, "").encode())]
            line = self.lines[name] = WebsocketCommunicator(sockets, path, headers)
            assert (await line.connect(_PATIENCE))[0]
            await _errors_so_far(line)

        self.run(dial())

    def make(self, random):
        name = random.choices(list(_SEEDS), [5, 2, 2, 1])[0]
        source = mutate.document(random, random.choice(_SEEDS[name]), _WORDS, 5000)
        return name, mutate.encoded(random, source) if random.random() < 0.03 else source

    def check(self, case):
        name, message = case
        before = self.store.version()
        errors = self.run(_exchange(self.lines[name], message))
        has_changed = self.store.version() != before
        for error in errors:
            assert error["code"] != "unavailable"
            assert error["message"].endswith(".")
        if has_changed:
            assert not errors
            assert name != "spectator"
            assert json.loads(message)["type"] in {"move", "resign", "offer_draw", "seek"}
            if name == "player":
                self._new_room()
        return not errors


async def _exchange(line, message):
    field = "bytes" if isinstance(message, bytes) else "text"
    await line.send_input({"type": "websocket.receive", field: message})
    return await _errors_so_far(line)


async def _errors_so_far(line):
    await line.send_json_to({"type": "probe", "id": _PROBE_ID})
    errors = []
    while (reply := await line.receive_json_from(_PATIENCE)).get("id") != _PROBE_ID:
        if reply["type"] == "error":
            errors.append(reply)
    return errors
