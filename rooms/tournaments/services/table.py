"""A whole tournament, read in two queries: what its pages, its files and its pairing work from."""

from collections import Counter
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from django.utils import timezone
from django.utils.translation import gettext

from games.pairing import POINTS, Pair, Standing, standings
from rooms.models import Ending
from rooms.tournaments.models import Attendance, Tournament


class Person(NamedTuple):
    """An entrant. `name` is empty for a deleted account, and for a nickname that was taken away."""

    pk: int
    player_id: int
    attendance: str
    name: str
    is_suspended: bool
    has_missed_a_round: bool

    @property
    def absence(self) -> str:
        """A word for why they will not be paired; empty if they will be."""
        is_playing = self.attendance == Attendance.PLAYING
        return "" if is_playing else str(Attendance(self.attendance).label)


class Board(NamedTuple):
    """A pairing, with the ids of its entrants and the code of its room."""

    round: int
    number: int
    blue: int
    orange: int | None
    result: str
    is_set_by_organiser: bool
    room: str | None
    ending: str | None

    @property
    def is_forfeit(self) -> bool:
        return self.ending == Ending.FORFEIT and not self.is_set_by_organiser

    def opponent_of(self, entrant: int) -> int | None:
        return self.orange if entrant == self.blue else self.blue

    def points_of(self, entrant: int) -> float | None:
        return POINTS[self.result][entrant != self.blue] if self.result else None


class Place(NamedTuple):
    """Equals share a `number`."""

    number: int
    name: str
    person: Person
    standing: Standing


@dataclass
class Table:
    tournament: Tournament
    # In the order in which they joined.
    everyone: list[Person]
    rounds: list[list[Board]]

    @cached_property
    def people(self) -> list[Person]:
        """All but those who were removed before they had a game."""
        return [
            person
            for person in self.everyone
            if person.attendance != Attendance.REMOVED or person.pk in self.boards_of
        ]

    @cached_property
    def boards_of(self) -> dict[int, dict[int, Board]]:
        """By entrant, and then by round."""
        found: dict[int, dict[int, Board]] = {}
        for boards in self.rounds:
            for board in boards:
                for entrant in filter(None, (board.blue, board.orange)):
                    found.setdefault(entrant, {})[board.round] = board
        return found

    @cached_property
    def pairs(self) -> list[list[Pair]]:
        return [
            [Pair(it.blue, it.orange, it.result or None) for it in each] for each in self.rounds
        ]

    @cached_property
    def names(self) -> dict[int, str]:
        """No two are alike, even after a guest has changed their nickname to another's."""
        seen: Counter[str] = Counter()
        names = {}
        for number, person in enumerate(self.everyone, 1):
            name = person.name or gettext("Player %(number)s") % {"number": number}
            seen[name.casefold()] += 1
            count = seen[name.casefold()]
            names[person.pk] = name if count == 1 else f"{name} ({count})"
        return names

    @cached_property
    def places(self) -> dict[int, Place]:
        """By entrant, the best first. Those who were removed come last."""
        people = {person.pk: person for person in self.people}

        def is_removed(standing: Standing) -> bool:
            return people[standing.player].attendance == Attendance.REMOVED

        places, first_with = {}, dict[object, int]()
        for number, it in enumerate(sorted(standings(list(people), self.pairs), key=is_removed), 1):
            shared = first_with.setdefault((is_removed(it), it.merit), number)
            places[it.player] = Place(shared, self.names[it.player], people[it.player], it)
        return places

    @property
    def in_play(self) -> list[Board]:
        """The games that are being played, all of which are in the latest round."""
        return [board for boards in self.rounds[-1:] for board in boards if not board.result]

    def available(self, *also: Attendance) -> list[int]:
        """The entrants who can be paired: those who are playing, and any others that are named."""
        wanted = {Attendance.PLAYING, *also}
        return [it.pk for it in self.people if it.attendance in wanted and not it.is_suspended]

    def person_of(self, player_id: int | None) -> Person | None:
        return next((person for person in self.everyone if person.player_id == player_id), None)


def load(tournament: Tournament) -> Table:
    """The pairings are read after the tournament and before its entrants, so none is missed."""
    rounds: dict[int, list[Board]] = {}
    for row in tournament.pairings.order_by("round", "board").values_list(
        *("round", "board", "blue", "orange", "result", "is_set_by_organiser"),
        *("game__room__code", "game__ending"),
    ):
        board = Board(*row)
        rounds.setdefault(board.round, []).append(board)
    entrants = tournament.entrants.order_by("pk").values_list(
        *("pk", "player", "attendance", "has_missed_a_round"),
        *("player__user__username", "player__nickname", "player__suspended_until"),
    )
    now = timezone.now()
    everyone = [
        Person(pk, player_id, attendance, username or nickname, bool(until and until > now), missed)
        for pk, player_id, attendance, missed, username, nickname, until in entrants
    ]
    return Table(tournament, everyone, list(rounds.values()))
