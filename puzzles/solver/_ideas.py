"""The nine ideas: which of them an attempt has, and which a puzzle needs."""

from collections.abc import Iterator
from dataclasses import replace

from puzzles.rules import (
    DEFAULT_SHOT_RANGE,
    Action,
    Event,
    Outcome,
    Puzzle,
    Rejected,
    State,
    place,
    play,
    replay,
)
from puzzles.rules._pitch import heading, row_of, shot_lane
from puzzles.solver._budget import DEFAULT_BUDGET, Budget, Meter
from puzzles.solver._solve import Solution, Survey

IDEAS = ("trap", "decoy", "return", "step", "run", "header", "long-shot", "finisher", "bench")

# Each action of an attempt, with the state that it was played in.
_Moves = list[tuple[State, Outcome]]


def needed_ideas(puzzle: Puzzle, budget: Budget = DEFAULT_BUDGET) -> tuple[str, ...]:
    """The ideas that every attempt that scores at par has. None is needed if there is no goal."""
    shared: set[str] | None = None
    scorers = set()
    for attempt in Survey(puzzle, Meter(budget)).attempts():
        found = ideas_of(puzzle, attempt)
        shared = set(found) if shared is None else shared & set(found)
        scorers.add(found.get("finisher"))
        if not shared:
            break
    if shared and len(scorers) > 1:
        shared.discard("finisher")
    return tuple(idea for idea in IDEAS if idea in (shared or ()))


def ideas_of(puzzle: Puzzle, attempt: Solution) -> dict[str, str]:
    """The ideas of one attempt that scores, each with the name of the player whom it turns on."""
    outcomes = replay(puzzle, attempt.placement, attempt.actions).outcomes
    states = [place(puzzle, attempt.placement), *(outcome.state for outcome in outcomes)]
    moves = list(zip(states, outcomes, strict=False))
    shot, scorer = outcomes[-1].events[-1], puzzle.attackers[states[-1].holder]
    own = [outcome.events[-1] for outcome in outcomes]
    has_choice = sum("finisher" in card.badges for card in puzzle.attackers) > 1
    players = {
        "trap": _spent_traps(puzzle, moves),
        "decoy": _decoyed(puzzle, moves),
        "return": _returned_to(moves),
        "step": (event.player for event in own if event.kind == "step"),
        "run": (event.player for event in own if event.kind == "run"),
        "header": iter([scorer.name] * ("header" in scorer.badges)),
        "long-shot": iter([scorer.name] * (row_of(shot.start) > DEFAULT_SHOT_RANGE)),
        "finisher": iter([scorer.name] * has_choice),
        "bench": (it.name for it in puzzle.attackers[1:] if it.name not in attempt.placement),
    }
    return {idea: name for idea, names in players.items() if (name := next(names, None))}


def _is_pass(outcome: Outcome) -> bool:
    return outcome.action.kind in ("pass", "high")


def _spent_traps(puzzle: Puzzle, moves: _Moves) -> Iterator[str]:
    """Defenders with a Used reaction that would have lost a later pass.

    That pass is tried with the reaction still there: against the defence as it stands, and then
    against the defence as it stood just before the reaction was spent.
    """
    passes = [(state, outcome) for state, outcome in moves if _is_pass(outcome)]
    for state, outcome in passes:
        for used in sorted(state.used):
            if _foils(puzzle, state, outcome.action, used):
                yield puzzle.defenders[used[0]].name
    for index, (before, spending) in enumerate(passes):
        for used in sorted(spending.state.used - before.used):
            for state, outcome in passes[index + 1 :]:
                early = replace(state, defenders=before.defenders, used=before.used)
                if _foils(puzzle, early, outcome.action, used):
                    yield puzzle.defenders[used[0]].name


def _foils(puzzle: Puzzle, state: State, action: Action, reaction: tuple[int, int]) -> bool:
    """Whether the pass is lost if the reaction is still there, and arrives if it is Used."""
    if not set(state.defenders).isdisjoint(state.attackers):
        return False
    live, spent = (
        replace(state, used=it) for it in (state.used - {reaction}, state.used | {reaction})
    )
    return _fails(puzzle, live, action) and not _fails(puzzle, spent, action)


def _decoyed(puzzle: Puzzle, moves: _Moves) -> Iterator[str]:
    """Defenders whom a pass drew off a square from which they would have stopped a later ball."""
    names = [card.name for card in puzzle.defenders]
    left: dict[str, int] = {}
    for state, outcome in moves:
        *reactions, ball = outcome.events
        for square in _lane(ball):
            if square in left and square not in state.defenders:
                defenders = list(state.defenders)
                defenders[left[square]] = square
                if _fails(puzzle, replace(state, defenders=tuple(defenders)), outcome.action):
                    yield names[left[square]]
        left |= {it.start: names.index(it.player) for it in reactions if it.start != it.end}


def _lane(ball: Event) -> tuple[str, ...]:
    """Where a ground pass or a shot can be stopped."""
    if ball.kind == "shoot":
        return shot_lane(ball.start, ball.end) or ()
    way = heading(ball.start, ball.end) if ball.kind == "pass" else None
    return way[1] if way else ()


def _fails(puzzle: Puzzle, state: State, action: Action) -> bool:
    try:
        return bool(play(puzzle, state, action).loss)
    except Rejected:
        return True


def _returned_to(moves: _Moves) -> Iterator[str]:
    holders = set()
    for state, outcome in moves:
        holders.add(state.holder)
        if _is_pass(outcome) and outcome.state.holder in holders:
            yield outcome.action.player
