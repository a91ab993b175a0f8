"""What the organiser does. The views have checked who asks. Doing any twice changes nothing."""

from django.utils import timezone

from games.pairing import NO_POINTS
from games.records import RESULTS
from games.rules import Side
from rooms.models import Ending
from rooms.services import commands, endings
from rooms.services.actors import System
from rooms.tournaments.models import Attendance, EarlyEnd, Entrant, Pairing, Status, Tournament
from rooms.tournaments.services import table
from rooms.tournaments.services.changes import changing, finish
from rooms.tournaments.services.refusals import refused

_WINNERS = {result: side for side, result in RESULTS.items()}


def start(code: str) -> None:
    """The sweep pairs the first round."""
    with changing(code) as tournament:
        if tournament.status == Status.FINISHED:
            raise refused("no_rounds_left")
        if tournament.status == Status.OPEN:
            _ask_for_round(tournament)


def start_round(code: str, number: int) -> None:
    """It cuts a pause short, and goes on with a tournament that stopped for want of players."""
    with changing(code) as tournament:
        if number <= tournament.round:
            return
        if not (tournament.has_rounds_left or tournament.can_go_on):
            raise refused("no_rounds_left")
        if tournament.is_round_in_play or number > tournament.round + 1:
            raise refused("round_in_play")
        _ask_for_round(tournament)


def end(code: str, *, at_once: bool) -> None:
    """At once, which calls off the games being played, or else when they are over."""
    with changing(code) as tournament:
        if tournament.status == Status.FINISHED and not tournament.can_go_on:
            return
        if tournament.is_round_in_play and not at_once:
            if tournament.has_rounds_left:
                tournament.rounds, tournament.early_end = tournament.round, EarlyEnd.ORGANISER
            return
        for pairing in _in_play(tournament):
            _stop_game(tournament, pairing, NO_POINTS)
        finish(tournament, EarlyEnd.ORGANISER)


def set_result(code: str, pairing_id: int, result: str, seen: str) -> None:
    """Adjudicate a game, or correct the result of one that is over.

    `seen` is the result that the organiser was looking at. A correction changes the standings
    alone: the game and the ratings stay as they were played.
    """
    with changing(code) as tournament:
        pairing = tournament.pairings.select_related("game__room").get(pk=pairing_id)
        if pairing.result == result:
            return
        if pairing.result != seen:
            raise refused("result_changed")
        _stop_game(tournament, pairing, result)
        pairing.refresh_from_db()
        if not seen and pairing.result != result:  # It ended while its room was being locked.
            raise refused("result_changed")
        pairing.result, pairing.is_set_by_organiser = result, True
        pairing.save()


def remove(code: str, entrant_id: int) -> None:
    """Their opponent wins the game that they are playing. Their earlier results stand."""
    with changing(code) as tournament:
        entrant = _entrant(tournament, entrant_id)
        for pairing in _in_play(tournament):
            if entrant.pk in (pairing.blue_id, pairing.orange_id):
                winner = Side.ORANGE if entrant.pk == pairing.blue_id else Side.BLUE
                _stop_game(tournament, pairing, RESULTS[winner])
        entrant.attendance = Attendance.REMOVED
        entrant.save()


def let_back_in(code: str, entrant_id: int) -> None:
    with changing(code) as tournament:
        entrant = _entrant(tournament, entrant_id)
        if entrant.attendance != Attendance.REMOVED:
            return
        others = [person for person in table.load(tournament).people if person.pk != entrant.pk]
        if len(others) >= tournament.most_players:
            raise refused("tournament_full")
        # A deleted account, or a guest who has signed in since, cannot come to a game.
        can_play = entrant.player.user_id or entrant.player.token_hash
        entrant.attendance = Attendance.PLAYING if can_play else Attendance.WITHDRAWN
        entrant.save()


def _ask_for_round(locked: Tournament) -> None:
    is_new = locked.status != Status.RUNNING
    if is_new and len(table.load(locked).available()) < 2:
        raise refused("too_few_players")
    locked.status, locked.early_end, locked.next_round_at = Status.RUNNING, "", timezone.now()


def _entrant(locked: Tournament, entrant_id: int) -> Entrant:
    if (entrant := locked.entrants.filter(pk=entrant_id).first()) is None:
        raise refused("not_entered")
    return entrant


def _in_play(locked: Tournament) -> list[Pairing]:
    """In the order in which rooms are locked."""
    unfinished = locked.pairings.filter(result="").select_related("game__room")
    return list(unfinished.order_by("game__room__code"))


def _stop_game(locked: Tournament, pairing: Pairing, result: str) -> None:
    """A stopped game is unrated, which must not spare the organiser a loss."""
    game = pairing.game
    assert game, "a bye has its result from the start"
    is_at_stake = locked.rated and game.has_begun and not game.is_over
    if is_at_stake and game.room.seats.filter(player=locked.organiser_id).exists():
        raise refused("own_rated_game")
    ending = Ending.ABORTED if result == NO_POINTS else Ending.ADJUDICATION
    commands.run(endings.impose, game.room.code, System.SITE, ending, _WINNERS.get(result))
