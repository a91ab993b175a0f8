"""Ending a round and pairing the next. Every web process sweeps, and each is done exactly once.

All that is owed is in the tournament's row, so a kill at any point loses nothing.
"""

import json
import logging
import random
import subprocess
import sys
import time
from collections.abc import Callable
from datetime import timedelta
from pathlib import Path

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone

from games.pairing import Pair, Question, round_robin_length
from rooms.accounts.models import Player
from rooms.services import seating
from rooms.tournaments.models import Attendance, EarlyEnd, Pairing, System, Tournament
from rooms.tournaments.services import table
from rooms.tournaments.services.changes import changing, finish
from rooms.tournaments.services.table import Table

# After a kill, another process takes over this much later.
CLAIM = timedelta(seconds=5)
_LONGEST_SECONDS = 60
_log = logging.getLogger(__name__)


def sweep() -> None:
    _for_each(_played_out(), _end_round)
    _for_each(_due(), _pair_round)


def _for_each(tournaments: QuerySet[Tournament], work: Callable[[str], None]) -> None:
    for code in list(tournaments.values_list("code", flat=True)):
        try:
            work(code)
        except Exception:  # One that keeps failing must not hold up the others.
            _log.exception("A tournament could not move on, and will be tried again")


def _played_out() -> QuerySet[Tournament]:
    unfinished = Pairing.objects.filter(tournament=OuterRef("pk"), result="")
    return Tournament.objects.filter(~Exists(unfinished), is_round_in_play=True)


def _due() -> QuerySet[Tournament]:
    now = timezone.now()
    is_free = Q(claimed_until=None) | Q(claimed_until__lte=now)
    return Tournament.objects.filter(is_free, next_round_at__lte=now)


def _end_round(code: str) -> None:
    with changing(code) as tournament:
        if not _played_out().filter(code=code).exists():
            return
        tournament.is_round_in_play = False
        if not tournament.has_rounds_left:
            finish(tournament)
        elif tournament.pause_seconds is not None:
            tournament.next_round_at = timezone.now() + timedelta(seconds=tournament.pause_seconds)


def _pair_round(code: str) -> None:
    """The claim only saves work. It is the lock and the round's number that make it happen once."""
    if not _due().filter(code=code).update(claimed_until=timezone.now() + CLAIM):
        return
    started = time.perf_counter()
    seen = Tournament.objects.get(code=code)
    question = _question(table.load(seen))
    # With no lock held: on SQLite, every move would wait for it.
    pairs = find_pairs(question)
    with changing(code) as tournament:
        if tournament.round != seen.round or not tournament.next_round_at:
            return
        loaded = table.load(tournament)
        if (latest := _question(loaded)) != question:  # Someone has just come or gone.
            question, pairs = latest, find_pairs(latest)
        tournament.next_round_at = tournament.claimed_until = None
        if not pairs and (widened := _question(loaded, Attendance.SITTING_OUT)) != question:
            # One player's rest must not end the tournament for all.
            question, pairs = widened, find_pairs(widened)
        if not pairs:
            finish(tournament, _why_no_pairing(loaded, question))
            return
        _begin_round(loaded, question, pairs)
    seconds = time.perf_counter() - started
    _log.info("Paired %d players in %.2f s", len(question.present), seconds)


def _question(loaded: Table, *also: Attendance) -> Question:
    """Those present are in an order drawn by lot, so that the order of joining means nothing."""
    tournament, present = loaded.tournament, loaded.available(*also)
    random.Random(f"{tournament.code} {tournament.round}").shuffle(present)
    entrants = [person.pk for person in loaded.people]
    absentees = [person.pk for person in loaded.people if person.has_missed_a_round]
    return Question(tournament.system == System.SWISS, entrants, present, loaded.pairs, absentees)


def _why_no_pairing(loaded: Table, question: Question) -> EarlyEnd | None:
    """None for a round robin in which those who have stayed have all met."""
    with_all = _question(loaded, Attendance.SITTING_OUT, Attendance.AWAY)
    if with_all != question and find_pairs(with_all):
        return EarlyEnd.ABSENCES
    if len(question.present) < 2:
        return EarlyEnd.TOO_FEW
    return EarlyEnd.NO_PAIRING if question.is_swiss else None


def find_pairs(question: Question) -> list[Pair]:
    """In another process, because a long matching in a thread would stall every room."""
    printed = subprocess.check_output(
        [sys.executable, "-m", "games.pairing"],
        input=json.dumps(question._asdict()).encode(),
        cwd=Path(__file__).parents[3],
        timeout=_LONGEST_SECONDS,
    )
    return [Pair(*pair) for pair in json.loads(printed)]


def _begin_round(loaded: Table, question: Question, pairs: list[Pair]) -> None:
    tournament = loaded.tournament
    tournament.round, tournament.is_round_in_play = tournament.round + 1, True
    stored = Player.objects.in_bulk([person.player_id for person in loaded.people])
    players = {person.pk: stored[person.player_id] for person in loaded.people}
    met = [(players[blue], players[orange]) for blue, orange, _result in pairs if orange]
    games = iter(seating.open_seated_rooms(met, tournament.policy, rated=tournament.rated))
    Pairing.objects.bulk_create(
        Pairing(
            tournament=tournament,
            round=tournament.round,
            board=board,
            blue_id=blue,
            orange_id=orange,
            game=next(games) if orange else None,
            result=result or "",
        )
        for board, (blue, orange, result) in enumerate(pairs, 1)
    )
    entrants = tournament.entrants
    entrants.filter(pk__in=players.keys() - question.present).update(has_missed_a_round=True)
    entrants.filter(attendance=Attendance.SITTING_OUT).update(attendance=Attendance.PLAYING)
    if not question.is_swiss:
        tournament.rounds = round_robin_length(_question(table.load(tournament), Attendance.AWAY))
