"""Reading and changing the words that hold sets of squares, positions and actions."""

from puzzles.solver._kernel import layout as at


def lowest(bits: int) -> int:
    return (bits & -bits).bit_length() - 1


def highest(bits: int) -> int:
    return bits.bit_length() - 1


def holder_of(attack: int) -> int:
    return attack >> at.HOLDER_SHIFT & 7


def ball_of(attack: int) -> int:
    return attack >> at.BALL_SHIFT


def spot_of(attack: int, player: int) -> int:
    return attack >> 8 * player & 255


def with_spot(attack: int, player: int, spot: int) -> int:
    return attack & ~(255 << 8 * player) | spot << 8 * player


def with_ball(attack: int, holder: int, ball: int) -> int:
    spots = attack & (1 << at.HOLDER_SHIFT) - 1
    return spots | holder << at.HOLDER_SHIFT | ball << at.BALL_SHIFT


def action_of(kind: int, player: int, detail: int) -> int:
    """The detail of a run is where it starts, and that of a shot is its target."""
    return kind | player << 3 | detail << 6


def parts_of(action: int) -> tuple[int, int, int]:
    return action & 7, action >> 3 & 7, action >> 6
