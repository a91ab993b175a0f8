"""The live parts of a tournament's pages, for their views and for their socket."""

from collections.abc import Sequence
from enum import StrEnum
from functools import cached_property
from typing import Any, NamedTuple

from django.http import QueryDict
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils import translation
from django.utils.safestring import SafeString

from rooms.accounts.models import Player
from rooms.common.refusals import Refusal
from rooms.realtime.page_consumer import Page
from rooms.realtime.small_boards import SmallBoards
from rooms.tournaments import layouts
from rooms.tournaments.models import MOST_ROUNDS, Attendance, Status, Tournament
from rooms.tournaments.services import entries, table
from rooms.tournaments.services.table import Board, Person, Table

_MOST_BOARDS = 6


class Tab(StrEnum):
    STANDINGS = "standings"
    ROUNDS = "rounds"
    CROSS_TABLE = "cross_table"
    PROJECTOR = "projector"
    # The result card in a room.
    ROOM = "room"


class Reader(NamedTuple):
    code: str
    tab: Tab
    # Of the tab ROUNDS. 0 is the latest.
    round: int
    player: Player | None
    language: str | None


def read_query(query: QueryDict) -> tuple[Tab, int]:
    """The tab and the round that an address names. Anything else gives the usual ones."""
    tabs, numbers = {tab.value: tab for tab in Tab}, {str(n): n for n in range(MOST_ROUNDS + 1)}
    return tabs.get(query.get("tab", ""), Tab.STANDINGS), numbers.get(query.get("round", ""), 0)


def read_all(readers: Sequence[Reader]) -> list[Page | None]:
    found = Tournament.objects.filter(code__in={reader.code for reader in readers})
    drawers = {tournament.code: Drawer(table.load(tournament)) for tournament in found}
    return [drawers[it.code].draw(it) if it.code in drawers else None for it in readers]


class Drawer:
    """What many readers share is drawn once."""

    def __init__(self, loaded: Table) -> None:
        self._table, self._tournament = loaded, loaded.tournament
        self._shared: dict[tuple[object, ...], str] = {}

    def draw(self, reader: Reader) -> Page:
        tournament = self._tournament
        person = self._table.person_of(reader.player.pk if reader.player else None)
        organises = tournament.is_organised_by(reader.player)
        board = self._latest_board(person)
        refusal = entries.refusal_to_join(self._table, reader.player)
        due = tournament.next_round_at
        page = Page(facts={"next_round_at": due and due.isoformat()})
        with translation.override(reader.language):
            is_away = bool(person and person.attendance == Attendance.AWAY)
            page.regions["status"] = self._draw_once("status", is_away=is_away)
            if reader.tab is Tab.PROJECTOR:
                page.regions["body"] = self._draw_once(reader.tab)
                page.boards["boards"] = self._boards.draw(self._top_rooms)
                return page
            if reader.tab is not Tab.ROOM:
                asked = {"number": reader.round, "organises": organises}
                options = asked if reader.tab is Tab.ROUNDS else {}
                page.regions["body"] = self._draw_once(reader.tab, **options)
                page.regions["you"] = self._draw_own(person, board, refusal, organises)
        is_playing = board and not board.result
        page.facts |= {
            "entrant": person and person.pk,
            "can_join": person is None and refusal is None,
            "game": reverse("room", args=[board.room]) if board and is_playing else None,
            "is_live": bool(tournament.policy.clock),
        }
        return page

    def _latest_board(self, person: Person | None) -> Board | None:
        boards = self._table.boards_of.get(person.pk, {}) if person else {}
        return boards.get(len(self._table.rounds))

    @cached_property
    def _top_rooms(self) -> list[str]:
        return [board.room for board in self._table.in_play if board.room][:_MOST_BOARDS]

    @cached_property
    def _boards(self) -> SmallBoards:
        return SmallBoards(self._top_rooms)

    def _draw_once(self, part: str, **options: Any) -> str:
        key = (part, translation.get_language(), *options.values())
        if key not in self._shared:
            context = layouts.BY_PART[part](self._table, **options)
            self._shared[key] = self._render(part, context)
        return self._shared[key]

    def _draw_own(
        self, person: Person | None, board: Board | None, refusal: Refusal | None, organises: bool
    ) -> str:
        opponent = board.opponent_of(person.pk) if board and person else None
        is_over = self._tournament.status == Status.FINISHED
        context: dict[str, object] = {
            "person": person,
            "place": self._table.places.get(person.pk) if person and self._table.rounds else None,
            "players": len(self._table.people),
            "board": board,
            "opponent": opponent and self._table.names[opponent],
            "organises": organises,
            "refusal": None if is_over and not person else refusal,
        }
        # The styles hide it only if it is quite empty.
        return SafeString(self._render("you", context).strip())

    def _render(self, part: str, context: dict[str, object]) -> str:
        template = f"tournaments/_{part}.html"
        return render_to_string(template, {"tournament": self._tournament, **context})
