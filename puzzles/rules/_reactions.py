"""How the defenders answer a pass."""

from dataclasses import dataclass
from itertools import takewhile

from puzzles.rules._model import Cut, Move, Press, Puzzle, Shift, Then, When
from puzzles.rules._pitch import distance, ray, toward
from puzzles.rules._state import Event, State, is_empty


@dataclass(frozen=True, slots=True)
class Pass:
    passer: str
    receiver: str
    start: str
    end: str
    lane: tuple[str, ...]
    high: bool


def react(puzzle: Puzzle, state: State, played: Pass) -> tuple[State, list[Event]]:
    """Let each defender, in card order, fire the first reaction that is live and holds."""
    events = []
    for index, defender in enumerate(puzzle.defenders):
        for number, reaction in enumerate(defender.reactions):
            if (index, number) in state.used or not _holds(reaction.when, played):
                continue
            start = state.defenders[index]
            end = _destination(puzzle, state, start, reaction.then, played)
            # Not `dataclasses.replace`, which is slow: the generator spends its time here.
            state = State(
                state.attackers,
                (*state.defenders[:index], end, *state.defenders[index + 1 :]),
                state.used | {(index, number)} if reaction.once else state.used,
                state.holder,
                state.high,
                state.stepped,
                state.moves,
            )
            events.append(Event("reaction", defender.name, start, end, number))
            break
    return state, events


def _holds(when: When, played: Pass) -> bool:
    return (
        when.passer in (None, played.passer)
        and when.receiver in (None, played.receiver)
        and (when.from_area is None or played.start in when.from_area.squares)
        and (when.to_area is None or played.end in when.to_area.squares)
        and when.ball in (None, "high" if played.high else "ground")
    )


def _destination(puzzle: Puzzle, state: State, start: str, then: Then, played: Pass) -> str:
    def empty(square: str) -> bool:
        return is_empty(puzzle, state, square)

    match then:
        case Move(square):
            choices = [square]
        case Shift(direction, squares):
            choices = list(takewhile(empty, ray(start, direction)[:squares]))[-1:]
        case Press(whom):
            choices = [toward(start, played.start if whom == "passer" else played.end)]
        case Cut(reach):
            lane = () if start in played.lane else played.lane
            choices = [square for square in lane if distance(start, square) <= reach]
    return next(filter(empty, choices), start)
