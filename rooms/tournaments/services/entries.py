"""What a player does: join, sit out, come back and withdraw. Doing any twice changes nothing."""

from django.db import transaction

from rooms.accounts.locks import lock_players
from rooms.accounts.models import Player
from rooms.chat.services import nicknames
from rooms.common.refusals import Refusal
from rooms.services import refusals as room_refusals
from rooms.tournaments.models import Attendance, Entrant, Tournament
from rooms.tournaments.services import table
from rooms.tournaments.services.changes import changing
from rooms.tournaments.services.refusals import refused
from rooms.tournaments.services.table import Table


@transaction.atomic
def join(code: str, player: Player, nickname: str = "") -> None:
    """Enter, or say that one is back. `nickname` is a guest's, passed by `nickname_rules.clean`."""
    lock_players(player.pk)
    with changing(code) as tournament:
        loaded = table.load(tournament)
        person = loaded.person_of(player.pk)
        if person and person.attendance == Attendance.PLAYING:
            return
        if refusal := refusal_to_join(loaded, player):
            raise refusal
        if person is None and player.user_id is None:
            _name_guest(loaded, player, nickname or player.nickname)
        Entrant.objects.update_or_create(
            tournament=tournament, player=player, defaults={"attendance": Attendance.PLAYING}
        )


def refusal_to_join(loaded: Table, player: Player | None) -> Refusal | None:
    tournament, person = loaded.tournament, loaded.person_of(player.pk if player else None)
    if person and person.attendance == Attendance.REMOVED:
        return refused("removed")
    if not (tournament.has_rounds_left or (person and tournament.can_go_on)):
        return refused("no_rounds_left")
    if player and player.is_suspended:
        return room_refusals.refused("suspended")
    if person is None and len(loaded.people) >= tournament.most_players:
        return refused("tournament_full")
    if tournament.rated and not (player and player.user_id):
        return room_refusals.refused("account_needed")
    return None


def sit_out(code: str, player: Player) -> None:
    """The next round only."""
    with changing(code) as tournament:
        if not tournament.has_rounds_left:
            raise refused("no_rounds_left")
        playing = tournament.entrants.filter(player=player, attendance=Attendance.PLAYING)
        playing.update(attendance=Attendance.SITTING_OUT)


def withdraw(code: str, player: Player) -> None:
    """A game that is being played goes on."""
    with changing(code) as tournament:
        take_out(tournament, player)


def take_out(locked: Tournament, player: Player) -> None:
    """Someone who has not been paired yet leaves no trace."""
    entered = locked.entrants.filter(player=player).exclude(attendance=Attendance.REMOVED)
    entered.filter(as_blue=None, as_orange=None).delete()
    entered.update(attendance=Attendance.WITHDRAWN)


def _name_guest(loaded: Table, guest: Player, nickname: str) -> None:
    if not nickname:
        raise refused("nickname_needed")
    if nickname.casefold() in {person.name.casefold() for person in loaded.people}:
        raise refused("name_taken")
    if nickname != guest.nickname:
        nicknames.rename(guest, nickname)
