"""Drawing the small boards of a live page, once for all the sockets of a batch."""

from collections.abc import Collection

from django.template.loader import render_to_string
from django.utils import translation

from rooms.services import loading, pictures


class SmallBoards:
    def __init__(self, codes: Collection[str]) -> None:
        rooms = filter(None, loading.load_all(list(set(codes))))
        self._games = {loaded.room.code: loaded.game for loaded in rooms if loaded.game}
        self._pictures = pictures.of_games(list(self._games.values()))
        self._drawn: dict[tuple[str, str | None], str] = {}

    def draw(self, codes: Collection[str]) -> dict[str, str]:
        """HTML in the active language, by room."""
        return {code: self._draw(code) for code in codes if code in self._games}

    def _draw(self, code: str) -> str:
        if (key := (code, translation.get_language())) not in self._drawn:
            game = self._games[code]
            context = {"game": game, "picture": self._pictures[game.pk]}
            self._drawn[key] = render_to_string("rooms/_small_board.html", context)
        return self._drawn[key]
