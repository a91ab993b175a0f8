"""The transposition table: buckets of two entries, each a key and a packed word."""

from typing import NamedTuple

from games.engine._board import NO_MOVE
from games.engine._jit import inlined, prefetch, unsigned
from games.engine._score import UNKNOWN, delayed
from games.engine._state import State

LOWER, UPPER = 1, 2
EXACT = LOWER | UPPER
_OFFSET = 1 << 15


class Entry(NamedTuple):
    """What is known of a position. With a `bound` of 0, `score` and `depth` mean nothing."""

    move: int
    bound: int
    depth: int
    score: int
    estimate: int


@inlined
def announce(s: State, key: int) -> None:
    prefetch(s.table[unsigned(key & s.table_mask)])


@inlined
def probe(s: State, key: int, height: int) -> Entry:
    bucket = s.table[unsigned(key & s.table_mask)]
    if bucket[0] != key and bucket[2] != key:
        return Entry(NO_MOVE, 0, 0, 0, UNKNOWN)
    word = bucket[1] if bucket[0] == key else bucket[3]
    score, estimate = (word >> 20 & 0xFFFF) - _OFFSET, (word >> 36 & 0xFFFF) - _OFFSET
    return Entry(word & 0xFF, word >> 52 & 3, word >> 8 & 0xFFF, delayed(score, height), estimate)


@inlined
def record(s: State, key: int, height: int, entry: Entry) -> None:
    """The first place in a bucket keeps this search's deepest entry; the second takes the rest."""
    bucket, age = s.table[unsigned(key & s.table_mask)], s.age & 0xFF
    keeps = bucket[1] >> 54 == age and bucket[1] >> 8 & 0xFFF > entry.depth
    place = 2 if bucket[0] != key and (keeps or bucket[2] == key) else 0
    score = delayed(entry.score, -height) + _OFFSET
    word = entry.move | entry.depth << 8 | score << 20 | entry.estimate + _OFFSET << 36
    bucket[unsigned(place)] = key
    bucket[unsigned(place + 1)] = word | entry.bound << 52 | age << 54
