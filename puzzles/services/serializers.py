"""An attempt as the play screen gets it. The par solution is never part of it."""

from dataclasses import asdict

from django.urls import reverse

from puzzles import days, rules
from puzzles.models import Attempt, DailyResult, Result
from puzzles.services import Json, blame, daily_results, frames, hints, streaks
from puzzles.services.play_context import PlayContext


def state(context: PlayContext, daily_link: str) -> Json:
    attempt, version = context.attempt, context.version
    puzzle = version.parsed
    replayed = rules.replay(puzzle, attempt.placement, attempt.actions)
    now = replayed.state
    legal = rules.accepted_actions(puzzle, now) if now else ()
    is_lost = attempt.status not in (rules.Status.PLAYING, rules.Status.GOAL)
    result, culprit = _daily_result(context), blame.blame(replayed.outcomes)
    return {
        "revision": attempt.revision,
        "film": frames.replay(puzzle, attempt.placement, attempt.actions),
        "status": "lost" if is_lost else attempt.status,
        "blame": asdict(culprit) if culprit else None,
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
        "daily": _daily(context, result, daily_link) if result else None,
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
    day = context.counts_for
    return DailyResult.objects.filter(player=context.player, date=day).first() if day else None


def _daily(context: PlayContext, result: DailyResult, link: str) -> Json:
    streak = streaks.streak(result.player, context.zone).current
    is_goal = context.attempt.status == rules.Status.GOAL
    return {
        "streak": streak,
        "share": daily_results.share_text(result, streak, link),
        "comparison": daily_results.comparison(result) if is_goal else "",
        "nextAt": days.start_of(result.date + days.DAY, context.zone).isoformat(),
        "url": reverse("puzzles:result", args=[result.date]),
    }
