"""A tactic with all that is known of it, and its line of JSON."""

import base64
import hashlib
from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

from games.rules import Position
from games.tactics._ideas import Idea


class Answer(NamedTuple):
    """Master's answer to a move.

    If the move `wins`, `line` is the longest defence, or empty where only a plain race is left.
    Otherwise it is the start of the refutation.
    """

    wins: bool
    line: tuple[str, ...]


@dataclass(frozen=True)
class Tactic:
    """The side to move wins within `wins_in` moves of its own, and only by `solution[0]`.

    `moves` lead to the position from `start`. `solution` has both sides' moves, until a plain race
    is left. `answers` has an entry for each of the solver's turns in it, and the first of those
    has every legal move. `rating` is a first guess, for until people have tried it.
    """

    moves: tuple[str, ...]
    solution: tuple[str, ...]
    wins_in: int
    themes: tuple[Idea, ...]
    rating: int
    answers: tuple[dict[str, Answer], ...]
    start: Position | None = None

    @cached_property
    def position(self) -> Position:
        return Position.after(self.moves, self.start)

    @property
    def id(self) -> str:
        """It depends on the position alone, so it lasts, and tells nothing of the solution."""
        digest = hashlib.sha256(self.position.fen.encode()).digest()
        return base64.b32encode(digest[:5]).decode().lower()

    def known_answer(self, played: tuple[str, ...], move: str) -> Answer | None:
        """To `move`, after the moves `played` in the tactic so far."""
        if played != self.solution[: len(played)] or len(played) >= len(self.solution):
            return None
        return self.answers[len(played) // 2].get(move)

    def as_json(self) -> dict[str, Any]:
        return {
            "id": self.id,
            "moves": list(self.moves),
            "solution": list(self.solution),
            "wins_in": self.wins_in,
            "themes": list(self.themes),
            "rating": self.rating,
            "answers": [_grouped(answers) for answers in self.answers],
            **({"start": self.start.fen} if self.start else {}),
        }

    @classmethod
    def from_json(cls, data: dict[str, Any]) -> "Tactic":
        return cls(
            tuple(data["moves"]),
            tuple(data["solution"]),
            data["wins_in"],
            tuple(map(Idea, data["themes"])),
            data["rating"],
            tuple(map(_ungrouped, data["answers"])),
            Position.from_fen(data["start"]) if "start" in data else None,
        )


def _grouped(answers: dict[str, Answer]) -> dict[str, dict[str, str]]:
    """Most wrong moves share their refutation, so each line is written once, before its moves."""
    moves = defaultdict(list)
    for move, answer in sorted(answers.items()):
        moves[answer].append(move)
    return {
        name: {" ".join(a.line): " ".join(group) for a, group in moves.items() if a.wins == wins}
        for name, wins in (("wins", True), ("loses", False))
    }


def _ungrouped(groups: dict[str, dict[str, str]]) -> dict[str, Answer]:
    return {
        move: Answer(name == "wins", tuple(line.split()))
        for name in ("wins", "loses")
        for line, moves in groups[name].items()
        for move in moves.split()
    }
