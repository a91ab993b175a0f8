"""The one socket for all the boards of the Watch page."""

import asyncio

from rooms.realtime.batches import Batches
from rooms.realtime.page_consumer import Page, PageConsumer
from rooms.watching import page

_pages = Batches(page.read_all, largest=500, rest_seconds=0.4)


class WatchConsumer(PageConsumer):
    kind = "watch"

    def read(self) -> asyncio.Future[Page | None]:
        return _pages.submit((self.player.user_id if self.player else None, self._language))
