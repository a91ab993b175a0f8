"""How varied a set of puzzles is."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import asdict, dataclass

from puzzles import rules
from puzzles.catalogue import Entry
from puzzles.catalogue._likeness import fingerprints, route
from puzzles.catalogue._week import weekday_of


@dataclass(frozen=True)
class Spread:
    """Each figure counts puzzles. The bench and the shots are those of the stored par lines."""

    puzzles: int
    with_two_finishers: int
    with_a_bench: int
    near_copies: int
    last_rows: Counter[int]
    shots: Counter[str]
    ideas: Counter[str]
    pars: Counter[int]
    weekdays: Counter[int]


def spread(entries: Sequence[Entry]) -> Spread:
    lines = [(rules.to_data(entry.puzzle), asdict(entry.solution)) for entry in entries]
    prints = [fingerprints(*line) for line in lines]
    seen = Counter(each for both in prints for each in both)
    finishers = [sum("finisher" in card.badges for card in it.puzzle.attackers) for it in entries]
    benched = [len(it.puzzle.attackers) - 1 - len(it.solution.placement) for it in entries]
    starts = [rules.place(it.puzzle, it.solution.placement) for it in entries]
    return Spread(
        puzzles=len(entries),
        with_two_finishers=sum(count > 1 for count in finishers),
        with_a_bench=sum(map(bool, benched)),
        near_copies=sum(any(seen[each] > 1 for each in both) for both in prints),
        last_rows=Counter(start.offside_row or 0 for start in starts),
        shots=Counter(route(*line)[-1].split()[-1] for line in lines),
        ideas=Counter(idea for entry in entries for idea in entry.ideas),
        pars=Counter(entry.par for entry in entries),
        weekdays=Counter(weekday_of(entry.rating) for entry in entries),
    )
