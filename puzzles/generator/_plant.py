"""Draws a passing move first, and then a team whose cards allow it."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from random import Random

from puzzles import rules
from puzzles.generator import _squad as squad
from puzzles.generator._recipe import FLOURISHES, Recipe
from puzzles.rules import DIRECTIONS, SQUARES, Area, Attacker, Puzzle
from puzzles.solver import Solution
from puzzles.solver._bits import LANE, RAYS, shot_lanes
from puzzles.solver._kernel.layout import SIZE
from puzzles.solver._quality import EASY_PAR

_RUN_WAYS = ("forward", "forward-left", "forward-right", "left", "right")
_LONGEST_PASS = 4
_MOST_EXCHANGES = 3
_TEAM_SIZES = {4: (3, 4, 4), 5: (4, 4, 5), 6: (4, 5), 7: (4, 5, 5)}


@dataclass(eq=False)
class _Player:
    start: int
    square: int
    name: str = "Alex"
    passes: dict[str, int] = field(default_factory=dict)
    runs: dict[str, int] = field(default_factory=dict)
    badges: set[str] = field(default_factory=set)
    area: Area | None = None


class _DeadEnd(Exception):
    pass


def plant(rng: Random, recipe: Recipe) -> tuple[Puzzle, Solution] | None:
    """A puzzle with a standing defence and a line of par moves, which may or may not score."""
    try:
        move = _Move(rng, recipe)
    except _DeadEnd:
        return None
    return move.puzzle(), move.solution()


class _Move:
    """A random walk of the ball from Alex to a shot."""

    def __init__(self, rng: Random, recipe: Recipe) -> None:
        self._rng, self._recipe, self._flourish = rng, recipe, recipe.flourish
        self._keeper = squad.goalkeeper(rng)
        reach = rng.choice((3, 4)) if self._flourish == "long shot" else rules.DEFAULT_SHOT_RANGE
        self._shot_range = max(reach, recipe.front_row)
        self._shots = {
            square: targets
            for square, targets in shot_lanes(self._shot_range, self._keeper.covers).items()
            if recipe.shot_column in (None, SQUARES[square][0])
        }
        self._crowded = (
            [SQUARES.index(it) for it in recipe.crowded.squares] if recipe.crowded else []
        )
        alex = rng.choice(self._crowded) if self._crowded else SQUARES.index(squad.alex_square(rng))
        self._team = [_Player(alex, alex)]
        size = rng.choice(_TEAM_SIZES.get(recipe.par, (5, 5, 6)))
        self._size = min(size, rules.MAX_ATTACKERS - recipe.has_spare)
        self._holder = self._passer = self._team[0]
        self._actions: list[tuple[str, _Player | None, str]] = []
        self._lanes: list[set[int]] = []
        self._walk(recipe.par - 1)
        self._fielded = self._team[1:]
        if recipe.has_spare:
            self._add_spare()
        if recipe.has_second_finisher:
            self._add_finisher()

    def _walk(self, length: int) -> None:
        rng, special = self._rng, self._rng.randrange(length - 1)
        while (done := len(self._actions)) < length:
            usual = ("pass",) * 12 + FLOURISHES[1:4]
            kind = self._flourish if done == special else rng.choice(usual)
            kind = "pass" if done == special - 1 or done == length - 1 else kind
            if kind == "step":
                self._step()
            runner = self._run() if kind == "run" else None
            last = len(self._actions) == length - 1
            high = kind == "high" or (last and self._flourish == "header")
            self._pass(runner or self._receiver(last), high)
        striker = self._holder
        if striker.square not in self._shots or striker.start // SIZE > 4 or len(self._team) < 3:
            raise _DeadEnd
        if self._flourish == "long shot" and striker.square // SIZE < rules.DEFAULT_SHOT_RANGE:
            raise _DeadEnd
        striker.badges |= {"finisher", "header"} if self._flourish == "header" else {"finisher"}
        self._actions.append(("shoot", None, rng.choice(self._shots[striker.square])[0]))

    def _pick(self, squares: list[int]) -> int:
        if not squares:
            raise _DeadEnd
        return self._rng.choice(squares + [it for it in squares if it in self._crowded] * 8)

    def _taken(self) -> set[int]:
        return {square for player in self._team for square in (player.start, player.square)}

    def _vacant(self, origin: int, ways: tuple[str, ...], reach: int) -> list[int]:
        taken = self._taken()
        squares = (square for way in ways for square in RAYS[origin][way][:reach])
        first = (self._recipe.front_row - 1) * SIZE
        return [square for square in squares if square >= first and square not in taken]

    def _in_range(self, square: int) -> bool:
        lane = LANE[self._holder.square].get(square)
        return lane is not None and len(lane) < _LONGEST_PASS

    def _receiver(self, last: bool) -> _Player:
        known = [p for p in self._team if self._in_range(p.square) and not last]
        spaces = self._vacant(self._holder.square, tuple(DIRECTIONS), _LONGEST_PASS)
        room = self._size - len(self._team) - (not last)
        if known and (room < 1 or self._rng.random() < 0.3):
            return self._rng.choice(known)
        if room < 1:
            raise _DeadEnd
        # A lane with squares in it gives the defence something to cut.
        spaces += [square for square in spaces if LANE[self._holder.square][square]] * 2
        square = self._pick([s for s in spaces if s in self._shots] if last else spaces)
        self._team.append(_Player(square, square))
        return self._team[-1]

    def _pass(self, receiver: _Player, high: bool) -> None:
        # Knocking the ball to and fro for long is tedious rather than hard.
        self._lanes.append({self._holder.square, receiver.square})
        if self._recipe.theme and self._lanes.count(self._lanes[-1]) > _MOST_EXCHANGES:
            raise _DeadEnd
        _allow(self._holder.passes, self._holder.square, receiver.square)
        if high:
            self._holder.badges.add("high_pass")
            receiver.badges.add("high_receive")
        self._actions.append(("high" if high else "pass", receiver, ""))
        self._passer, self._holder = self._holder, receiver

    def _step(self) -> None:
        self._holder.square = self._pick(self._vacant(self._holder.square, tuple(DIRECTIONS), 1))
        self._holder.badges.add("step")
        self._actions.append(("step", None, SQUARES[self._holder.square]))

    def _run(self) -> _Player:
        """A give-and-go, or a run that comes so early that it has only two possible moments.

        Any other run could be made at several moments, each a line of its own.
        """
        runner, is_early = self._passer, self._recipe.theme and len(self._actions) == 1
        if is_early and (self._recipe.par == EASY_PAR or self._rng.random() < 0.6):
            runner = self._newcomer(range(SIZE, len(SQUARES)))
        if runner is self._holder:
            raise _DeadEnd
        end = self._pick(list(filter(self._in_range, self._vacant(runner.square, _RUN_WAYS, 3))))
        _allow(runner.runs, runner.square, end)
        runner.square = end
        self._actions.append(("run", runner, SQUARES[end]))
        return runner

    def _newcomer(self, squares: Iterable[int]) -> _Player:
        taken = self._taken()
        square = self._pick([square for square in squares if square not in taken])
        self._team.append(_Player(square, square))
        return self._team[-1]

    def _add_spare(self) -> None:
        """One who looks as useful as the others, and has no part in the line."""
        rng, recipe = self._rng, self._recipe
        up_front = range(SIZE, 3 * SIZE) if recipe.has_second_finisher else range(SIZE, 6 * SIZE)
        spare = self._newcomer(self._crowded or up_front)
        spare.area = recipe.crowded
        if rng.random() < 0.4:
            spare.badges.add(rng.choice(("high_pass", "high_receive", "step")))

    def _add_finisher(self) -> None:
        """The spare if he is up front, or else whoever starts nearest the goal."""
        others = [it for it in self._team[1:] if it is not self._holder and it.start // SIZE < 5]
        if not others:
            raise _DeadEnd
        rival = min(others, key=lambda player: (player in self._fielded, player.start))
        rival.badges.add("finisher")

    def puzzle(self) -> Puzzle:
        # Cards go from the back to the front, so that their order does not give the line away.
        others = sorted(self._team[1:], key=lambda p: (-(p.start // SIZE), p.start))
        for player, names in zip(others, squad.ATTACKERS, strict=False):
            player.name = self._rng.choice(names)
        cards = tuple(map(self._card, [self._team[0], *others]))
        defence = squad.defence(self._rng, self._recipe.front_row)
        return Puzzle("draft", "Draft", cards, self._keeper, defence)

    def _card(self, player: _Player) -> Attacker:
        rng, square, scores = self._rng, SQUARES[player.start], "finisher" in player.badges
        decoys = [] if scores else [rng.choice(("forward", "forward-left", "forward-right"))]
        decoys += rng.sample(list(DIRECTIONS), rng.randint(1, 2))
        passes = {way: squad.pass_range(rng) for way in decoys if RAYS[player.start][way]}
        passes |= {way: max(reach, squad.pass_range(rng)) for way, reach in player.passes.items()}
        return Attacker(
            player.name,
            square if player is self._team[0] else player.area or squad.area_around(rng, square),
            squad.ordered(passes),
            squad.ordered(player.runs),
            frozenset(player.badges),
            self._shot_range if scores else rules.DEFAULT_SHOT_RANGE,
        )

    def solution(self) -> Solution:
        actions = (
            rules.Action(kind, who.name if who else "", to) for kind, who, to in self._actions
        )
        placement = {player.name: SQUARES[player.start] for player in self._fielded}
        return Solution(placement, tuple(map(str, actions)))


def _allow(ranges: dict[str, int], start: int, end: int) -> None:
    way, ray = next((way, ray) for way, ray in RAYS[start].items() if end in ray)
    ranges[way] = max(ranges.get(way, 0), ray.index(end) + 1)
