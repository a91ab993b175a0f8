"""The commands of the play screen. Each is judged by the rules and stored before it is shown."""

from collections.abc import Callable

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext_noop

from puzzles import days, rules
from puzzles.models import Attempt, Puzzle, Version
from puzzles.services import Json, archive, blame, daily, frames, hints, streaks
from puzzles.services.play_context import PlayContext
from rooms.accounts.locks import lock_players
from rooms.accounts.models import Player

# Far beyond any real attempt; it only bounds what one row and one reply can hold.
MAX_ACTIONS = 1000

_REFUSALS = {
    "under_way": gettext_noop("Play has begun. Retry to change the line-up."),
    "too_long": gettext_noop("This attempt is too long to keep. Undo or Retry."),
    "no_hint": gettext_noop("There is no hint to give here."),
    "all_told": gettext_noop("The hints have shown every step to the goal."),
    "no_goal_yet": gettext_noop("Score first, and then you can see the par solution."),
}


def _refusal(code: str) -> rules.Rejected:
    return rules.Rejected(rules.Notice(code, _REFUSALS[code]))


def version_to_play(player: Player | None, puzzle: Puzzle) -> Version:
    """The live version, unless the player is in the middle of an earlier one."""
    under_way = Attempt.objects.filter(
        player=player,
        version__puzzle=puzzle,
        scope=Attempt.LIST,
        is_open=True,
        status=rules.Status.PLAYING,
        moves__gt=0,
    ).last()
    version = under_way.version if under_way else puzzle.live
    assert version is not None
    return version


def is_open_to_players(context: PlayContext) -> bool:
    """In the list, any version that has been published, so that an attempt can be finished."""
    version, puzzle = context.version, context.version.puzzle
    if context.scope == Attempt.LIST:
        return bool(puzzle.live_id and version.published_at and not puzzle.daily_only)
    if context.scope == Attempt.ARCHIVE:
        return archive.dailies(days.today(context.zone)).filter(version=version).exists()
    return daily.is_open(context.player, version, context.scope, context.zone)


@transaction.atomic
def run_command(context: PlayContext, command: Json) -> Json:
    """Do what is asked, at most once, and return what the reply holds besides the new state."""
    assert context.player is not None
    lock_players(context.player.pk)
    if command["revision"] != context.attempt.revision:
        return {"stale": True}
    try:
        return COMMANDS[command["command"]](context, command) or {}
    except rules.RuleError as error:
        return {"rejection": frames.notice(error.notice)}


def _store(context: PlayContext, placement: dict[str, str], actions: list[str]) -> None:
    attempt = context.attempt
    hints.cancel(context)
    attempt.placement, attempt.actions, attempt.moves = placement, actions, len(actions)
    attempt.status = rules.Status.PLAYING
    if actions:
        played = rules.replay(context.version.parsed, placement, actions)
        attempt.status = played.status
        if failure := blame.failure(context.version.parsed, played):
            attempt.failure, attempt.failed_by = failure
        attempt.started_at = attempt.started_at or timezone.now()
    attempt.hinted = context.score.helped
    attempt.revision += 1
    attempt.save()


def _open_next_attempt(context: PlayContext) -> None:
    """Close the open attempt, which then stays as it ended."""
    old = context.attempt
    hints.cancel(context)
    old.is_open = False
    old.save()
    context.attempt = Attempt(
        player=old.player, version=old.version, scope=old.scope, revision=old.revision
    )


def _place(context: PlayContext, command: Json) -> None:
    if context.attempt.actions:
        raise _refusal("under_way")
    puzzle = context.version.parsed
    name, square = str(command.get("name")), command.get("square")
    placed = context.attempt.placement.items()
    placement = {other: at for other, at in placed if other.casefold() != name.casefold()}
    if square is not None:
        placement[name] = square
    state = rules.place(puzzle, placement, partial=True)
    _store(context, rules.placement_of(puzzle, state), [])


def _act(context: PlayContext, command: Json) -> None:
    attempt, puzzle = context.attempt, context.version.parsed
    if attempt.moves >= MAX_ACTIONS:
        raise _refusal("too_long")
    so_far = rules.replay(puzzle, attempt.placement, attempt.actions)
    # Without a state the placement is bad, and `place` raises the reason.
    state = so_far.state or rules.place(puzzle, attempt.placement)
    outcome = rules.play(puzzle, state, command.get("action"))
    _store(context, attempt.placement, [*attempt.actions, str(outcome.action)])
    if attempt.status == rules.Status.GOAL and context.is_scored:
        _record_goal(context)


def _record_goal(context: PlayContext) -> None:
    attempt = context.attempt
    context.score.improve(attempt.moves, hinted=attempt.hinted)
    context.score.save()
    if context.counts_for:
        streaks.credit(context, context.counts_for)


def _undo(context: PlayContext, command: Json) -> None:
    attempt = context.attempt
    if attempt.status == rules.Status.GOAL:
        _open_next_attempt(context)
    _store(context, attempt.placement, attempt.actions[:-1])


def _rewind(context: PlayContext, command: Json) -> None:
    """Go back to just before the pass that set off the reaction that lost the attempt."""
    attempt = context.attempt
    played = rules.replay(context.version.parsed, attempt.placement, attempt.actions)
    if culprit := blame.blame(played.outcomes):
        _store(context, attempt.placement, attempt.actions[: culprit.move - 1])


def _retry(context: PlayContext, command: Json) -> None:
    attempt = context.attempt
    if attempt.started_at:
        _open_next_attempt(context)
        _store(context, attempt.placement, [])


def _hint(context: PlayContext, command: Json) -> None:
    if context.attempt.status != rules.Status.PLAYING or not context.version.par:
        raise _refusal("no_hint")
    # A hint leaves the revision as it is, so the command names the hint that it follows.
    given = hints.current(context)
    if given and command.get("after", given["id"]) != given["id"]:
        return
    if given and given["isLast"]:
        raise _refusal("all_told")
    hints.request(context)


def _solution(context: PlayContext, command: Json) -> Json:
    version = context.version
    has_scored = context.attempt.status == rules.Status.GOAL or context.score.best
    if not has_scored:
        raise _refusal("no_goal_yet")
    if not version.solution:
        raise _refusal("no_hint")
    context.mark_helped()
    return {"solution": frames.replay(version.parsed, **version.solution)}


COMMANDS: dict[str, Callable[[PlayContext, Json], Json | None]] = {
    "place": _place,
    "act": _act,
    "undo": _undo,
    "rewind": _rewind,
    "retry": _retry,
    "hint": _hint,
    "solution": _solution,
}
