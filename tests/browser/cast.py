"""People and games for the tour to look at. This runs in the site's own process."""

import json

from allauth.account.forms import default_token_generator
from allauth.account.utils import user_pk_to_url_str
from django.urls import reverse

from games.records import Record
from puzzles import catalogue, days
from puzzles.models import Attempt, Daily, DailyResult, Puzzle
from puzzles.services import daily
from rooms.accounts import friends
from rooms.accounts.models import User
from rooms.archive.services import importing
from rooms.chat.services import writing
from rooms.lobby.services import challenges
from rooms.moderation.models import ActionKind, Topic
from rooms.moderation.services import actions, reports, subjects
from rooms.notices.services import mailboxes
from rooms.services import overdue, seating
from rooms.tournaments.services import entries
from tests.support.history import account, beat, begin, browser_of, resigned_to_master
from tests.support.records import BLUE_WINS
from tests.support.rooms import guest
from tests.support.tournaments import Event


def assemble():
    """Print each session's cookie, and the addresses that cannot be known beforehand."""
    names = ("Maximiliana_da_Silva", "rival", "asker", "asked", "pest", "newcomer", "challenged")
    me, rival, asker, asked, pest, newcomer, challenged = map(account, names)
    me.user.set_password("over the wall")
    me.user.email = "maximiliana.da.silva@example.org"
    me.user.save()
    staff = User.objects.create_superuser("editor", password="over the wall")
    for other in (rival, challenged, asker):
        friends.request(other.user, me.user)
    for other in (rival, challenged):
        friends.accept(me.user, other.user)
    friends.request(me.user, asked.user)
    friends.block(me.user, pest.user)
    games = [beat(*pair, rated=True) for pair in ((me, rival), (rival, me), (me, rival))]
    begin(me, rival, "e2", "e8")
    slow = begin(me, guest(nickname="Maximiliano da Silva"), "e2", "e8", time_control="3d")
    writing.say(slow.code, slow.blue, phrase="good_luck")
    writing.say(slow.code, slow.orange, text="You will need it more than I do, I think")
    report = reports.file(me, subjects.in_room(me, slow.code, 2), Topic.MESSAGE, "Unkind")
    actions.restrict(rival, ActionKind.MUTED, 1, actions.Decision(staff, "Insults"))
    mailboxes.turn_on(me.user, "en", "")
    mailbox = mailboxes.mailbox_of(me.user)
    mailbox.owed.all().delete()
    seating.open_online_room(me)
    challenge = challenges.send(me.user, challenged.user, time_control="10+5", rated=True)
    # With no walls, the review needs no search, and finds a blunder whatever the network.
    imported = importing.store(me, Record(tuple(BLUE_WINS), {"FEN": "/ / e1 e9 / 0 0 / 1"}))
    sessions = {
        "member": browser_of(me),
        "newcomer": browser_of(newcomer),
        "challenged": browser_of(challenged),
        "staff": browser_of(type(me).objects.get_or_create(user=staff)[0]),
    }
    _crowd_the_daily(me)
    tournaments = _tournaments(me, rival, challenged)
    past = _played_daily(me, rival, asker)
    key = [user_pk_to_url_str(pest.user), default_token_generator.make_token(pest.user)]
    found = {
        "sessions": {who: client.cookies["sessionid"].value for who, client in sessions.items()},
        **tournaments,
        "profile": reverse("profile", args=[me.user.username]),
        "replay": reverse("replay", args=[games[0].code]),
        "imported": imported.get_absolute_url(),
        "review": reverse("review", args=[imported.code]),
        "lost": resigned_to_master(me).room.get_absolute_url(),
        "challenge": challenge.get_absolute_url(),
        "reset": reverse("account_reset_password_from_key", args=key),
        "slow": slow.room.get_absolute_url(),
        "confirm": reverse("confirm-mail", args=[mailbox.confirm_key]),
        "unsubscribe": reverse("unsubscribe-mail", args=[mailbox.unsubscribe_key]),
        "report": reverse("admin:moderation_report_change", args=[report.pk]),
        "result": reverse("puzzles:result", args=[past]),
        "puzzle": Puzzle.objects.get(slug="mind-the-trap").pk,
    }
    print(json.dumps(found))


def _tournaments(me, *friends):
    """One that is open, one that is over, and one in its second round, with a forfeit and a bye."""
    guests = [guest(nickname=name) for name in ("Wolfgang Wollenweber", "Zoë", "Li", "Ana", "Bo")]
    terms = {"organiser": me, "time_control": "3d", "name": "Thursday club night, second division"}
    running = Event.of([*friends, *guests], **terms).start()
    running.matches[0].wait(3 * 86_400)
    overdue.sweep()
    running.play_round()
    running.matches[0].play("e2", "e8", "e3h")
    entries.join(running.code, guest(), "Late comer")
    over = Event.of([me, *guests[:3]], rounds=2, **terms).start().play_round().play_round()
    return {
        "open_tournament": Event.of(guests, **terms).url,
        "running_tournament": running.url,
        "finished_tournament": over.url,
        "tournament_game": me.seats.latest("pk").room.get_absolute_url(),
    }


def _crowd_the_daily(player):
    """On any date, the tour sees the daily with the most players. Yesterday's is begun."""
    puzzles = (entry.puzzle for entry in catalogue.dailies())
    fullest = max(puzzles, key=lambda it: len(it.attackers + it.defenders))
    daily.fix_days_under_way()
    version, yesterday = Puzzle.objects.get(slug=fullest.slug).live, days.today() - days.DAY
    Daily.objects.get_or_create(date=yesterday, defaults={"version": version})
    Daily.objects.update(version=version)
    Attempt.objects.create(player=player, version=version, scope=str(yesterday))


def _played_daily(*players):
    day, version = days.today() - days.DAY * 2, Puzzle.objects.get(slug="tiki-taka").live
    Daily.objects.create(date=day, version=version)
    for over, player in enumerate(players):
        DailyResult.objects.create(
            player=player, date=day, par=version.par, best=version.par + over
        )
    return day
