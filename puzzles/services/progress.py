"""What a player has achieved, for the list and the profile."""

from dataclasses import dataclass
from datetime import date

from puzzles import days
from puzzles.models import DailyResult, Puzzle, Result, Score
from puzzles.services import daily
from rooms.accounts.models import Player


def mark(result: Result | None, par: int | None) -> str:
    if result is None or result.best is None:
        return ""
    return "par" if result.best == par else "goal"


@dataclass(frozen=True)
class Row:
    puzzle: Puzzle
    score: Score | None
    # Whether the player has scored on any version.
    ever_scored: bool

    @property
    def mark(self) -> str:
        return mark(self.score, self.puzzle.live.par if self.puzzle.live else None)


def listing(player: Player | None) -> list[Row]:
    """The open puzzles in playing order, each with the score on its live version."""
    goals = Score.objects.filter(player=player, best__isnull=False)
    scores = {score.version_id: score for score in goals}
    scored = set(goals.values_list("version__puzzle", flat=True))
    puzzles = daily.published().filter(daily_only=False)
    return [
        Row(puzzle, scores.get(puzzle.live_id or 0), puzzle.pk in scored)
        for puzzle in sorted(puzzles, key=lambda puzzle: puzzle.difficulty)
    ]


def totals(rows: list[Row]) -> dict[str, int]:
    marks = [row.mark for row in rows]
    return {"all": len(marks), "scored": len(marks) - marks.count(""), "par": marks.count("par")}


def next_puzzle(rows: list[Row], after: Puzzle | None = None) -> Puzzle | None:
    """The next without a goal, going round the list; failing that, the next short of par."""
    place = next((index for index, row in enumerate(rows) if row.puzzle == after), -1)
    others = [row for row in rows[place + 1 :] + rows[: place + 1] if row.puzzle != after]
    return next((row.puzzle for each in ("", "goal") for row in others if row.mark == each), None)


def week(player: Player | None, today: date) -> list[tuple[date, str]]:
    """The last seven days, each with its mark."""
    dates = days.span(today - days.DAY * 6, today)
    results = DailyResult.objects.filter(player=player, date__in=dates)
    marks = {result.date: mark(result, result.par) for result in results}
    return [(day, marks.get(day, "")) for day in dates]
