"""The socket of a page that the server keeps drawn: standings, or a list of small boards."""

import asyncio
from dataclasses import dataclass, field
from typing import Any

from django.utils import timezone

from rooms.realtime import broadcast
from rooms.realtime.player_consumer import CLOSE_NO_ROOM, CLOSE_UNAVAILABLE, PlayerConsumer
from rooms.services.refusals import refused


@dataclass
class Page:
    """js/lib/live-page.js puts it in place."""

    # The HTML inside each element, by its `data-region`.
    regions: dict[str, str] = field(default_factory=dict)
    # For each list of small boards, by its `data-boards`: each board's HTML, by its room's code.
    boards: dict[str, dict[str, str]] = field(default_factory=dict)
    # For the page's own script.
    facts: dict[str, object] = field(default_factory=dict)


class PageConsumer(PlayerConsumer):
    """Any push or ping makes it read its page again, and send the parts that have changed.

    So a lost push is made good by the next ping. Subclasses read in `Batches` that rest, which
    bounds the work whatever the number of sockets and pushes.
    """

    # Apart from the rooms' sockets, so that no number of these keeps a player from a game.
    caps_pool = "pages:"
    _sent = Page()
    _is_reading = _is_stale = False

    def read(self) -> asyncio.Future[Page | None]:
        """None if the page is gone."""
        raise NotImplementedError

    async def opened(self) -> None:
        self._read_again()

    async def handle(self, message: dict[str, Any]) -> None:
        if message["type"] != "ping":
            raise refused("malformed", field="type")
        await self.reply({"type": "pong"})
        self._read_again()

    async def push(self, event: dict[str, Any]) -> None:
        self._read_again()

    def _read_again(self) -> None:
        self._is_stale = self._is_reading
        if not self._is_reading:
            self._is_reading = True
            self.read().add_done_callback(lambda done: self.post("was_read", done=done))

    async def was_read(self, event: dict[str, Any]) -> None:
        if event["done"].cancelled() or event["done"].exception():
            await self.close(CLOSE_UNAVAILABLE)
        elif (page := event["done"].result()) is None:
            await self.close(CLOSE_NO_ROOM)
        else:
            await self._show(page)
            self._is_reading = False
            if self._is_stale:
                self._read_again()

    async def _show(self, page: Page) -> None:
        sent, self._sent = self._sent, page
        if page == sent:
            return
        before, now = _rooms(sent), _rooms(page)
        for code in before - now:
            self.stop_listening_to(broadcast.room_group(code))
        for code in now - before:
            await self.listen_to(broadcast.room_group(code))
        regions = {
            name: html for name, html in page.regions.items() if sent.regions.get(name) != html
        }
        boards = {
            name: [
                [code, None if sent.boards.get(name, {}).get(code) == html else html]
                for code, html in shown.items()
            ]
            for name, shown in page.boards.items()
        }
        changes = {"regions": regions, "boards": boards, "now": timezone.now().isoformat()}
        await self.reply({"type": "page", **changes, **page.facts})


def _rooms(page: Page) -> set[str]:
    return {code for shown in page.boards.values() for code in shown}
