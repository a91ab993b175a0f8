"""The steps from where an attempt stands to the goal of a plan, in words."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import takewhile

from django.utils.translation import gettext, ngettext

from puzzles import rules
from puzzles.services import Json, frames
from puzzles.services.play_context import PlayContext


@dataclass(frozen=True)
class Step:
    """`name` is whose card to show, and `square` is the one to mark."""

    text: str
    name: str | None = None
    square: str | None = None
    placing: bool = False
    goes_back: bool = False


def is_on_plan(context: PlayContext, plan: Json | None) -> bool:
    if context.attempt.actions:
        return _shared_moves(context, plan) == context.attempt.moves
    return _keeps_line_up(context, plan)


def _shared_moves(context: PlayContext, plan: Json | None) -> int:
    if not plan or plan["placement"] != context.attempt.placement:
        return 0
    pairs = zip(plan["actions"], context.attempt.actions, strict=False)
    return len(list(takewhile(lambda pair: pair[0] == pair[1], pairs)))


def _keeps_line_up(context: PlayContext, plan: Json | None) -> bool:
    if not plan or len(plan["actions"]) != context.version.par:
        return False
    return bool(context.attempt.placement.items() <= plan["placement"].items())


def steps(context: PlayContext, answer: Json) -> list[Step]:
    """For an attempt that is not over: any way back to the plan, the line-up, and the actions."""
    attempt, version, plan = context.attempt, context.version, answer["plan"]
    shared = _shared_moves(context, plan)
    # A line-up that cannot reach par is led back to one that can.
    if not shared and not _keeps_line_up(context, plan):
        plan = version.solution
    found = [
        *_way_back(attempt.moves, shared, is_dead_end=answer.get("dead_end", not answer["plan"])),
        *_placing(dict(attempt.placement), plan["placement"]),
        *_actions(version.parsed, plan, shared),
    ]
    if (total := len(plan["actions"])) != version.par and not found[0].goes_back:
        warning = ngettext(
            "Par is out of reach: this way takes %(total)s move in all.",
            "Par is out of reach: this way takes %(total)s moves in all.",
            total,
        )
        found[0] = replace(found[0], text=f"{found[0].text} {warning % {'total': total}}")
    return found


def _way_back(moves: int, shared: int, *, is_dead_end: bool) -> Iterator[Step]:
    if extra := moves - shared:
        undo = ngettext("Undo %d action.", "Undo %d actions.", extra) % extra
        way = undo if shared else gettext("Go back to the line-up.")
        reason = gettext("No goal is possible from here.") if is_dead_end else ""
        yield Step(f"{reason} {way}".strip(), goes_back=True)


def _placing(placed: dict[str, str], wanted: dict[str, str]) -> Iterator[Step]:
    while placed != wanted:
        name = next((it for it, square in wanted.items() if square not in placed.values()), None)
        if name:
            square = placed[name] = wanted[name]
            text = gettext("Put %(name)s on %(square)s.")
        else:  # Someone is not needed, or stands where a teammate should.
            name = next(it for it, square in placed.items() if wanted.get(it) != square)
            square, text = placed.pop(name), gettext("Send %(name)s to the bench.")
        yield Step(text % {"name": name, "square": square}, name, square, placing=True)


def _actions(puzzle: rules.Puzzle, plan: Json, played: int) -> Iterator[Step]:
    state = rules.replay(puzzle, plan["placement"], plan["actions"][:played]).state
    assert state is not None
    for action in plan["actions"][played:]:
        outcome = rules.play(puzzle, state, action)
        option = frames.option(puzzle, state, outcome.action)
        yield Step(f"{option['text']}.", option["actor"], option["square"])
        state = outcome.state
