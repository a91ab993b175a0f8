"""Tells near copies apart. It reads puzzles as JSON, since the site compares hundreds at once."""

from typing import Any

from puzzles.rules import COLUMNS

_MIRROR = str.maketrans(COLUMNS, COLUMNS[::-1])


def fingerprints(teams: dict[str, Any], solution: dict[str, Any]) -> set[str]:
    """Two puzzles are near copies if they share one. Names and mirroring change none.

    One stands for the pitch before anyone is placed, and the other for the way of the par line.
    """
    alex = teams["attackers"][0]["start"]
    defenders = [card["square"] for card in teams.get("defenders", ())]
    pitches, routes = [], []
    for table in ({}, _MIRROR):
        squares = sorted(square.translate(table) for square in defenders)
        pitches.append(" ".join(["pitch", alex.translate(table), *squares]))
        routes.append(" ".join(["route", *route(teams, solution)]).translate(table))
    return {min(pitches), min(routes)}


def route(teams: dict[str, Any], solution: dict[str, Any]) -> list[str]:
    """Each action as its kind and its squares, such as "pass D6 B6"."""
    squares = {"Alex": teams["attackers"][0]["start"], **solution["placement"]}
    holder, moves = "Alex", []
    for action in solution["actions"]:
        kind, *words = action.split()
        if kind == "shoot":
            moves.append(f"shoot {squares[holder]}")
        elif kind in ("pass", "high"):
            moves.append(f"{kind} {squares[holder]} {squares[words[0]]}")
            holder = words[0]
        else:
            mover = words[0] if kind == "run" else holder
            moves.append(f"{kind} {squares[mover]} {words[-1]}")
            squares[mover] = words[-1]
    return moves
