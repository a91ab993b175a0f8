"""What each shared part of a tournament's page shows: the context of the template of its name."""

from collections.abc import Callable
from typing import NamedTuple

from django.utils.translation import gettext

from rooms.tournaments.models import Attendance, Status
from rooms.tournaments.services.table import Board, Place, Table

# The standings go to every phone at every result, so the rest are only in the cross-table.
_MOST_PLACES = 50
_MOST_PROJECTED = 12
Context = dict[str, object]


class Line(NamedTuple):
    board: Board
    blue: str
    orange: str | None
    result: str


def points_text(points: float | None) -> str:
    """As a score sheet has it: "2½"."""
    if points is None:
        return "…"
    whole, half = divmod(points, 1)
    return f"{int(whole) or ''}{ {0.25: '¼', 0.5: '½', 0.75: '¾'}.get(half, '') }" or "0"


def status(loaded: Table, is_away: bool) -> Context:
    return {"players": len(loaded.people), "in_play": len(loaded.in_play), "is_away": is_away}


def standings(loaded: Table, most: int = _MOST_PLACES) -> Context:
    places = list(loaded.places.values())
    is_decided = loaded.tournament.status == Status.FINISHED and loaded.rounds
    return {
        "has_rounds": bool(loaded.rounds),
        "places": places[:most] if loaded.rounds else places,
        "more": max(0, len(places) - most),
        "podium": _podium(places) if is_decided else [],
    }


def rounds(loaded: Table, number: int = 0, organises: bool = False) -> Context:
    latest = len(loaded.rounds)
    number = number if 0 < number < latest else latest
    lines = [
        Line(it, loaded.names[it.blue], loaded.names.get(it.orange or 0), _result_text(it))
        for it in (loaded.rounds[number - 1] if number else [])
    ]
    numbers = range(1, latest + 1)
    return {"number": number, "numbers": numbers, "lines": lines, "organises": organises}


def cross_table(loaded: Table) -> Context:
    """Rows are numbered without ties, so that a number names one opponent."""
    lines = {entrant: line for line, entrant in enumerate(loaded.places, 1)}

    def cell(entrant: int, board: Board | None) -> tuple[str, str, str]:
        """Its class, the points, and whom they were against."""
        if board is None:
            return "", "", ""
        points = points_text(board.points_of(entrant))
        if (opponent := board.opponent_of(entrant)) is None:
            return "", points, gettext("Bye")
        side = "blue" if entrant == board.blue else "orange"
        return f"side--{side}", points, f"{letters[side]}{lines[opponent]}"

    letters = {"blue": gettext("Blue")[0], "orange": gettext("Orange")[0]}
    numbers = range(1, len(loaded.rounds) + 1)
    rows = [
        (place, [cell(pk, loaded.boards_of.get(pk, {}).get(number)) for number in numbers])
        for pk, place in loaded.places.items()
    ]
    return {"numbers": numbers, "rows": rows, "letters": letters}


def projector(loaded: Table) -> Context:
    return standings(loaded, _MOST_PROJECTED) | rounds(loaded)


def _result_text(board: Board) -> str:
    if not board.result:
        return ""
    return "\N{EN DASH}".join(
        points_text(board.points_of(it or 0)) for it in (board.blue, board.orange)
    )


def _podium(places: list[Place]) -> list[tuple[int, list[Place]]]:
    """Equals share a step. It takes a point, or half of one, to stand on it."""
    steps: dict[int, list[Place]] = {}
    for place in places:
        is_removed = place.person.attendance == Attendance.REMOVED
        if place.number <= 3 and place.standing.points and not is_removed:
            steps.setdefault(place.number, []).append(place)
    return list(steps.items())


BY_PART: dict[str, Callable[..., Context]] = {
    layout.__name__: layout for layout in (status, standings, rounds, cross_table, projector)
}
