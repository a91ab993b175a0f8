"""Small random changes to a puzzle."""

from dataclasses import replace
from random import Random

from puzzles.generator import _squad as squad
from puzzles.rules import MAX_DEFENDERS, Cut, Defender, Press, Puzzle, Reaction, Shift

_MOST_REACTIONS = 2


def change_defence(rng: Random, puzzle: Puzzle, row: int) -> Puzzle:
    """`row` is that of the back line."""
    defenders = list(puzzle.defenders)
    if len(defenders) < MAX_DEFENDERS and rng.random() < 0.05:
        square = squad.defender_square(rng, row)
        defenders.append(Defender(squad.DEFENDERS[len(defenders)], square))
    else:
        index = rng.randrange(len(defenders))
        names = [card.name for card in puzzle.attackers]
        defenders[index] = _defender(rng, defenders[index], names, row)
    return replace(puzzle, defenders=tuple(defenders))


def set_trap(rng: Random, puzzle: Puzzle) -> Puzzle:
    """Give a defender a reaction that fires once, and that can spoil a pass."""
    index = rng.randrange(len(puzzle.defenders))
    when = squad.when(rng, [card.name for card in puzzle.attackers])
    then = rng.choice((Cut(1), Cut(2), Shift("backward"), Press("receiver")))
    card = replace(puzzle.defenders[index], reactions=(Reaction(when, then, once=True),))
    return _with_defender(puzzle, index, card)


def block_lane(rng: Random, puzzle: Puzzle, lanes: list[str]) -> Puzzle:
    """Put a defender on one of these squares, with a reaction that may draw him off it."""
    index, square = rng.randrange(len(puzzle.defenders)), rng.choice(lanes)
    reaction = squad.reaction(rng, [card.name for card in puzzle.attackers], square)
    return _with_defender(puzzle, index, Defender(squad.DEFENDERS[index], square, (reaction,)))


def _with_defender(puzzle: Puzzle, index: int, card: Defender) -> Puzzle:
    others = puzzle.defenders
    return replace(puzzle, defenders=(*others[:index], card, *others[index + 1 :]))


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


def _defender(rng: Random, card: Defender, names: list[str], row: int) -> Defender:
    reactions = list(card.reactions)
    if rng.random() < 0.25:
        card = replace(card, square=squad.defender_square(rng, row))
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
