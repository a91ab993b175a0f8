"""Random cards that look like football: a keeper in goal, a back line, finishers up front."""

from dataclasses import replace
from random import Random

from puzzles import rules
from puzzles.rules import DIRECTIONS, LANES, SQUARES, Area, Attacker, Defender, Puzzle

_ATTACKERS = (
    ("Bo", "Bea", "Ben", "Bex"),
    ("Cam", "Cleo", "Cal", "Cy"),
    ("Dee", "Dan", "Dara", "Dov"),
    ("Eli", "Eva", "Enzo", "Edie"),
    ("Fay", "Finn", "Flo", "Fitz"),
)
DEFENDERS = ("Rex", "Sol", "Taz", "Uma", "Vic", "Wes")
_LANES = (*((lane,) for lane in LANES), ("left", "center"), ("center", "right"))
_FORWARD_THIRDS = (("offense",), ("offense",), ("offense", "midfield"))
_SUPPORT_THIRDS = (
    ("midfield",),
    ("midfield",),
    ("defense",),
    ("offense", "midfield"),
    ("midfield", "defense"),
)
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


def draft(rng: Random, attackers: int, badges: frozenset[str]) -> Puzzle:
    """A line-up in which the last attacker is the striker, with these extra badges."""
    names = ["Alex", *(rng.choice(choices) for choices in _ATTACKERS[: attackers - 1])]
    team = [Attacker("Alex", alex_square(rng), passes(rng))]
    team += (Attacker(name, start_area(rng, False), passes(rng)) for name in names[1:-1])
    team.append(Attacker(names[-1], start_area(rng, True), passes(rng), (), badges | {"finisher"}))
    if "high_receive" in badges:
        crosser = rng.randrange(attackers - 1)
        team[crosser] = replace(team[crosser], badges=frozenset({"high_pass"}))
    squares = rng.sample(SQUARES[8:13] + SQUARES[14:21], 3) + rng.sample(SQUARES[21:35], 2)
    defence = (
        Defender(name, square, (reaction(rng, names, square),))
        for name, square in zip(DEFENDERS, squares, strict=False)
    )
    return Puzzle("draft", "Draft", tuple(team), goalkeeper(rng), tuple(defence))


def goalkeeper(rng: Random) -> rules.Goalkeeper:
    return rules.Goalkeeper(*rng.choice(_KEEPERS))


def alex_square(rng: Random) -> str:
    return rng.choice(SQUARES[28:])


def defender_square(rng: Random) -> str:
    return rng.choice(SQUARES[7:21] * 2 + SQUARES[21:35])


def start_area(rng: Random, finisher: bool) -> Area:
    if finisher:
        return Area(rng.choice((*_LANES, ("center",))), rng.choice(_FORWARD_THIRDS))
    return Area(rng.choice(_LANES), rng.choice(_SUPPORT_THIRDS))


def ordered(ranges: dict[str, int]) -> tuple[tuple[str, int], ...]:
    return tuple((way, ranges[way]) for way in DIRECTIONS if way in ranges)


def pass_range(rng: Random) -> int:
    return rng.choice(_PASS_RANGES)


def passes(rng: Random) -> tuple[tuple[str, int], ...]:
    ways = rng.sample(list(DIRECTIONS), rng.randint(2, 3))
    ways.append(rng.choice(("forward", "forward-left", "forward-right")))
    return ordered({way: pass_range(rng) for way in ways})


def runs(rng: Random) -> tuple[tuple[str, int], ...]:
    ways = ("forward", "forward", "forward-left", "forward-right", "left", "right", "backward")
    return ordered({way: rng.randint(1, 3) for way in rng.sample(ways, rng.randint(1, 2))})


def reaction(rng: Random, names: list[str], square: str) -> rules.Reaction:
    return rules.Reaction(when(rng, names), then(rng, square), rng.random() < 0.4)


def when(rng: Random, names: list[str]) -> rules.When:
    lane, third = rng.choice(list(LANES)), rng.choice(list(rules.THIRDS))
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


def then(rng: Random, square: str) -> rules.Then:
    nearby = [
        other
        for other in SQUARES[7:42]
        if 0 < max(abs(ord(a) - ord(b)) for a, b in zip(other, square, strict=True)) <= 2
    ]
    way = rng.choice(("backward", "backward", "forward", "left", "right", *DIRECTIONS))
    return rng.choice(
        (
            rules.Move(rng.choice(nearby)),
            rules.Shift(way, rng.choice((1, 1, 2))),
            rules.Shift("backward"),
            rules.Press(rng.choice(("receiver", "passer"))),
            rules.Cut(rng.choice((1, 1, 2, 2, 3))),
        )
    )


def is_plausible(puzzle: Puzzle) -> bool:
    """Whether the players stand apart, with a back line, and every card has a use."""
    squares = [puzzle.attackers[0].start, *(defender.square for defender in puzzle.defenders)]
    rows = sorted(int(defender.square[1]) for defender in puzzle.defenders)
    supporters = (card for card in puzzle.attackers if "finisher" not in card.badges)
    return (
        len(set(squares)) == len(squares)
        and len(rows) >= 3
        and rows[0] <= 3
        and rows[1] - rows[0] <= 1
        and any(d.square[0] in "CDE" and int(d.square[1]) <= 3 for d in puzzle.defenders)
        and all(len(card.passes) >= 2 for card in supporters)
        and all(len(card.passes) <= 5 for card in puzzle.attackers)
        and all(card.passes for card in puzzle.attackers if "step" in card.badges)
        and any(way.startswith("forward") for way, _ in puzzle.attackers[0].passes)
        and sum(bool(card.runs) for card in puzzle.attackers) <= 2
        and sum("step" in card.badges for card in puzzle.attackers) <= 1
    )
