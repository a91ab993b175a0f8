"""What must hold of any position. Each check raises `PositionError`."""

from games.rules._maze import GOAL_ROWS, Maze
from games.rules._notation import square_name, wall_name
from games.rules._position_errors import PositionError, PositionReason
from games.rules._walls import WALLS, wall_names

WALLS_PER_SIDE = 10


def is_within(value: object, highest: int) -> bool:
    return isinstance(value, int) and 0 <= value <= highest


def check_pawns(pawns: tuple[int, int], turn: int) -> None:
    if len(pawns) != 2 or not all(is_within(square, 80) for square in pawns):
        raise PositionError(PositionReason.BAD_PAWNS, text=pawns)
    blue, orange = names = [square_name(square) for square in pawns]
    if blue == orange:
        raise PositionError(PositionReason.SAME_SQUARE, square=blue)
    is_home = [goal >> square & 1 for square, goal in zip(pawns, GOAL_ROWS, strict=True)]
    if all(is_home):
        raise PositionError(PositionReason.BOTH_HOME, blue=blue, orange=orange)
    if is_home[turn]:
        raise PositionError(PositionReason.WINNER_TO_MOVE, square=names[turn])


def check_walls(horizontal: int, vertical: int) -> None:
    for slots in (horizontal, vertical):
        if not is_within(slots, (1 << 64) - 1):
            shown = hex(slots) if isinstance(slots, int) else slots
            raise PositionError(PositionReason.BAD_WALL, text=shown)
    placed = (vertical, horizontal)
    for name in wall_names(horizontal, vertical):
        _, slot, is_flat, overlapping, _ = WALLS[name]
        if others := placed[is_flat] & overlapping & ~(1 << slot):
            other = wall_name(others.bit_length() - 1, is_flat)
            raise PositionError(PositionReason.OVERLAPS, wall=name, other=other)
        if placed[not is_flat] >> slot & 1:
            other = wall_name(slot, not is_flat)
            raise PositionError(PositionReason.CROSSES, wall=name, other=other)


def check_hands(hands: tuple[int, int], on_board: int) -> None:
    if len(hands) != 2 or not all(is_within(hand, WALLS_PER_SIDE) for hand in hands):
        raise PositionError(PositionReason.BAD_HANDS, text=" ".join(map(str, hands)))
    if (count := sum(hands) + on_board) > 2 * WALLS_PER_SIDE:
        raise PositionError(PositionReason.TOO_MANY_WALLS, count=count)


def check_routes(pawns: tuple[int, int], maze: Maze) -> None:
    reasons = (PositionReason.BLUE_SEALED, PositionReason.ORANGE_SEALED)
    for square, goal, reason in zip(pawns, GOAL_ROWS, reasons, strict=True):
        if not maze.connects(square, goal):
            raise PositionError(reason, square=square_name(square))
