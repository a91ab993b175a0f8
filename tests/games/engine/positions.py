"""Seeded games to test on."""

import random
from dataclasses import replace

from games.rules import Position, Side

MIDDLEGAME = ["e2", "e8", "e3", "e7", "e4", "e6", "e3h", "e6h"]


def random_game(seed, wall_rate=0.5, plies=80):
    """Yield each unfinished (moves, position) of a game whose pawns tend towards their goals."""
    chance, position, moves = random.Random(seed), Position(), []
    while not position.is_over and len(moves) < plies:
        yield list(moves), position
        walls = [move for move in position.legal_moves() if len(move) == 3]
        steps = position.pawn_moves()
        if walls and chance.random() < wall_rate:
            move = chance.choice(walls)
        elif chance.random() < 0.7:
            move = (min if position.turn else max)(steps, key=lambda step: step[1])
        else:
            move = chance.choice(steps)
        moves.append(move)
        position = position.play(move)


def shuffled_to(ply, ending):
    """A game of `ply` plies: both pawns step aside and back until it is time for the ending."""
    return ["d1", "d9", "e1", "e9"] * ((ply - len(ending)) // 4) + ending


def any_position(seed):
    """An unfinished position with its pawns anywhere, any side to move and up to 20 walls."""
    chance = random.Random(seed)
    blue = chance.randrange(72)
    orange = chance.choice([square for square in range(9, 81) if square != blue])
    position = Position((blue, orange))
    count = chance.choice([0, 3, 8, 14, 18, 20])
    for _ in range(count):
        position = position.play(chance.choice([m for m in position.legal_moves() if len(m) == 3]))
    first = chance.randint(0, min(10, 20 - count))
    hands = chance.sample([first, chance.randint(0, min(10, 20 - count - first))], 2)
    return replace(position, walls_left=tuple(hands), ply=0, first=chance.choice(list(Side)))
