"""Games between fallible players that stay close, because a one-sided game holds no tactic."""

import random
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from games.analysis.routes import is_wall
from games.engine.master import Master, SearchResult
from games.rules import Position, Side
from games.tactics._race import onward_steps

_MAX_PLIES = 110
# The end of a game is played so many times more, from a few turns before Orange's last wall.
_ENDINGS, _TURNS_BACK = 8, 4
_HASTY_SHARE = 0.8
_IN_THE_LEAD = 200
_SLIP_NODES, _IDLE_SLIPS = 150, 0.1
# A slip leaves a score of no less than this. Orange's may lose, since the tactics are Blue's.
_WORST_SLIP = {Side.BLUE: -400, Side.ORANGE: -900}


class Turn(NamedTuple):
    """Blue is to move, and `glance` is what its player's own short search found."""

    moves: tuple[str, ...]
    position: Position
    glance: SearchResult


@dataclass(frozen=True)
class _Player:
    """It searches so many nodes, and with the odds `thrift` it steps where a wall is better."""

    master: Master
    chance: random.Random
    nodes: int
    thrift: float

    def choose(self, position: Position, glance: SearchResult) -> str:
        chance = self.chance
        if is_wall(glance.move) and glance.score > -300 and chance.random() < self.thrift:
            return chance.choice(onward_steps(position) or [glance.move])
        if glance.score < _IN_THE_LEAD and chance.random() >= _IDLE_SLIPS:
            return glance.move
        lines = self.master.best_lines([], 3, start=position, nodes=_SLIP_NODES)
        slips = [line.move for line in lines[1:] if line.score > _WORST_SLIP[position.turn]]
        return chance.choice(slips or [lines[0].move])


def close_game(master: Master, chance: random.Random, *, go_on: bool) -> Iterator[Turn]:
    """Blue's turns in one game, and then in other endings of it.

    Once Orange has no walls, a game ends unless the pawns may meet, or it is to `go_on`.
    """
    players = [
        _Player(master, chance, chance.choice((20, 50, 150)), chance.choice((0, 0.1, 0.3)))
        for _ in Side
    ]
    armed = []
    for turn in _play(players, _opening(chance), go_on):
        yield turn
        if turn.position.walls_left[Side.ORANGE]:
            armed.append(turn)
    # While Orange has many walls, there is seldom a proof.
    if armed and (fork := armed[-_TURNS_BACK:][0]).position.walls_left[Side.ORANGE] <= 4:
        for _ in range(_ENDINGS):
            yield from _play(players, fork.moves, go_on)


def _opening(chance: random.Random) -> tuple[str, ...]:
    """Beginners often spend their walls early. Their pawns then meet with few walls in hand."""
    is_hasty = chance.random() < _HASTY_SHARE
    moves, position = [], Position()
    for _ in range(chance.randint(14, 22) if is_hasty else chance.randint(2, 8)):
        if position.walls_left[position.turn] > 1 and chance.random() < (0.8 if is_hasty else 0.35):
            options = position.legal_moves()
        else:
            options = (chance.random() < 0.8 and onward_steps(position)) or position.pawn_moves()
        if not (after := position.play(move := chance.choice(options))).is_over:
            moves.append(move)
            position = after
    return tuple(moves)


def _play(players: list[_Player], moves: tuple[str, ...], go_on: bool) -> Iterator[Turn]:
    position = Position.after(moves)
    while not position.is_over and len(moves) < _MAX_PLIES:
        if not position.walls_left[Side.ORANGE] and not _is_open(position, go_on):
            return
        player = players[position.turn]
        glance = player.master.appraise([], start=position, nodes=player.nodes)
        if position.turn is Side.BLUE:
            yield Turn(moves, position, glance)
        moves = (*moves, player.choose(position, glance))
        position = position.play(moves[-1])


def _is_open(position: Position, go_on: bool) -> bool:
    blue, orange = (position.shortest_route(side) for side in Side)
    walls = position.walls_left[Side.BLUE]
    may_meet = len(set(blue) & set(orange)) > 1 and (walls or abs(len(blue) - len(orange)) <= 2)
    return bool(may_meet or (go_on and walls))
