"""The five points of a good puzzle, each with what was measured."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace

from puzzles.rules import Puzzle, gettext_noop
from puzzles.solver._budget import DEFAULT_BUDGET, Budget, Meter
from puzzles.solver._solve import Analysis, Survey, par_within

GOOD_PARS = range(5, 10)
MOST_LINES = 2
LEAST_TEMPTATION = 2
FEWEST_TOUCHES = 3
MOST_RUNS = 2
LARGEST_SHARE = 0.02
EASY_PAR = 4
LARGEST_EASY_SHARE = 0.06

_PAR = gettext_noop("Par is 5 to 9, with at most 2 optimal lines. Par: %(par)s. Lines: %(lines)s.")
_TEMPTATION = gettext_noop(
    "Without the reactions par would be at least 2 lower. Par without them: %(par)s."
)
_NO_TEMPTATION = gettext_noop(
    "Without the reactions par would be at least 2 lower. Without them there is no goal."
)
_TEAMWORK = gettext_noop(
    "At least 3 players touch the ball, with at most 2 runs. Players: %(touches)s. Runs: %(runs)s."
)
_PLACEMENTS = gettext_noop(
    "At most 2 in 100 placements reach par. Here %(reaching)s of %(placements)s do."
)
_NO_IDLE = gettext_noop("No defender or reaction is idle.")
_IDLE = gettext_noop(
    "No defender or reaction should be idle. Idle, with the reaction's number: %(idle)s."
)


@dataclass(frozen=True)
class Point:
    code: str
    met: bool
    template: str
    params: Mapping[str, str | int]

    def __str__(self) -> str:
        return self.template % self.params


@dataclass(frozen=True)
class Quality:
    analysis: Analysis
    points: tuple[Point, ...]

    @property
    def good(self) -> bool:
        return all(point.met for point in self.points)


def assess(puzzle: Puzzle, budget: Budget = DEFAULT_BUDGET) -> Quality | None:
    """Measure the five points within one budget. None if no goal is possible."""
    meter = Meter(budget)
    found = Survey(puzzle, meter).analysis()
    if found is None:
        return None
    par, lines, touches, runs = found.par, found.line_count, found.fewest_touches, found.most_runs
    shares = {"reaching": found.par_placements, "placements": found.placements}
    teamwork = touches >= FEWEST_TOUCHES and runs <= MOST_RUNS
    idle = ", ".join(name for name, _ in _idle_parts(puzzle, found, meter))
    points = (
        Point("par", par in GOOD_PARS and lines <= MOST_LINES, _PAR, {"par": par, "lines": lines}),
        _temptation(par, par_within(without_reactions(puzzle), meter)),
        Point("teamwork", teamwork, _TEAMWORK, {"touches": touches, "runs": runs}),
        Point("placements", found.share <= LARGEST_SHARE, _PLACEMENTS, shares),
        Point("no_idle", not idle, _IDLE if idle else _NO_IDLE, {"idle": idle}),
    )
    return Quality(found, points)


def points_met(quality: Quality | None) -> int:
    """An easy puzzle needs a tempting line only one move shorter, and more placements may work."""
    if quality is None:
        return 0
    met, found = {point.code: point.met for point in quality.points}, quality.analysis
    if found.par == EASY_PAR:
        temptation = next(it for it in quality.points if it.code == "temptation")
        met["par"] = found.line_count <= MOST_LINES
        met["temptation"] = int(temptation.params.get("par", EASY_PAR)) < EASY_PAR
        met["placements"] = found.share <= LARGEST_EASY_SHARE
    return sum(met.values())


def _temptation(par: int, still_par: int | None) -> Point:
    if still_par is None:
        return Point("temptation", False, _NO_TEMPTATION, {})
    return Point("temptation", par - still_par >= LEAST_TEMPTATION, _TEMPTATION, {"par": still_par})


def without_reactions(puzzle: Puzzle) -> Puzzle:
    return replace(puzzle, defenders=tuple(replace(d, reactions=()) for d in puzzle.defenders))


def _idle_parts(puzzle: Puzzle, found: Analysis, meter: Meter) -> Iterator[tuple[str, Puzzle]]:
    for name, smaller in reductions(puzzle):
        if solves_alike(smaller, found.par, found.line_count, meter):
            yield name, smaller


def solves_alike(smaller: Puzzle, par: int, lines: int, meter: Meter) -> bool:
    """Whether a reduction keeps par and the number of lines, which makes the part it lacks idle."""
    survey = Survey(smaller, meter, par)
    return survey.par == par and len(survey.lines) == lines


def reductions(puzzle: Puzzle) -> Iterator[tuple[str, Puzzle]]:
    """The puzzle less each defender and each reaction in turn, with the name of what is gone."""
    for index, defender in enumerate(puzzle.defenders):
        before, after = puzzle.defenders[:index], puzzle.defenders[index + 1 :]
        yield defender.name, replace(puzzle, defenders=before + after)
        for number in range(len(defender.reactions)):
            rest = defender.reactions[:number] + defender.reactions[number + 1 :]
            defenders = (*before, replace(defender, reactions=rest), *after)
            yield f"{defender.name} ({number + 1})", replace(puzzle, defenders=defenders)
