"""What Python calls: each entry point works on the game in `s.line[: s.game_length]`."""

from games.engine._board import NO_MOVE, PAWN, Board, is_lost, play, unpacked, with_rival_walls
from games.engine._endgame import best_race_move, solve_race
from games.engine._jit import clock_ns, compiled, entry_point, variable
from games.engine._losing import HOPELESS, TRAP_DEPTHS, best_trap, onward_step
from games.engine._movegen import count_moves, list_moves, pawn_moves
from games.engine._pace import needed_share
from games.engine._score import INFINITE, PROVEN, WIN, delayed, is_proven
from games.engine._search import OUT_OF_NODES, OUT_OF_TIME, PLY, search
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
def _share_used(s: State) -> float:
    used: float = max(s.nodes / s.node_budget, 1 - (s.deadline - clock_ns()) / s.time_budget)
    return used


@compiled
def _deepen(s: State, board: Board) -> None:
    forced, score = count_moves(board) == 1, s.best_score
    changes, recent_score, most_nodes = 0.0, 0, s.node_limit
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
            s.node_limit = most_nodes = min(most_nodes, s.nodes + _POLISH_NODES)
        changes = 0.6 * changes + (s.best_move != move_before and depth > 1)
        recent_score = (2 * recent_score + score) // 3 if depth > 1 else score
        if s.paced:
            room = needed_share(s, changes, recent_score - score) / _share_used(s)
            if room < 1:
                return
            # A pass that comes near a proof prunes nothing, and could take all the time there is.
            s.node_limit = int(min(float(most_nodes), s.nodes * room * s.pace_overrun / 100))


@compiled
def _rekey(s: State, change: int) -> None:
    for ply in range(s.game_length + 1):
        s.keys[ply] ^= change


@compiled
def _search_imagined(s: State, board: Board, walls: int) -> bool:
    """Search as if the rival had this many walls. False if the caller's limit cuts that short."""
    imagined = with_rival_walls(board, walls)
    s.node_limit, s.best_score = min(s.node_budget, s.nodes + s.gamble_nodes), 0
    s.stopped &= ~OUT_OF_NODES
    # With the game's keys changed to match, a return to an earlier position is still seen.
    _rekey(s, board.key ^ imagined.key)
    _deepen(s, imagined)
    _rekey(s, board.key ^ imagined.key)
    is_whole: bool = not s.stopped & ~OUT_OF_NODES and s.nodes < s.node_budget
    return is_whole


@compiled
def _gamble(s: State, board: Board) -> int:
    """The move that does best if the rival leaves some walls unused, or NO_MOVE if none would do.

    Far behind, every move loses to best play, and the search prefers whatever puts the loss out of
    sight: it shuffles, and throws walls away. So this finds the most walls that the rival could
    have for the game to be open, and plays that game, in which moves have a purpose.
    """
    # Only a paced search has some of its limit left over.
    if not s.paced or s.best_score > s.gamble_below:
        return NO_MOVE
    move, score, depth = s.best_move, s.best_score, s.depth
    chosen: int = variable(NO_MOVE)
    fewest, most = 0, board.rival.walls - 1
    s.paced = 0
    while fewest <= most and _share_used(s) < 1:
        walls = (fewest + most) // 2
        if not _search_imagined(s, board, walls):
            break
        is_open = s.best_score >= s.gamble_score
        if is_open or (walls == 0 and s.best_score > HOPELESS):
            chosen = s.best_move
        fewest, most = (walls + 1, most) if is_open else (fewest, walls - 1)
    s.best_move, s.best_score, s.depth, s.paced = move, score, depth, 1
    return chosen


@compiled
def _play_on(s: State, board: Board) -> None:
    """In a lost game, change the move to one that a person would respect. The score stays."""
    proven = s.best_score <= -PROVEN
    # To hold out may still bring the draw by length.
    if s.plies_left < (WIN + s.best_score if proven else MAX_HEIGHT):
        return
    if board.me.walls == 0:
        if s.best_score <= HOPELESS:
            s.best_move = onward_step(board, s.best_move)
        return
    move = _gamble(s, board)
    if move != NO_MOVE:
        s.best_move = move
    elif proven and _share_used(s) < 1:
        s.node_limit = min(s.node_budget, s.nodes + _POLISH_NODES)
        s.stopped &= ~OUT_OF_NODES
        for depth in TRAP_DEPTHS:
            move = best_trap(s, board, depth)
            if move == NO_MOVE:
                return
            s.best_move = move


@compiled
def _best_step(s: State, board: Board, is_race: bool) -> None:
    """Choose among the pawn moves that the race table scores, or else among those that win."""
    steps = pawn_moves(board.maze, board.me.square, board.rival.square)
    while steps:
        move, steps = steps & 0xFF, steps >> 8
        after = play(board, move)
        if s.excluded[move] or not (is_race or is_lost(after)):
            continue
        score = -WIN if is_lost(after) else s.race[after.side, after.me.square, move - PAWN]
        score = delayed(-score, variable(1))
        if s.best_move == NO_MOVE or score > s.best_score:
            s.best_move, s.best_score, s.depth = move, score, 1


@compiled
def _follow_line(s: State, board: Board, is_race: bool) -> None:
    move, length = s.best_move, MAX_HEIGHT if is_race and s.best_score else max(s.depth, 1)
    while move != NO_MOVE and s.pv_length < length:
        s.pv[s.pv_length] = move
        s.pv_length += 1
        board = play(board, move)
        if is_lost(board):
            return
        if is_race:
            move = best_race_move(s, board.side, board.me.square, board.rival.square)[0]
        else:
            move = probe(s, board.key, s.pv_length).move


@entry_point
def think(s: State, nodes: int, nanoseconds: int) -> None:
    """Leave a move in `s.best_move`, with its score, depth and line. The game must not be over."""
    s.node_limit, s.deadline = nodes, clock_ns() + nanoseconds
    s.node_budget, s.time_budget = nodes, max(nanoseconds, 1)
    s.nodes = s.depth = s.pv_length = s.best_score = 0
    s.stopped &= ~(OUT_OF_NODES | OUT_OF_TIME)
    s.age, s.best_move = s.age + 1, NO_MOVE
    for move in range(len(s.effort)):
        s.effort[move] = 0
    board = replay(s)
    is_race = board.me.walls + board.rival.walls == 0
    if is_race:
        solve_race(s, board.maze)
    _best_step(s, board, is_race)
    if s.best_move == NO_MOVE:
        _deepen(s, board)
    if s.sporting and s.best_score <= max(HOPELESS, s.gamble_below):
        _play_on(s, board)
    _follow_line(s, board, is_race)
    if is_race:
        s.depth = s.pv_length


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
