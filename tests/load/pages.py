"""The two sockets of a page. They say what the site's scripts would say, and when."""

import asyncio

from tests.load.wire import Wire

PATIENCE = 60
LATE_PUSH_SECONDS = 0.3


class SiteSocket(Wire):
    def __init__(self, port, cookie):
        super().__init__(port, "/ws/site/", cookie)
        self.notices = self.unread = 0

    def take(self, message):
        if message["type"] == "state":
            self.notices += message["notices"] > self.unread
            self.unread = message["notices"]
            self.in_step.set()


class RoomSocket(Wire):
    """See `RoomSession` in rooms/session.js, and `Conversation` in chat/conversation.js."""

    def __init__(self, port, code, cookie):
        self._path, self.is_hidden = f"/ws/room/{code}/", False
        super().__init__(port, self._path, cookie)
        self.seats, self.version, self.game = [], -1, None
        self.has_chat = True
        self.last_said = self.heard = 0
        self._awaited, self._pending, self._ids = set(), None, 0
        self._news = asyncio.Event()

    def command(self, kind, **fields):
        self._ids += 1
        self.send(type=kind, id=self._ids, **fields)

    def play(self, move):
        self.insist("move", game=self.game["number"], ply=self.game["ply"], move=move)

    def insist(self, kind, **fields):
        """Until the game moves on, send it again on each new line, and a move after each pong."""
        self._pending = (stage(self.game), kind, fields)
        self._send_pending()

    def set_hidden(self, is_hidden):
        self.is_hidden = is_hidden
        self.path = self._path + "?hidden=1" * is_hidden
        self.send(type="visibility", hidden=is_hidden)
        if not is_hidden:
            self.send(type="sync_chat")

    async def until(self, holds):
        async with asyncio.timeout(PATIENCE):
            while not holds(self.game):
                self._news.clear()
                await self._news.wait()

    def take(self, message):
        kind = message["type"]
        if kind == "move":
            self._take_move(message)
        elif kind == "pong":
            if self._pending and self._pending[1] == "move":
                self._send_pending()
            self._expect(message["version"])
            if self.seats and self.has_chat and message.get("chat") != self.last_said:
                self.send(type="sync_chat")
        elif kind == "ack":
            self._loop.call_later(LATE_PUSH_SECONDS, self._expect, message["version"])
        elif kind == "hello":
            self._greet(message["seats"])
        elif kind == "snapshot" and message["version"] >= self.version:
            self._show(message["version"], message["game"])
        elif kind == "chat":
            self.last_said = message["last"]
        elif kind == "said":
            self._take_said(message)
        if kind in self._awaited:
            self._awaited.remove(kind)
            if not self._awaited:
                self.in_step.set()

    def _greet(self, seats):
        self.seats, self.version, self._awaited = seats, -1, {"snapshot", "visibility"}
        self.send(type="visibility", hidden=self.is_hidden)
        self._send_pending()
        if seats and self.has_chat:
            self._awaited.add("chat")
            self.send(type="sync_chat")

    def _send_pending(self):
        if self._pending:
            _stage, kind, fields = self._pending
            self.command(kind, **fields)

    def _take_move(self, push):
        if push["version"] == self.version + 1:
            moves = [*self.game["moves"], push["move"]]
            self._show(push["version"], {**self.game, **push["game"], "moves": moves})
        else:
            self._expect(push["version"])

    def _take_said(self, said):
        self.last_said = said["number"]
        if said["seat"] not in self.seats:
            self.heard += 1
            if not self.is_hidden:
                self.send(type="read_chat", number=said["number"])

    def _show(self, version, game):
        self.version, self.game = version, game
        if self._pending and stage(game) > self._pending[0]:
            self._pending = None
        self._news.set()

    def _expect(self, version):
        if version > self.version:
            self.send(type="sync")


def stage(game):
    return game["number"], game["ply"]
