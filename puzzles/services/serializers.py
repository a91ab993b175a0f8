"""An attempt as the play screen gets it. The par solution is never part of it."""

from puzzles import rules
from puzzles.models import Attempt, DailyResult, Result
from puzzles.services import Json, daily, frames, hints, progress
from puzzles.services.play_context import PlayContext


def state(context: PlayContext, daily_link: str) -> Json:
    attempt, version = context.attempt, context.version
    puzzle = version.parsed
    replayed = rules.replay(puzzle, attempt.placement, attempt.actions)
    now = replayed.state
    legal = rules.accepted_actions(puzzle, now) if now else ()
    is_lost = attempt.status not in (rules.Status.PLAYING, rules.Status.GOAL)
    result = _daily_result(context)
    return {
        "revision": attempt.revision,
        "film": frames.replay(puzzle, attempt.placement, attempt.actions),
        "status": "lost" if is_lost else attempt.status,
        "options": [frames.option(puzzle, now, action) for action in legal] if now else [],
        "armed": frames.armed(puzzle, now, legal) if now else {},
        "places": {} if attempt.actions else _places(puzzle, attempt.placement),
        "unready": frames.notice(replayed.refusal) if replayed.refusal else None,
        "stepped": bool(now and now.stepped),
        "stuck": bool(now and rules.is_stuck(puzzle, now)),
        "hinted": context.score.helped,
        "goalWasHinted": attempt.status == rules.Status.GOAL and attempt.hinted,
        "outdated": context.scope == Attempt.LIST and version.puzzle.live_id != version.pk,
        "best": _best(result if context.day else context.score),
        "hint": hints.current(context),
        "daily": _daily(result, daily_link) if result else None,
    }


def _places(puzzle: rules.Puzzle, placement: dict[str, str]) -> dict[str, list[str]]:
    taken = set(placement.values())
    return {
        card.name: [square for square in rules.start_squares(puzzle, index) if square not in taken]
        for index, card in enumerate(puzzle.attackers)
        if index
    }


def _best(result: Result | None) -> Json | None:
    return (
        {"moves": result.best, "hinted": result.best_is_hinted} if result and result.best else None
    )


def _daily_result(context: PlayContext) -> DailyResult | None:
    day = context.day
    return DailyResult.objects.filter(player=context.player, date=day).first() if day else None


def _daily(result: DailyResult, link: str) -> Json:
    streak = progress.streak(result.player)
    return {"streak": streak.current, "share": daily.share_text(result, streak.current, link)}
