"""The socket of a tournament's pages."""

import asyncio

from django.http import QueryDict

from rooms.realtime.batches import Batches
from rooms.realtime.page_consumer import Page, PageConsumer
from rooms.tournaments import page
from rooms.tournaments.services import changes

_pages = Batches(page.read_all, largest=500, rest_seconds=0.7)


class TournamentConsumer(PageConsumer):
    kind = "tournament"

    @property
    def _code(self) -> str:
        return str(self.scope["url_route"]["kwargs"]["code"])

    async def opened(self) -> None:
        await self.listen_to(changes.group(self._code))
        await super().opened()

    def read(self) -> asyncio.Future[Page | None]:
        tab, number = page.read_query(QueryDict(self.scope["query_string"]))
        return _pages.submit(page.Reader(self._code, tab, number, self.player, self._language))
