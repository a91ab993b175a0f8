"""A game's result, stored in the transaction that ends the game.

It takes no lock on the tournament, so games that end together never wait for each other. The sweep
in `rounds` notices when a round has no game left.
"""

from games.pairing import NO_POINTS
from games.rules import Side
from rooms.models import Ending, Game
from rooms.tournaments.models import Attendance, Entrant, Pairing
from rooms.tournaments.services.changes import tell_pages


def game_finished(game: Game) -> None:
    """Also for a game that staff have voided, which then scores nothing."""
    if not game.room.policy.in_tournament:
        return
    pairings = Pairing.objects.filter(game=game)
    code, blue, orange = pairings.values_list("tournament__code", "blue", "orange").get()
    pairings.update(result=game.result or NO_POINTS, is_set_by_organiser=False)
    if game.ending == Ending.FORFEIT:
        missing = [it for side, it in zip(Side, (blue, orange), strict=True) if side != game.winner]
        expected = (Attendance.PLAYING, Attendance.SITTING_OUT)
        absentees = Entrant.objects.filter(pk__in=missing, attendance__in=expected)
        absentees.update(attendance=Attendance.AWAY)
    tell_pages(code)
