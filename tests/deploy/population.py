"""Something in the site's tables, the awkward values included. Runs in `manage.py shell`."""

from django.contrib.auth.models import Group, Permission
from django.test.utils import setup_test_environment
from django.utils import timezone

from games.analysis import analyse
from games.ladder import RUNGS
from games.records import read_record
from games.rules import Position
from games.tactics import Answer
from puzzles.models import Puzzle
from rooms.accounts import friends
from rooms.accounts.models import Player
from rooms.archive.services import importing
from rooms.lobby.services import challenges
from rooms.practice.models import MissedWin, Tactic
from rooms.practice.services import attempts, ladder, library
from rooms.review.models import Review
from tests.puzzles.web.support import PAR_LINE, Tab, published
from tests.support.history import account, beat, browser_of
from tests.support.records import SET_FEN, SET_MOVES
from tests.support.searches import Scripted
from tests.support.tournaments import Event


def populate():
    ben, cleo, dan = account("ben"), account("cleo"), account("dan")
    played = beat(ben, cleo, "e2", "e8", "e3h", rated=True, time_control="5+3")
    beat(cleo, dan, *SET_MOVES, start=Position.from_fen(SET_FEN))
    friends.request(ben.user, cleo.user)
    friends.accept(cleo.user, ben.user)
    friends.block(dan.user, ben.user)
    challenges.send(ben.user, cleo.user)
    group = Group.objects.create(name="Authors")
    group.permissions.add(Permission.objects.get(codename="add_puzzle"))
    dan.user.groups.add(group)
    imported = importing.store(ben, read_record('[Blue "Zoë \\"⚽\\" %s \\\\"]\n1. e2 {½} (d1) e8'))
    analysis = analyse(Scripted({"e2": (0.5, "e2h"), "e2 e8": (0.9, "e3")}), ["e2", "e8"])
    for subject in ({"game": played}, {"imported": imported}):
        Review.objects.create(status="done", analysis=analysis, **subject)
    setup_test_environment()
    Tab(published(), browser_of(cleo)).play(PAR_LINE).send("hint")
    tactic, withdrawn = library.offered().order_by("pk")[:2]
    attempts.record_move(ben, tactic, [], "e2", Answer(False, ()))
    own = Tactic.objects.create(code="own", data=tactic.data, owner=ben, due_at=timezone.now())
    MissedWin.objects.create(player=ben, status="done", fen=SET_FEN, tactic=own)
    ladder.room_for(ben, RUNGS[0])
    Event.of(
        [ben, cleo, dan], organiser=dan, time_control="7d", name="Zoë's ⚽ cup"
    ).start().play_round()
    # What loading the catalogue afresh would undo.
    Tactic.objects.filter(pk=withdrawn.pk).update(is_withdrawn=True)
    Puzzle.objects.filter(slug="kick-off").update(title="Renamed")
    Puzzle.objects.filter(versions__dailies=None).exclude(slug="kick-off").first().delete()
    # The counter is now ahead of every row.
    Player.objects.create().delete()
