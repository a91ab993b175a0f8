"""Plants a line, then changes the defence until every shortcut that the solver finds fails.

A change is tried by replaying known lines, which costs far less than solving again.
"""

from collections.abc import Iterator
from dataclasses import replace
from itertools import count
from math import inf
from random import Random

from puzzles.generator import _mutate as mutate
from puzzles.generator import _squad as squad
from puzzles.generator._plant import plant
from puzzles.generator._recipe import Recipe
from puzzles.generator._track import Track
from puzzles.rules import Puzzle, Status, replay, start_squares
from puzzles.solver import Budget, Solution, ideas_of
from puzzles.solver import _quality as quality
from puzzles.solver._budget import Meter
from puzzles.solver._solve import Survey, par_within

_EFFORT = Budget(seconds=inf, positions=2_000)
_MOST_PLANTINGS = 400
_MOST_ROUNDS = 30
_THEME_TRIES = 150
_DEFENCE_TRIES = 150
_ATTACK_TRIES = 30
# The other ideas are in the planted line. These two come from how the defence answers it.
_DEFENSIVE_THEMES = ("trap", "decoy")


def candidate(rng: Random, recipe: Recipe) -> Puzzle | None:
    """A puzzle of the recipe's par with no idle defender, or None if this try came to nothing."""
    planted = _planted(rng, recipe)
    puzzle = planted and _close_shortcuts(rng, recipe, *planted)
    return puzzle and _pruned(puzzle, recipe)


def _scores(puzzle: Puzzle, line: Solution) -> bool:
    result = replay(puzzle, line.placement, line.actions)
    return result.status is Status.GOAL and not result.rejected


def _planted(rng: Random, recipe: Recipe) -> tuple[Puzzle, Track] | None:
    """A standing defence that allows the line, and a tempting one that is shorter."""
    tempting = recipe.par - (1 if recipe.par == quality.EASY_PAR else quality.LEAST_TEMPTATION)
    for _ in range(_MOST_PLANTINGS) if recipe.theme else count():
        found = plant(rng, recipe)
        if not found or not squad.is_plausible(found[0], recipe) or not _scores(*found):
            continue
        puzzle, line = found[0], Track(*found)
        if _suits_theme(puzzle, line, recipe) and par_within(puzzle, Meter(_EFFORT), tempting):
            return puzzle, line
    return None


def _suits_theme(puzzle: Puzzle, line: Track, recipe: Recipe) -> bool:
    if recipe.theme == "bench":
        spare = puzzle.attacker_index(ideas_of(puzzle, line.line)["bench"]) or 0
        return line.squares >= set(start_squares(puzzle, spare))
    if recipe.theme == "decoy":
        return bool(line.later_lanes)
    return recipe.theme in (None, *_DEFENSIVE_THEMES) or recipe.theme in ideas_of(puzzle, line.line)


def _close_shortcuts(rng: Random, recipe: Recipe, puzzle: Puzzle, line: Track) -> Puzzle | None:
    closed: list[Track] = []
    for _ in range(_MOST_ROUNDS):
        survey = Survey(puzzle, Meter(_EFFORT), recipe.par)
        if survey.par == recipe.par and len(survey.lines) <= quality.MOST_LINES:
            return puzzle
        samples = (survey.any_solution(rng) for _ in range(20))
        shortcut = next((other for other in samples if _shape(other) != _shape(line.line)), None)
        if shortcut is None:
            return None
        closed.append(Track(puzzle, shortcut))
        changed = next(_closings(rng, recipe, puzzle, line, closed), None)
        if changed is None:
            return None
        puzzle = changed
    return None


def _shape(line: Solution) -> list[list[str]]:
    words = (action.split() for action in line.actions)
    return [action[:1] if action[0] in ("step", "shoot") else action[:2] for action in words]


def _closings(
    rng: Random, recipe: Recipe, puzzle: Puzzle, line: Track, closed: list[Track]
) -> Iterator[Puzzle]:
    """Changes that keep the line, and stop every shortcut: the first by a reaction alone."""

    def has_theme(changed: Puzzle) -> bool:
        return recipe.theme in ideas_of(changed, line.line)

    def closes(changed: Puzzle) -> bool:
        return (
            squad.is_plausible(changed, recipe)
            and not closed[-1].beats(changed)
            and line.beats(changed)
            and closed[0].beats(quality.without_reactions(changed))
        ) and not any(it.beats(changed) and _scores(changed, it.line) for it in closed[:-1])

    is_defensive = recipe.theme in _DEFENSIVE_THEMES
    must_keep = is_defensive and has_theme(puzzle)
    for _ in range(_THEME_TRIES if is_defensive and not must_keep else 0):
        if recipe.theme == "trap":
            changed = mutate.set_trap(rng, puzzle)
        else:
            changed = mutate.block_lane(rng, puzzle, line.later_lanes)
        if closes(changed) and has_theme(changed):
            yield changed
    for _ in range(_DEFENCE_TRIES):
        changed = mutate.change_defence(rng, puzzle, recipe.front_row)
        if closes(changed) and (not must_keep or has_theme(changed)):
            yield changed
    for _ in range(_ATTACK_TRIES):
        changed = mutate.weaken_attack(rng, puzzle)
        if (
            not _scores(changed, closed[-1].line)
            and _scores(changed, line.line)
            and squad.is_plausible(changed, recipe)
            and _scores(quality.without_reactions(changed), closed[0].line)
        ):
            yield changed


def _pruned(puzzle: Puzzle, recipe: Recipe) -> Puzzle | None:
    """The puzzle without idle defenders and reactions, unless too thin a defence is left."""
    lines = len(Survey(puzzle, Meter(_EFFORT), recipe.par).lines)
    index = 0
    while index < len(options := [smaller for _, smaller in quality.reductions(puzzle)]):
        if quality.solves_alike(options[index], recipe.par, lines, Meter(_EFFORT)):
            puzzle = options[index]
            if len(puzzle.defenders) < recipe.fewest_defenders:
                return None
        else:
            index += 1
    named = zip(puzzle.defenders, squad.DEFENDERS, strict=False)
    puzzle = replace(puzzle, defenders=tuple(replace(card, name=name) for card, name in named))
    return puzzle if squad.is_plausible(puzzle, recipe) else None
