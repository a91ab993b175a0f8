"""What Python calls: each entry point works on the game in `s.line[: s.game_length]`."""

from games.engine._board import NO_MOVE, Board, is_lost, play, unpacked
from games.engine._endgame import best_race_move, solve_race, winning_step
from games.engine._jit import clock_ns, compiled, entry_point, variable
from games.engine._movegen import count_moves, list_moves
from games.engine._score import INFINITE, PROVEN, WIN, is_proven
from games.engine._search import PLY, search
from games.engine._state import MAX_HEIGHT, State
from games.engine._table import probe

# After a proof, this much more work may go into finding a quicker win or a longer defence.
_POLISH_NODES = 30_000


@compiled
def replay(s: State) -> Board:
    board = unpacked(s.start)
    for ply in range(s.game_length):
        s.keys[ply] = board.key
        board = play(board, s.line[ply])
    s.keys[s.game_length] = board.key
    return board


@compiled
def _search_window(s: State, board: Board, depth: int, guess: int) -> int:
    """Search in a narrow window round the last score, and widen it until the score fits."""
    margin = s.aspiration
    alpha, beta = guess - margin, guess + margin
    if depth < 4 or is_proven(guess):
        alpha, beta = variable(-INFINITE), variable(INFINITE)
    while True:
        score = search(s, board, depth * PLY, alpha, beta, variable(0))
        if s.stopped or alpha < score < beta:
            return score
        margin *= 2
        if is_proven(score) or margin > 1000:
            alpha, beta = variable(-INFINITE), variable(INFINITE)
        elif score <= alpha:
            alpha = score - margin
        else:
            beta = score + margin


@compiled
def _deepen(s: State, board: Board) -> None:
    forced, score = count_moves(board) == 1, s.best_score
    for depth in range(1, s.depth_limit + 1):
        move_before, score_before = s.best_move, s.best_score
        score = _search_window(s, board, depth, score)
        if s.stopped:
            # An unfinished pass proves no loss, and must not trade a proven win for a hope.
            lost, unwon = s.best_score <= -PROVEN, score_before > max(s.best_score, PROVEN)
            if (lost or unwon) and depth > 1:
                s.best_move, s.best_score = move_before, score_before
            elif lost:
                s.best_score = 0
            return
        if score_before > max(score, PROVEN):
            s.best_move, s.best_score, score = move_before, score_before, score_before
        s.depth = depth
        if forced or depth >= WIN - abs(score):
            return
        if is_proven(score):
            s.node_limit = min(s.node_limit, s.nodes + _POLISH_NODES)


@compiled
def _follow_table(s: State, board: Board) -> None:
    move = s.best_move
    while move != NO_MOVE and s.pv_length < max(s.depth, 1):
        s.pv[s.pv_length] = move
        s.pv_length += 1
        board = play(board, move)
        move = NO_MOVE if is_lost(board) else probe(s, board.key, s.pv_length).move


@compiled
def _play_race(s: State, board: Board) -> None:
    solve_race(s, board.maze)
    s.best_move, s.best_score = best_race_move(s, board.side, board.me.square, board.rival.square)
    while s.pv_length < (MAX_HEIGHT if s.best_score else 1) and not is_lost(board):
        move = best_race_move(s, board.side, board.me.square, board.rival.square)[0]
        s.pv[s.pv_length] = move
        s.pv_length += 1
        board = play(board, move)
    s.depth = s.pv_length


@entry_point
def think(s: State, nodes: int, nanoseconds: int) -> None:
    """Leave a move in `s.best_move`, with its score, depth and line. The game must not be over."""
    s.node_limit, s.deadline = nodes, clock_ns() + nanoseconds
    s.nodes = s.depth = s.pv_length = s.best_score = 0
    s.age += 1
    board = replay(s)
    s.best_move = winning_step(board)
    if s.best_move != NO_MOVE:
        s.best_score, s.depth = WIN - 1, 1
    elif board.me.walls + board.rival.walls == 0:
        _play_race(s, board)
        return
    else:
        _deepen(s, board)
    _follow_table(s, board)


@entry_point
def legal_moves(s: State) -> int:
    """Write the legal moves into `s.tried[0]`, and return their number."""
    return list_moves(replay(s), s.tried[0]) if s.plies_left else 0


@compiled
def _count_lines(s: State, board: Board, depth: int) -> int:
    if depth == 1:
        return count_moves(board)
    total, moves = 0, s.tried[depth]
    for index in range(list_moves(board, moves)):
        if s.stopped:
            break
        total += _count_lines(s, play(board, moves[index] + 0), depth - 1)
    return total


@entry_point
def perft(s: State, depth: int) -> int:
    if depth > s.plies_left:
        return 0
    return _count_lines(s, replay(s), depth) if depth else 1
