"""What a finished review says beyond its stored chances: each mark's reason, and a summary.

They are worked out when the review is read, so every stored review has them, in any language.
"""

from collections.abc import Sequence
from itertools import accumulate

from django.utils.translation import gettext, gettext_noop, ngettext

from games.analysis import Analysis, Cause, Mark, Reason, reasons_for, summarise
from games.records import Record
from games.rules import Position, Side
from rooms.services.state import colour

_SENTENCES = {
    Cause.MISSED_GOAL: gettext_noop("%(mover)s could have reached the far row with %(move)s."),
    Cause.ALLOWED_GOAL: gettext_noop("This let %(rival)s reach the far row with %(move)s."),
    Cause.ALLOWED_WALL: gettext_noop(
        "This let %(rival)s play %(move)s, which adds %(steps)s to %(mover)s's route."
    ),
    Cause.ALLOWED_JUMP: gettext_noop(
        "This let %(rival)s jump to %(move)s, gaining %(steps)s in one move."
    ),
    Cause.ANSWERING_WALL: gettext_noop(
        "%(rival)s can answer with %(move)s, which adds %(steps)s to %(mover)s's route."
    ),
    Cause.ANSWERING_WALLS: gettext_noop(
        "In the refutation, %(move)s and then %(move2)s add %(steps)s to %(mover)s's route."
    ),
    Cause.ANSWERING_SHIELD: gettext_noop(
        "%(rival)s can answer with %(move)s, which cuts the most that one wall can add to "
        "%(rival)s's route from %(steps)s to %(steps2)s."
    ),
    Cause.IDLE_WALL: gettext_noop("This wall added nothing to %(rival)s's route."),
    Cause.IDLE_LAST_WALL: gettext_noop(
        "This wall added nothing to %(rival)s's route, and it was %(mover)s's last."
    ),
    Cause.OWN_ROUTE: gettext_noop(
        "This wall added %(steps)s to %(mover)s's own route, and %(steps2)s to %(rival)s's."
    ),
    Cause.LAST_WALL: gettext_noop(
        "This spent %(mover)s's last wall to add %(steps)s to %(rival)s's route, and %(rival)s "
        "still has %(walls)s."
    ),
    Cause.NEEDLESS_WALL: gettext_noop(
        "This wall added only %(steps)s to %(rival)s's route. %(move)s gains as much or more, "
        "and keeps the wall."
    ),
    Cause.MISSED_WALL: gettext_noop("%(move)s would have added %(steps)s to %(rival)s's route."),
    Cause.MISSED_SHIELD: gettext_noop(
        "One wall can now add %(steps)s to %(mover)s's route. After %(move)s, the most would be "
        "%(steps2)s."
    ),
    Cause.MISSED_STEP: gettext_noop("%(move)s would have taken %(steps)s off %(mover)s's route."),
    Cause.DETOUR: gettext_noop(
        "This leaves %(mover)s %(steps)s from the far row, where %(move)s leaves %(steps2)s."
    ),
    Cause.RACE: gettext_noop(
        "This leaves %(mover)s %(steps)s to go with %(walls)s, and %(rival)s %(steps2)s with "
        "%(walls2)s."
    ),
}


def explain(analysis: Analysis, record: Record) -> dict[str, object]:
    moves = record.moves
    positions = list(accumulate(moves, Position.play, initial=record.start or Position()))
    return {
        "marks": [
            _explained(mark, analysis, positions[mark["ply"] - 1], moves[mark["ply"] - 1])
            for mark in analysis["marks"]
        ],
        "summary": {colour(side): summarise(analysis, moves, positions, side) for side in Side},
    }


def _explained(mark: Mark, analysis: Analysis, before: Position, played: str) -> dict[str, object]:
    """A mark that was stored without its lines has lines of one move."""
    reply = analysis["positions"][mark["ply"]]["best"]
    refutation = mark.get("refutation", [reply] if reply else [])
    lines = {"better_line": mark.get("better_line", [mark["better"]]), "refutation": refutation}
    return {**mark, **lines, "reason": why_bad(before, played, mark["better"], refutation)}


def why_bad(before: Position, played: str, better: str, refutation: Sequence[str]) -> str:
    reasons = reasons_for(before, played, better, refutation)
    return " ".join(sentence_for(reason, before.turn) for reason in reasons)


def sentence_for(reason: Reason, mover: Side) -> str:
    names = gettext("Blue"), gettext("Orange")
    values = {
        "move": reason.moves,
        "steps": [
            ngettext("%(count)s step", "%(count)s steps", n) % {"count": n} for n in reason.steps
        ],
        "walls": [
            ngettext("%(count)s wall", "%(count)s walls", n) % {"count": n} for n in reason.walls
        ],
    }
    gaps = {"mover": names[mover], "rival": names[mover.other]}
    for name, texts in values.items():
        gaps.update(zip((name, f"{name}2"), texts, strict=False))
    return gettext(_SENTENCES[reason.cause]) % gaps
