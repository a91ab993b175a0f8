"""The Watch page's boards, for its view and for its socket."""

from collections.abc import Sequence

from django.utils import translation

from rooms.realtime.page_consumer import Page
from rooms.realtime.small_boards import SmallBoards
from rooms.watching import services


def read_all(viewers: Sequence[tuple[int | None, str | None]]) -> list[Page | None]:
    """Each viewer is the id of an account, if they have one, and a language."""
    listed = services.listed_for({user_id for user_id, _language in viewers})
    boards = SmallBoards([code for each in listed.values() for code in each.friends + each.quick])

    def page(user_id: int | None, language: str | None) -> Page:
        with translation.override(language):
            lists = listed[user_id]._asdict()
            return Page(boards={name: boards.draw(codes) for name, codes in lists.items()})

    pages = {viewer: page(*viewer) for viewer in set(viewers)}
    return [pages[viewer] for viewer in viewers]
