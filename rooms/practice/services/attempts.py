"""What a move or a hint in a tactic changes: the line so far, both ratings, and the due date."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import timedelta

from django.db import transaction
from django.db.models import QuerySet
from django.http import Http404
from django.utils import timezone

from games.tactics import Answer
from rooms.accounts.locks import lock_players
from rooms.accounts.models import Player
from rooms.practice.models import Attempt, Progress, Tactic

COMES_BACK_AFTER = timedelta(days=3)
_RESUMED_WITHIN = timedelta(days=1)
_SCORE_WITH_THE_IDEA = 0.5


def find(player: Player | None, tactic: Tactic) -> Attempt:
    """It is not stored until something is played."""
    found = player and Attempt.objects.filter(player=player, tactic=tactic).first()
    return found or Attempt(tactic=tactic, **({"player": player} if player else {}))


def line_to_resume(attempt: Attempt) -> list[str]:
    is_open = not attempt.is_finished and timezone.now() - attempt.played_at < _RESUMED_WITHIN
    return attempt.line.split() if is_open else []


def has_reached(attempt: Attempt, line: Sequence[str]) -> bool:
    """A move may answer any earlier turn of the player's, so a repeated request is harmless."""
    return len(line) % 2 == 0 and attempt.line.split()[: len(line)] == list(line)


def record_move(
    player: Player, tactic: Tactic, line: Sequence[str], move: str, answer: Answer
) -> None:
    with _changing(player, tactic) as attempt:
        reached = [*line, move, *answer.line] if answer.wins else list(line)
        # A repeated request, or another tab, does not take the player back.
        if line_to_resume(attempt)[: len(reached)] == reached:
            reached = line_to_resume(attempt)
        attempt.line = " ".join(reached)
        attempt.is_finished = answer.wins and not answer.line
        if not answer.wins:
            _score(attempt, 0)
        elif attempt.is_finished:
            attempt.was_solved = True
            _score(attempt, _SCORE_WITH_THE_IDEA if attempt.saw_idea else 1)
            _own(attempt).filter(due_at__lte=timezone.now()).update(due_at=None)


def record_hint(player: Player, tactic: Tactic, *, is_only_the_idea: bool) -> None:
    with _changing(player, tactic) as attempt:
        attempt.saw_idea = True
        if is_only_the_idea:
            _put_off(attempt)
        else:
            _score(attempt, 0)


@contextmanager
def _changing(player: Player, tactic: Tactic) -> Iterator[Attempt]:
    with transaction.atomic():
        lock_players(player.pk)
        locked = Tactic.objects.select_for_update(no_key=True).defer("data").filter(pk=tactic.pk)
        if (row := locked.first()) is None:  # Its owner has just deleted their account.
            raise Http404
        attempt = find(player, row)
        attempt.tactic = row
        yield attempt
        attempt.played_at = timezone.now()
        attempt.save()


def _score(attempt: Attempt, score: float) -> None:
    """Only the first score of an attempt counts."""
    if score == 0:
        _put_off(attempt)
    if attempt.score is not None:
        return
    attempt.score, tactic = score, attempt.tactic
    if tactic.owner_id is None:
        progress, _is_new = Progress.objects.get_or_create(player_id=attempt.player_id)
        before = progress.strength
        progress.rate(tactic.strength, score)
        tactic.rate(before, 1 - score)


def _put_off(attempt: Attempt) -> None:
    _own(attempt).update(due_at=timezone.now() + COMES_BACK_AFTER)


def _own(attempt: Attempt) -> QuerySet[Tactic]:
    return Tactic.objects.filter(pk=attempt.tactic_id, owner=attempt.player_id)
