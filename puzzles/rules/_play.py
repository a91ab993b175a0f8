"""Judging one action, and a whole attempt."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from puzzles.rules._errors import BadPlacement, Notice, Rejected
from puzzles.rules._model import Puzzle
from puzzles.rules._notices import notice
from puzzles.rules._pitch import heading, neighbours, row_of, shot_lane
from puzzles.rules._placement import place
from puzzles.rules._reactions import Pass, react
from puzzles.rules._state import Action, Event, Outcome, State, Status, is_empty, parse_action


def play(puzzle: Puzzle, state: State, text: object) -> Outcome:
    """Judge an action, given as text or as an `Action`. Raises `Rejected`."""
    if state.status is not Status.PLAYING:
        raise Rejected(notice("over"))
    action = text if isinstance(text, Action) else parse_action(puzzle, text)
    if state.stepped and action.kind != "pass":
        raise Rejected(notice("must_pass", state.ball, name=puzzle.attackers[state.holder].name))
    return _JUDGES[action.kind](puzzle, state, action)


def _moved(state: State, attackers: tuple[str | None, ...], holder: int, kind: str) -> State:
    """The state after any accepted action: one move more, and the ball as that action left it."""
    high, stepped = kind == "high", kind == "step"
    return State(attackers, state.defenders, state.used, holder, high, stepped, state.moves + 1)


def _fielded(puzzle: Puzzle, state: State, name: str) -> tuple[int, str]:
    index = puzzle.attacker_index(name)
    if index is None:
        raise Rejected(notice("unknown_player", name=name))
    square = state.attackers[index]
    if square is None:
        raise Rejected(notice("benched", name=name))
    return index, square


def _reject_teammates(puzzle: Puzzle, state: State, lane: Iterable[str], code: str) -> None:
    for square in lane:
        if square in state.attackers:
            name = puzzle.attackers[state.attackers.index(square)].name
            raise Rejected(notice(code, square, name=name))


def _stopped(puzzle: Puzzle, state: State, lane: Iterable[str], code: str) -> Notice | None:
    """The first opponent in the ball's way."""
    for square in lane:
        if square == puzzle.goalkeeper.square:
            return notice(f"keeper_{code}", square)
        if square in state.defenders:
            return notice(code, square, name=puzzle.defenders[state.defenders.index(square)].name)
    return None


def _pass_lane(puzzle: Puzzle, state: State, receiver: str, end: str) -> tuple[str, ...]:
    card = puzzle.attackers[state.holder]
    if end == state.ball:
        raise Rejected(notice("has_ball", end, name=card.name))
    if not card.passes:
        raise Rejected(notice("no_pass", state.ball, name=card.name))
    direction, lane = heading(state.ball, end) or ("", ())
    reach = dict(card.passes).get(direction)
    if reach is None:
        raise Rejected(notice("pass_direction", end, name=card.name, receiver=receiver))
    if (far := len(lane) + 1) > reach:
        raise Rejected(
            notice("pass_range", end, name=card.name, receiver=receiver, distance=far, range=reach)
        )
    return lane


def _accepted_pass(puzzle: Puzzle, state: State, action: Action) -> tuple[int, Pass]:
    index, end = _fielded(puzzle, state, action.player)
    passer, receiver = puzzle.attackers[state.holder], puzzle.attackers[index]
    lane = _pass_lane(puzzle, state, receiver.name, end)
    if action.kind == "pass":
        _reject_teammates(puzzle, state, lane, "teammate_in_lane")
    elif "high_pass" not in passer.badges:
        raise Rejected(notice("no_high_pass", state.ball, name=passer.name))
    elif "high_receive" not in receiver.badges:
        raise Rejected(notice("no_high_receive", end, name=receiver.name))
    if state.is_offside(end):
        raise Rejected(notice("offside", end, name=receiver.name, row=state.offside_row or 0))
    return index, Pass(passer.name, receiver.name, state.ball, end, lane, action.kind == "high")


def _pass(puzzle: Puzzle, state: State, action: Action) -> Outcome:
    receiver, played = _accepted_pass(puzzle, state, action)
    state, events = react(puzzle, state, played)
    loss: Notice | None
    if state.is_offside(played.end):
        status, loss = Status.OFFSIDE_TRAP, notice("offside_trap", played.end, name=played.receiver)
    else:
        status = Status.INTERCEPTED
        loss = None if played.high else _stopped(puzzle, state, played.lane, "intercepted")
    events.append(Event(action.kind, played.passer, played.start, _end(loss, played.end)))
    if loss:
        after = replace(_moved(state, state.attackers, state.holder, "pass"), status=status)
    else:
        after = _moved(state, state.attackers, receiver, action.kind)
    return Outcome(action, after, tuple(events), loss)


def _end(loss: Notice | None, intended: str) -> str:
    return loss.square if loss and loss.square else intended


def _relocate(puzzle: Puzzle, state: State, action: Action, index: int, start: str) -> Outcome:
    if not is_empty(puzzle, state, action.to):
        raise Rejected(notice("occupied", action.to))
    attackers = (*state.attackers[:index], action.to, *state.attackers[index + 1 :])
    event = Event(action.kind, puzzle.attackers[index].name, start, action.to)
    return Outcome(action, _moved(state, attackers, state.holder, action.kind), (event,))


def _step(puzzle: Puzzle, state: State, action: Action) -> Outcome:
    card = puzzle.attackers[state.holder]
    if "step" not in card.badges:
        raise Rejected(notice("no_step", state.ball, name=card.name))
    if action.to not in neighbours(state.ball):
        raise Rejected(notice("step_range", action.to, name=card.name))
    return _relocate(puzzle, state, action, state.holder, state.ball)


def _run(puzzle: Puzzle, state: State, action: Action) -> Outcome:
    index, start = _fielded(puzzle, state, action.player)
    card = puzzle.attackers[index]
    if index == state.holder:
        raise Rejected(notice("holder_runs", start, name=card.name))
    if not card.runs:
        raise Rejected(notice("no_run", start, name=card.name))
    direction, path = heading(start, action.to) or ("", ())
    reach = dict(card.runs).get(direction)
    if reach is None:
        raise Rejected(notice("run_direction", action.to, name=card.name))
    if (far := len(path) + 1) > reach:
        raise Rejected(notice("run_range", action.to, name=card.name, distance=far, range=reach))
    for square in path:
        if not is_empty(puzzle, state, square):
            raise Rejected(notice("run_blocked", square, name=card.name))
    return _relocate(puzzle, state, action, index, start)


def _accepted_shot(puzzle: Puzzle, state: State, target: str) -> tuple[str, ...]:
    card = puzzle.attackers[state.holder]
    if "finisher" not in card.badges:
        raise Rejected(notice("no_shot", state.ball, name=card.name))
    if row_of(state.ball) > card.shot_range:
        raise Rejected(notice("shot_range", state.ball, name=card.name, range=card.shot_range))
    lane = shot_lane(state.ball, target)
    if lane is None:
        raise Rejected(notice("shot_angle", state.ball, name=card.name, target=target))
    if "header" in card.badges and not state.high:
        raise Rejected(notice("needs_high_ball", state.ball, name=card.name))
    _reject_teammates(puzzle, state, lane, "teammate_in_shot")
    return lane


def _shoot(puzzle: Puzzle, state: State, action: Action) -> Outcome:
    loss = _stopped(puzzle, state, _accepted_shot(puzzle, state, action.to), "blocked")
    event = Event("shoot", puzzle.attackers[state.holder].name, state.ball, _end(loss, action.to))
    status = Status.BLOCKED if loss else Status.GOAL
    if not loss and action.to in puzzle.goalkeeper.covers:
        status, loss = Status.SAVED, notice("saved", puzzle.goalkeeper.square, target=action.to)
    after = replace(_moved(state, state.attackers, state.holder, "shoot"), status=status)
    return Outcome(action, after, (event,), loss)


_JUDGES = {"pass": _pass, "high": _pass, "step": _step, "run": _run, "shoot": _shoot}


@dataclass(frozen=True)
class Replay:
    """A judged attempt. After a bad placement `state` is None and `refusal` says why."""

    state: State | None
    outcomes: tuple[Outcome, ...] = ()
    rejected: tuple[int, ...] = ()
    refusal: Notice | None = None

    @property
    def status(self) -> Status:
        return self.state.status if self.state else Status.BAD_PLACEMENT

    @property
    def moves(self) -> int:
        return len(self.outcomes)


def replay(puzzle: Puzzle, placement: object, actions: Iterable[object]) -> Replay:
    """Judge a whole attempt, noting the indexes of rejected actions. Never raises."""
    try:
        state = place(puzzle, placement)
    except BadPlacement as error:
        return Replay(None, refusal=error.notice)
    outcomes, rejected = [], []
    for index, action in enumerate(actions):
        try:
            outcome = play(puzzle, state, action)
        except Rejected:
            rejected.append(index)
        else:
            outcomes.append(outcome)
            state = outcome.state
    return Replay(state, tuple(outcomes), tuple(rejected))
