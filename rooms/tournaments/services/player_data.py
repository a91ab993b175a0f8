"""What happens to a player's tournaments when their account changes, and when nobody goes on."""

from datetime import timedelta

from django.db.models import Q, QuerySet
from django.utils import timezone

from rooms.accounts.models import Player
from rooms.tournaments.models import USUAL_PAUSE_SECONDS, EarlyEnd, Entrant, Status, Tournament
from rooms.tournaments.services import entries, table
from rooms.tournaments.services.changes import changing, finish, tell_pages

IDLE_LIFE = timedelta(days=60)
_MAY_GO_ON = ~Q(status=Status.FINISHED) | Q(early_end=EarlyEnd.ABSENCES)


def tournaments_of(player: Player) -> QuerySet[Tournament]:
    """Those that they organise or have joined."""
    joined = Entrant.objects.filter(player=player).values("tournament")
    return Tournament.objects.filter(Q(organiser=player) | Q(pk__in=joined))


def hold_pairing(player: Player) -> None:
    """Until this transaction ends, the player is given no new seat that it would miss."""
    list(_going_on(player).select_for_update(no_key=True).values_list("pk"))


def hand_over(guest: Player, account: Player) -> None:
    """Where both have joined, the account's entry goes on and the guest's is withdrawn."""
    for tournament in _going_on(guest):
        tell_pages(tournament.code)
        if tournament.entrants.filter(player=account).exists():
            entries.take_out(tournament, guest)
    both = Entrant.objects.filter(player=account).values("tournament")
    Entrant.objects.filter(player=guest).exclude(tournament__in=both).update(player=account)


def forget(player: Player) -> None:
    """Their results stay, with no name, so that the others' standings stay whole."""
    for code in list(_going_on(player).values_list("code", flat=True)):
        with changing(code) as tournament:
            entries.take_out(tournament, player)
            if tournament.is_organised_by(player):
                _go_on_alone(tournament)
    Tournament.objects.filter(organiser=player).update(organiser=None)


def collect(player: Player) -> dict[str, object]:
    found = tournaments_of(player).order_by("pk").iterator()
    return {"tournaments": (_describe(tournament, player) for tournament in found)}


def end_forgotten() -> None:
    """Those that have long waited for their organiser. One that never started is deleted."""
    long_ago = timezone.now() - IDLE_LIFE
    idle = Tournament.objects.filter(
        changed_at__lt=long_ago, is_round_in_play=False, next_round_at=None
    )
    for code in list(idle.filter(_MAY_GO_ON, round__gt=0).values_list("code", flat=True)):
        with changing(code) as tournament:
            if idle.filter(code=code).exists():
                finish(tournament, EarlyEnd.FORGOTTEN)
    lately = Entrant.objects.filter(joined_at__gte=long_ago).values("tournament")
    idle.filter(round=0).exclude(pk__in=lately).delete()


def _going_on(player: Player) -> QuerySet[Tournament]:
    return tournaments_of(player).filter(_MAY_GO_ON).order_by("pk")


def _go_on_alone(locked: Tournament) -> None:
    """Nobody is left to start it, or its next round."""
    if locked.status != Status.RUNNING:
        finish(locked, EarlyEnd.FORGOTTEN)
    elif locked.pause_seconds is None:
        locked.pause_seconds = USUAL_PAUSE_SECONDS
        if locked.is_between_rounds:
            locked.next_round_at = timezone.now() + timedelta(seconds=USUAL_PAUSE_SECONDS)


def _describe(tournament: Tournament, player: Player) -> dict[str, object]:
    loaded = table.load(tournament)
    person = loaded.person_of(player.pk)
    place = loaded.places.get(person.pk) if person else None
    return {
        "code": tournament.code,
        "name": tournament.name,
        "system": tournament.system,
        "time_control": tournament.time_control,
        "rated": tournament.rated,
        "status": tournament.status,
        "created_at": tournament.created_at.isoformat(),
        "is_organiser": tournament.is_organised_by(player),
        "attendance": person.attendance if person else None,
        "place": place.number if place else None,
        "points": place.standing.points if place else None,
    }
