"""Small random changes to a puzzle."""

from dataclasses import replace
from random import Random

from puzzles.generator import _squad as squad
from puzzles.rules import MAX_DEFENDERS, Defender, Puzzle

_MOST_REACTIONS = 2


def change_defence(rng: Random, puzzle: Puzzle) -> Puzzle:
    defenders = list(puzzle.defenders)
    if len(defenders) < MAX_DEFENDERS and rng.random() < 0.05:
        defenders.append(Defender(squad.DEFENDERS[len(defenders)], squad.defender_square(rng)))
    else:
        index = rng.randrange(len(defenders))
        names = [card.name for card in puzzle.attackers]
        defenders[index] = _defender(rng, defenders[index], names)
    return replace(puzzle, defenders=tuple(defenders))


def weaken_attack(rng: Random, puzzle: Puzzle) -> Puzzle:
    """Shorten or remove one pass direction."""
    attackers = list(puzzle.attackers)
    index = rng.randrange(len(attackers))
    if ranges := dict(attackers[index].passes):
        way = rng.choice(list(ranges))
        if shorter := rng.randrange(ranges.pop(way)):
            ranges[way] = shorter
        attackers[index] = replace(attackers[index], passes=squad.ordered(ranges))
    return replace(puzzle, attackers=tuple(attackers))


def _defender(rng: Random, card: Defender, names: list[str]) -> Defender:
    reactions = list(card.reactions)
    if rng.random() < 0.25:
        card = replace(card, square=squad.defender_square(rng))
        if rng.random() < 0.5:
            return card
    if not reactions or (len(reactions) < _MOST_REACTIONS and rng.random() < 0.3):
        reactions.insert(rng.randint(0, len(reactions)), squad.reaction(rng, names, card.square))
        return replace(card, reactions=tuple(reactions))
    index = rng.randrange(len(reactions))
    old = reactions[index]
    reactions[index] = rng.choice(
        (
            replace(old, once=not old.once),
            replace(old, when=squad.when(rng, names)),
            replace(old, then=squad.then(rng, card.square)),
            squad.reaction(rng, names, card.square),
        )
    )
    return replace(card, reactions=tuple(reactions))
