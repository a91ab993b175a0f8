"""Runs the kernel within a budget, and reads the shortest lines out of its memory."""

import mmap
import sys
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from typing import NamedTuple

import psutil

from puzzles.rules import TARGETS
from puzzles.solver._bits import Squares
from puzzles.solver._board import Board
from puzzles.solver._budget import BudgetExceeded, Meter
from puzzles.solver._engine import ENGINE
from puzzles.solver._kernel import layout as at
from puzzles.solver._kernel.exact import begin
from puzzles.solver._kernel.layout import NEVER, Memory
from puzzles.solver._kernel.words import parts_of, spot_of
from puzzles.solver._tables import root_words, write_board

_KINDS = ("pass", "high", "step", "run", "shoot")
_WORD_BYTES = 8
_END_BYTES = 1 << 21
_MACHINE_BYTES = psutil.virtual_memory().total


class Edge(NamedTuple):
    """An action that leaves `parent`. A runner starts on `origin`; a shot aims at `target`."""

    parent: "Node"
    kind: str
    player: int
    origin: int
    target: str


@dataclass(eq=False, slots=True)
class Node:
    """Stands for every real state with the unplaced attackers benched or on `free` squares."""

    attackers: Squares
    free: int
    moves: int
    edges: list[Edge] = field(default_factory=list)


def find_goals(board: Board, meter: Meter, limit: int = NEVER, *, every_line: bool) -> list[Node]:
    """The ends of the shortest lines; none if no goal is possible within `limit` moves.

    With `every_line`, each node has all the optimal ways to it. Without, one goal is enough.
    """
    with _reserve(meter.usable_bytes) as block, memoryview(block).cast("q") as m:
        m[at.TOP], m[at.CEILING], m[at.END] = at.RECORDS, len(m), len(m)
        m[at.LIMIT], m[at.EVERY_LINE] = limit, every_line
        write_board(m, board)
        begin(m, *root_words(board))
        while m[at.STATUS] == at.SEARCHING:
            meter.tick(ENGINE.advance(m, meter.positions_left + 1))
        if m[at.STATUS] == at.FULL:
            raise BudgetExceeded("memory")
        return _read_goals(m, meter)


def _reserve(wanted_bytes: float) -> mmap.mmap:
    """Zeros, of which the system supplies each page only when it is first touched."""
    words = max(int(min(wanted_bytes, _MACHINE_BYTES * 3 // 4)) // _WORD_BYTES, at.RECORDS)
    block = mmap.mmap(-1, words * _WORD_BYTES, access=mmap.ACCESS_COPY)
    # Large pages speed a long search up. A short one touches only the two ends.
    if sys.platform == "linux" and len(block) > 4 * _END_BYTES:
        with suppress(OSError):
            block.madvise(mmap.MADV_HUGEPAGE, _END_BYTES, len(block) - 2 * _END_BYTES)
    return block


def _linked(m: Memory, head: int) -> Iterator[int]:
    """The records of a list, oldest first."""
    records = []
    while head := m[head + at.NEXT]:
        records.append(head)
    return reversed(records)


def _read_goals(m: Memory, meter: Meter) -> list[Node]:
    nodes: dict[int, Node] = {}
    unread: list[int] = []

    def node_at(record: int) -> Node:
        if record not in nodes:
            attack = m[m[record + at.POSITION] + at.ATTACK]
            spots = tuple(spot_of(attack, player) for player in range(m[at.ATTACKERS]))
            nodes[record] = Node(spots, m[record + at.FREE], m[record + at.MOVES])
            unread.append(record)
        return nodes[record]

    goals = [node_at(m[cell + at.ITEM]) for cell in _linked(m, at.GOALS)]
    while unread:
        meter.tick()
        record = unread.pop()
        for edge in _linked(m, record + at.EDGES):
            kind, player, detail = parts_of(m[edge + at.ACTION])
            target = list(TARGETS)[detail] if kind == at.SHOT else ""
            parent = node_at(m[edge + at.PARENT])
            nodes[record].edges.append(Edge(parent, _KINDS[kind], player, detail, target))
    return goals
