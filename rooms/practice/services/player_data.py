"""A player's practice as a whole: merged into an account, downloaded, or forgotten."""

from rooms.accounts import deletion
from rooms.accounts.locks import lock_players
from rooms.accounts.models import Player
from rooms.practice.models import Attempt, MissedWin, Progress, Tactic


def hand_over(guest: Player, account: Player) -> None:
    """The account keeps its own first tries, the surer of the two ratings, and the higher rung."""
    lock_players(guest.pk, account.pk)
    guests, accounts = (MissedWin.objects.filter(player=player) for player in (guest, account))
    accounts.filter(status=MissedWin.Status.FAILED).delete()
    twins = guests.filter(fen__in=accounts.values("fen"))
    Tactic.objects.filter(source__in=twins).delete()
    twins.delete()
    # The jobs first: a worker that is storing a tactic holds its job's row.
    guests.update(player=account)
    Tactic.objects.filter(owner=guest).update(owner=account)
    _merge_attempts(guest, account)
    if guests_own := Progress.objects.filter(player=guest).first():
        _merge_progress(guests_own, account)


def _merge_progress(guests: Progress, account: Player) -> None:
    # A game that the account is winning this moment locks this row, and not the player's.
    kept, _is_new = Progress.objects.select_for_update().get_or_create(player=account)
    surer = min(kept, guests, key=lambda progress: progress.deviation)
    kept.strength, kept.rung = surer.strength, max(kept.rung, guests.rung)
    kept.save()
    guests.delete()


def _merge_attempts(guest: Player, account: Player) -> None:
    guests, accounts = (Attempt.objects.filter(player=player) for player in (guest, account))
    accounts.filter(score=None, tactic__in=guests.values("tactic")).delete()
    accounts.filter(tactic__in=guests.filter(was_solved=True).values("tactic")).update(
        was_solved=True
    )
    guests.filter(tactic__in=accounts.values("tactic")).delete()
    guests.update(player=account)


def collect(player: Player) -> dict[str, object]:
    progress = Progress.objects.filter(player=player).first()
    attempts = Attempt.objects.filter(player=player).select_related("tactic").defer("tactic__data")
    missed = MissedWin.objects.filter(player=player).select_related("tactic").defer("tactic__data")
    return {
        "practice": progress and {"tactics_rating": round(progress.rating), "rung": progress.rung},
        "tactic_attempts": map(_attempt, attempts.order_by("pk").iterator(chunk_size=200)),
        "missed_wins": map(_missed_win, missed.order_by("pk").iterator(chunk_size=200)),
    }


def _attempt(attempt: Attempt) -> dict[str, object]:
    return {
        "tactic": attempt.tactic.code,
        "first_score": attempt.score,
        "solved": attempt.was_solved,
        "hinted": attempt.saw_idea,
        "moves": attempt.line.split(),
        "played_at": attempt.played_at.isoformat(),
    }


def _missed_win(missed: MissedWin) -> dict[str, object]:
    tactic = missed.tactic
    return {
        "fen": missed.start_fen or None,
        "moves": missed.moves.split(),
        "tactic": tactic and tactic.code,
        "due_at": tactic.due_at.isoformat() if tactic and tactic.due_at else None,
    }


def forget(player: Player) -> bool:
    """Delete one batch. Returns whether more is left."""
    kinds = [kind.objects.filter(player=player) for kind in (MissedWin, Attempt, Progress)]
    return any(map(deletion.delete_some, [*kinds, Tactic.objects.filter(owner=player)]))
