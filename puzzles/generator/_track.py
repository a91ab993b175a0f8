"""A line reduced to what the defence can spoil, so that a defence is tried against it quickly."""

from puzzles.rules import Puzzle, State, place, replay
from puzzles.rules._pitch import heading, shot_lane
from puzzles.rules._reactions import Pass, react
from puzzles.solver import Solution


class Track:
    """Made from a line that scores. It holds for any defence, while the attack stays the same."""

    def __init__(self, puzzle: Puzzle, line: Solution) -> None:
        self.line = line
        self._starts = place(puzzle, line.placement).attackers
        # For each action: the attackers, the pass if it is one, and the squares that must be clear.
        self._moves: list[tuple[tuple[str | None, ...], Pass | None, tuple[str, ...]]] = []
        for outcome in replay(puzzle, line.placement, line.actions).outcomes:
            event, played = outcome.events[-1], None
            if event.kind == "shoot":
                clear = shot_lane(event.start, event.end) or ()
            else:
                _, lane = heading(event.start, event.end) or ("", ())
                clear = {"pass": lane, "high": ()}.get(event.kind, (*lane, event.end))
            if event.kind in ("pass", "high"):
                receiver, high = outcome.action.player, event.kind == "high"
                played = Pass(event.player, receiver, event.start, event.end, lane, high)
            self._moves.append((outcome.state.attackers, played, clear))

    @property
    def squares(self) -> set[str | None]:
        """Where nobody else may stand."""
        return {*self._starts, *(square for _, _, clear in self._moves for square in clear)}

    @property
    def later_lanes(self) -> list[str]:
        """Where a defender would be in the way of an action after the first."""
        return [square for _, _, clear in self._moves[1:] for square in clear]

    def beats(self, puzzle: Puzzle) -> bool:
        state = State(self._starts, tuple([card.square for card in puzzle.defenders]))
        if not set(state.defenders).isdisjoint(self._starts):
            return False
        for attackers, played, clear in self._moves:
            if played:
                if state.is_offside(played.end):
                    return False
                before = state.defenders
                state, _ = react(puzzle, State(attackers, before, state.used), played)
                if state.defenders != before and state.is_offside(played.end):
                    return False
            if not set(state.defenders).isdisjoint(clear):
                return False
        return True
