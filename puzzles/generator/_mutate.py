"""Small random changes to a puzzle."""

from dataclasses import replace
from random import Random

from puzzles.generator import _squad as squad
from puzzles.rules import DIRECTIONS, MAX_DEFENDERS, Attacker, Defender, Puzzle

_MOST_REACTIONS = 2


def mutate(rng: Random, puzzle: Puzzle) -> Puzzle:
    """A plausible puzzle that differs in one respect."""
    while True:
        changed = _change(rng, puzzle)
        if changed != puzzle and squad.is_plausible(changed):
            return changed


def _change(rng: Random, puzzle: Puzzle) -> Puzzle:
    names = [card.name for card in puzzle.attackers]
    attackers, defenders = list(puzzle.attackers), list(puzzle.defenders)
    roll = rng.random()
    if roll < 0.02:
        return replace(puzzle, goalkeeper=squad.goalkeeper(rng))
    if roll < 0.45:
        index = rng.randrange(len(attackers))
        attackers[index] = _attacker(rng, attackers[index])
    elif roll < 0.5 and len(defenders) < MAX_DEFENDERS:
        defenders.append(Defender(squad.DEFENDERS[len(defenders)], squad.defender_square(rng)))
    else:
        index = rng.randrange(len(defenders))
        defenders[index] = _defender(rng, defenders[index], names)
    return replace(puzzle, attackers=tuple(attackers), defenders=tuple(defenders))


def _attacker(rng: Random, card: Attacker) -> Attacker:
    finisher = "finisher" in card.badges
    roll = rng.random()
    if roll < 0.6:
        ranges, way = dict(card.passes), rng.choice(list(DIRECTIONS))
        if not ranges.pop(way, None) or rng.random() < 0.4:
            ranges[way] = squad.pass_range(rng)
        return replace(card, passes=squad.ordered(ranges))
    if roll < 0.78:
        fixed = isinstance(card.start, str)
        return replace(
            card, start=squad.alex_square(rng) if fixed else squad.start_area(rng, finisher)
        )
    if roll < 0.88:
        return replace(card, runs=squad.runs(rng) if rng.random() < 0.6 else ())
    if roll < 0.91 and finisher:
        return replace(card, shot_range=rng.choice((2, 2, 3, 4)))
    badge = rng.choice(("high_pass", "step", "step" if "header" in card.badges else "high_receive"))
    return replace(card, badges=card.badges ^ {badge})


def _defender(rng: Random, card: Defender, names: list[str]) -> Defender:
    reactions = list(card.reactions)
    roll = rng.random()
    if roll < 0.3:
        return replace(card, square=squad.defender_square(rng))
    if not reactions or (roll < 0.5 and len(reactions) < _MOST_REACTIONS):
        reactions.insert(rng.randint(0, len(reactions)), squad.reaction(rng, names, card.square))
        return replace(card, reactions=tuple(reactions))
    index = rng.randrange(len(reactions))
    old = reactions[index]
    reactions[index : index + 1] = rng.choice(
        (
            [],
            [replace(old, once=not old.once)],
            [replace(old, when=squad.when(rng, names))],
            [replace(old, then=squad.then(rng, card.square))],
            [squad.reaction(rng, names, card.square)],
        )
    )
    return replace(card, reactions=tuple(reactions))
