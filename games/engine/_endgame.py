"""Results that need no search: a winning step, a runaway, and races with no walls left."""

from games.engine._board import NO_MOVE, PAWN, Board, Player, is_lost
from games.engine._jit import compiled, inlined
from games.engine._maze import Maze, either, goal_row, meet, neighbours, only, without
from games.engine._movegen import pawn_moves
from games.engine._score import UNKNOWN, WIN, delayed
from games.engine._state import State


@compiled
def winning_step(board: Board) -> int:
    moves = pawn_moves(board.maze, board.me.square, board.rival.square)
    while moves:
        if meet(only((moves & 0xFF) - PAWN), goal_row(board.side)):
            return moves & 0xFF
        moves >>= 8
    return NO_MOVE


@compiled
def _runs_clear(maze: Maze, runner: Player, side: int, chaser: int, chaser_starts: bool) -> bool:
    """Whether some shortest route stays out of the other pawn's reach, whatever that pawn does.

    Then the pawns never touch, so neither can block or jump, and distances alone decide.
    """
    front, reach = only(runner.square), only(chaser)
    reach = either(reach, neighbours(maze, reach))
    if chaser_starts:
        if meet(front, reach):
            return False
        reach = either(reach, neighbours(maze, reach))
    for _ in range(runner.route.distance):
        front = without(neighbours(maze, front), reach)
        if not meet(front, runner.route.corridor):
            return False
        reach = either(reach, neighbours(maze, reach))
    return meet(front, goal_row(side))


@inlined
def verdict(board: Board) -> int:
    """A proven score, or UNKNOWN."""
    me, rival = board.me, board.rival
    if is_lost(board):
        return -WIN
    if me.route.distance <= 2 and winning_step(board) != NO_MOVE:
        return WIN - 1
    ahead = me.route.distance <= rival.route.distance
    runner, chaser = (me, rival) if ahead else (rival, me)
    side = board.side if ahead else 1 - board.side
    if chaser.walls == 0 and _runs_clear(board.maze, runner, side, chaser.square, not ahead):
        return WIN + 1 - 2 * me.route.distance if ahead else 2 * rival.route.distance - WIN
    return UNKNOWN


@compiled
def best_race_move(s: State, side: int, square: int, other: int) -> tuple[int, int]:
    """The move and the score that `s.race` gives. A score of 0 is a draw."""
    moves, best, best_move = s.race_moves[square, other], -UNKNOWN, NO_MOVE
    while moves:
        score = delayed(-s.race[1 - side, other, (moves & 0xFF) - PAWN], 1)
        if score > best:
            best, best_move = score, moves & 0xFF
        moves >>= 8
    return best_move, best


@compiled
def solve_race(s: State, maze: Maze) -> None:
    """Fill `s.race[side, mover, other]` with the exact score of every position in this maze."""
    stale = False
    for index, word in enumerate(maze.up + maze.right):
        stale |= s.race_maze[index] != word
        s.race_maze[index] = word
    if not stale:
        return
    for square in range(81):
        for other in range(81):
            s.race_moves[square, other] = pawn_moves(maze, square, other)
            s.race[0, square, other] = -WIN if other < 9 else 0
            s.race[1, square, other] = -WIN if other >= 72 else 0
    # Each pass settles the positions that are one ply further from the end.
    plies, settled = 0, True
    while settled:
        plies, settled = plies + 1, False
        for side in range(2):
            for square in range(9 * side, 72 + 9 * side):
                for other in range(81):
                    if s.race[side, square, other] == 0 and square != other:
                        score = best_race_move(s, side, square, other)[1]
                        if abs(score) == WIN - plies:
                            s.race[side, square, other], settled = score, True
