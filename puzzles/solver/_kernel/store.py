"""Records, lists and queues, the index of positions, and the stack of successors."""

from puzzles.solver._kernel import layout as at
from puzzles.solver._kernel.layout import Memory
from puzzles.solver._kernel.team import quick_bound

_MIX_ATTACK, _MIX_DEFENCE = 0x1E3779B97F4A7C15, 0x42B2AE3D27D4EB4F
_FIRST_INDEX_BITS = 9
# The most that one successor can come to, and what a step can take besides its successors.
_WORDS_EACH = at.POSITION_WORDS + at.NODE_WORDS + at.EDGE_WORDS + at.CELL_WORDS
_RESERVE = 16 * _WORDS_EACH


def allocate(m: Memory, words: int) -> int:
    """A record of zeros. `make_room` and `emit` have seen to it that there is room."""
    m[at.TOP] += words
    return m[at.TOP] - words


def push(m: Memory, head: int, item: int) -> None:
    cell = m[at.SPARE_CELLS]
    if cell:
        m[at.SPARE_CELLS] = m[cell + at.NEXT]
    else:
        cell = allocate(m, at.CELL_WORDS)
    m[cell + at.NEXT], m[cell + at.ITEM] = m[head], item
    m[head] = cell


def pop(m: Memory, head: int) -> int:
    cell = m[head]
    m[head] = m[cell + at.NEXT]
    m[cell + at.NEXT] = m[at.SPARE_CELLS]
    m[at.SPARE_CELLS] = cell
    return m[cell + at.ITEM]


def enqueue(m: Memory, queue: int, highest: int, total: int, item: int) -> None:
    """Queue an item under its total, and keep the register `highest` at the highest total."""
    if total >= at.MOST_MOVES:
        m[at.STATUS] = at.FULL
        return
    push(m, queue + total, item)
    if total > m[highest]:
        m[highest] = total


def _chain(m: Memory, attack: int, defence: int) -> int:
    bits = m[at.INDEX_BITS]
    mixed = attack * _MIX_ATTACK + (defence ^ defence >> 29) * _MIX_DEFENCE
    return m[at.INDEX] + (mixed >> 64 - bits & (1 << bits) - 1)


def find(m: Memory, attack: int, defence: int) -> int:
    """The record of a position. A new one starts with the quick bound."""
    chain = _chain(m, attack, defence)
    position = m[chain]
    while position:
        if m[position + at.ATTACK] == attack and m[position + at.DEFENCE] == defence:
            return position
        position = m[position + at.NEXT]
    position = allocate(m, at.POSITION_WORDS)
    m[position + at.ATTACK], m[position + at.DEFENCE] = attack, defence
    m[position + at.AT_LEAST] = quick_bound(m, attack)
    m[position + at.NEXT] = m[chain]
    m[chain] = position
    m[at.POSITIONS] += 1
    return position


def make_room(m: Memory) -> None:
    """Before each step: widen the index if it is crowded, and stop if the memory is used up."""
    bits, room = m[at.INDEX_BITS], m[at.CEILING] - m[at.TOP] - _RESERVE
    wider = max(bits + 2, _FIRST_INDEX_BITS)
    if room < 1 << _FIRST_INDEX_BITS:
        m[at.STATUS] = at.FULL
    elif (not bits or m[at.POSITIONS] >> bits) and room >= 1 << wider:
        old = m[at.INDEX]
        m[at.INDEX], m[at.INDEX_BITS] = allocate(m, 1 << wider), wider
        for head in range(old, old + (1 << bits) if bits else old):
            position = m[head]
            while position:
                following = m[position + at.NEXT]
                chain = _chain(m, m[position + at.ATTACK], m[position + at.DEFENCE])
                m[position + at.NEXT] = m[chain]
                m[chain] = position
                position = following


def successor(m: Memory, number: int) -> int:
    return m[at.END] - (number + 1) * at.SUCCESSOR_WORDS


def emit(m: Memory, attack: int, defence: int, free: int, runs: int, action: int) -> None:
    """Stack a successor: its position, the squares still free, and how it is reached."""
    number = m[at.SUCCESSORS]
    new = successor(m, number)
    m[at.CEILING] = min(m[at.CEILING], new)
    if m[at.TOP] + number * _WORDS_EACH + _RESERVE > m[at.CEILING]:
        m[at.STATUS] = at.FULL
        return
    m[at.SUCCESSORS] = number + 1
    m[new + at.NEW_ATTACK], m[new + at.NEW_DEFENCE] = attack, defence
    m[new + at.NEW_FREE], m[new + at.NEW_RUNS], m[new + at.NEW_ACTION] = free, runs, action
