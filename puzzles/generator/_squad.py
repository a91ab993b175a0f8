"""Random cards that look like football: a keeper in goal, a back line, finishers up front."""

from functools import cache
from random import Random

from puzzles import rules
from puzzles.generator._recipe import Recipe
from puzzles.rules import DIRECTIONS, LANES, SQUARES, THIRDS, Area, Attacker, Defender, Puzzle
from puzzles.rules._pitch import SIZE, distance

ATTACKERS = (
    ("Bo", "Bea", "Ben", "Bex"),
    ("Cam", "Cleo", "Cal", "Cy"),
    ("Dee", "Dan", "Dara", "Dov"),
    ("Eli", "Eva", "Enzo", "Edie"),
    ("Fay", "Finn", "Flo", "Fitz"),
)
DEFENDERS = ("Rex", "Sol", "Taz", "Uma", "Vic", "Wes")
_PASS_RANGES = (2, 2, 3, 3, 3, 4, 4, 5)
_KEEPERS = (
    ("C1", ("L",)),
    ("C1", ("L", "C")),
    ("D1", ("C",)),
    ("D1", ("L", "C")),
    ("D1", ("C", "R")),
    ("E1", ("R",)),
    ("E1", ("C", "R")),
)


def _rows(first: int, last: int) -> tuple[str, ...]:
    return SQUARES[(first - 1) * SIZE : last * SIZE]


def defence(rng: Random, row: int) -> tuple[Defender, ...]:
    """A back line on this row and the next, and a midfield, with no reactions yet."""
    back = [square for square in _rows(row, row + 1) if square[0] not in "AG"]
    squares = rng.sample(back, 3) + rng.sample(_rows(row + 2, max(row + 2, 5)), 1)
    return tuple(map(Defender, DEFENDERS, squares))


def goalkeeper(rng: Random) -> rules.Goalkeeper:
    return rules.Goalkeeper(*rng.choice(_KEEPERS))


def alex_square(rng: Random) -> str:
    return rng.choice(SQUARES[28:])


def defender_square(rng: Random, row: int) -> str:
    return rng.choice(_rows(row, row + 1) * 2 + _rows(row + 2, max(row + 2, 5)))


def area_around(rng: Random, square: str) -> Area:
    """The lane and third of a square, at times with a neighbouring one."""
    lanes = {lane for lane, columns in LANES.items() if square[0] in columns}
    thirds = {third for third, rows in THIRDS.items() if int(square[1]) in rows}
    if (roll := rng.random()) < 0.2:
        lanes.add(rng.choice(("left", "right")) if "center" in lanes else "center")
    elif roll < 0.5:
        thirds.add(rng.choice(("offense", "defense")) if "midfield" in thirds else "midfield")
    return Area(tuple(k for k in LANES if k in lanes), tuple(k for k in THIRDS if k in thirds))


def ordered(ranges: dict[str, int]) -> tuple[tuple[str, int], ...]:
    return tuple((way, ranges[way]) for way in DIRECTIONS if way in ranges)


def pass_range(rng: Random) -> int:
    return rng.choice(_PASS_RANGES)


def reaction(rng: Random, names: list[str], square: str) -> rules.Reaction:
    return rules.Reaction(when(rng, names), then(rng, square), rng.random() < 0.4)


def when(rng: Random, names: list[str]) -> rules.When:
    lane, third = rng.choice(list(LANES)), rng.choice(list(THIRDS))
    area = rng.choice((Area(lanes=(lane,)), Area(thirds=(third,))))
    return rng.choice(
        (
            rules.When(),
            rules.When(passer=rng.choice(names)),
            rules.When(passer=rng.choice(names)),
            rules.When(receiver=rng.choice(names)),
            rules.When(receiver=names[-1]),
            rules.When(from_area=area),
            rules.When(to_area=area),
            rules.When(to_area=area, ball="ground"),
            rules.When(ball=rng.choice(("ground", "high"))),
        )
    )


@cache
def _nearby(square: str) -> list[str]:
    """Where a defender can believably dart to."""
    return [other for other in SQUARES[7:42] if 0 < distance(other, square) <= 2]


def then(rng: Random, square: str) -> rules.Then:
    way = rng.choice(("backward", "backward", "forward", "left", "right", *DIRECTIONS))
    return rng.choice(
        (
            rules.Move(rng.choice(_nearby(square))),
            rules.Shift(way, rng.choice((1, 1, 2))),
            rules.Shift("backward"),
            rules.Press(rng.choice(("receiver", "passer"))),
            rules.Cut(rng.choice((1, 1, 2, 2, 3))),
        )
    )


def is_plausible(puzzle: Puzzle, recipe: Recipe) -> bool:
    """Whether the players stand apart, with a back line, and every card has a use."""
    squares = [puzzle.attackers[0].start, *(defender.square for defender in puzzle.defenders)]
    squares.append(puzzle.goalkeeper.square)
    deep = max(3, recipe.front_row)
    rows = sorted(int(defender.square[1]) for defender in puzzle.defenders)
    passers = (it for it in puzzle.attackers if "finisher" not in it.badges or "step" in it.badges)
    return (
        len(set(squares)) == len(squares)
        and len(rows) >= recipe.fewest_defenders
        and rows[0] <= deep
        and recipe.last_row in (None, rows[0])
        and rows[1] - rows[0] <= 1
        and any(d.square[0] in "CDE" and int(d.square[1]) <= deep for d in puzzle.defenders)
        and all(card.passes for card in passers)
        and all(_is_up_front(card) for card in puzzle.attackers if "finisher" in card.badges)
        and all(len(card.passes) <= 5 for card in puzzle.attackers)
        and any(way.startswith("forward") for way, _ in puzzle.attackers[0].passes)
        and sum(bool(card.runs) for card in puzzle.attackers) <= 2
        and sum("step" in card.badges for card in puzzle.attackers) <= 1
    )


def _is_up_front(card: Attacker) -> bool:
    return isinstance(card.start, str) or "defense" not in card.start.thirds
