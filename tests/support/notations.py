"""Games written in other people's formats, from the formats' definitions."""

import json
import string

from games.rules import Position, square_name

_BASE64 = string.ascii_uppercase + string.ascii_lowercase + string.digits + "+/"
_COMPASS = [(0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1), (-1, 0), (-1, 1)]


def wandering_game(dice, length):
    """The pawns mostly head for their goals, so they meet and jump."""
    position, moves = Position(), []
    while len(moves) < length and not position.is_over:
        steps = sorted(position.pawn_moves(), key=lambda it: it[1], reverse=not position.turn)
        roll = dice.random() if moves else 1
        moves.append(
            dice.choice(position.legal_moves() if roll < 0.3 else steps[: 1 + (roll < 0.5)])
        )
        position = position.play(moves[-1])
    return tuple(moves)


def numbered(moves):
    pairs = (" ".join(moves[ply : ply + 2]) for ply in range(0, len(moves), 2))
    return " ".join(f"{number}. {pair}" for number, pair in enumerate(pairs, 1))


def without_dots(moves):
    return numbered(moves).replace(".", "")


def with_slashes(moves):
    return " ".join("/".join(moves[ply : ply + 2]) for ply in range(0, len(moves), 2)) + " *"


def run_together(moves):
    return "".join(moves) + "\nRed wins"


def run_together_orientation_first(moves):
    return "".join(move[2:] + move[:2] for move in moves)


def first_on_e9(moves):
    return numbered([f"{it[0]}{(9 if it[2:] else 10) - int(it[1])}{it[2:]}" for it in moves])


def upper_left(moves):
    return numbered([f"{it[0]}{int(it[1]) + len(it[2:])}{it[2:]}" for it in moves])


def barricade(moves):
    history = ",".join(move[2:] + move[:2] for move in moves)
    return json.dumps({"shareCode": "a1b2", "clock": {"base": 3}, "historyCsv": history}, indent=1)


def qtp(moves):
    lines = ["clear_board"]
    for ply, move in enumerate(moves):
        words = ["black", "white"][ply % 2], f"{move[0]}{10 - int(move[1])}", move[2:]
        lines.append(f"{'playwall' if move[2:] else 'playmove'} {' '.join(words)}")
    return "\n".join(lines)


def qf_code(moves):
    position, bits = Position(), f"01{len(moves):010b}"
    for move in moves:
        if move[2:]:
            bits += f"1{int(move[2] == 'v')}{ord(move[0]) - 97 + 8 * (int(move[1]) - 1):06b}"
        else:
            here = square_name(position.pawns[position.turn])
            step = tuple((to > at) - (to < at) for at, to in zip(here, move, strict=True))
            bits += f"{_COMPASS.index(step):04b}"
        position = position.play(move)
    return "".join(
        _BASE64[int(bits[at : at + 6].ljust(6, "0"), 2)] for at in range(0, len(bits), 6)
    )


WRITERS = [
    numbered,
    without_dots,
    with_slashes,
    run_together,
    run_together_orientation_first,
    first_on_e9,
    upper_left,
    barricade,
    qtp,
    qf_code,
]
