"""Every route as a stranger, a guest, an opponent and an owner. A new route must be listed here."""

from types import SimpleNamespace

import pytest
from django.apps import apps
from django.db import transaction
from django.db.models import Count, Sum
from django.test import Client
from django.urls import URLResolver, get_resolver, reverse

from games.records import Record
from puzzles.days import DAY, today
from puzzles.models import Attempt, Daily, DailyResult
from rooms.accounts import friends
from rooms.accounts.models import Player
from rooms.archive.services import importing
from rooms.lobby.services import challenges
from rooms.practice.models import Tactic
from rooms.practice.services import library
from rooms.services import seating
from rooms.tournaments.services import organising
from tests.puzzles.web.support import published
from tests.support.history import account, beat, begin, browser_of, resigned_to_master, reviewed
from tests.support.tournaments import Event

pytestmark = pytest.mark.django_db

VISITORS = ("stranger", "guest", "opponent", "owner")
EVERYONE, ACCOUNTS, NOBODY = set(VISITORS), {"opponent", "owner"}, set()
SIGNED_OUT = EVERYONE - ACCOUNTS

# Route: its arguments, and who is shown the page.
PAGES = {
    "home": ("", EVERYONE),
    "rules": ("", EVERYONE),
    "tutorial": ("", EVERYONE),
    "tutorial-try": ("lesson", EVERYONE),
    "room": ("live", EVERYONE),
    "leaderboard": ("", EVERYONE),
    "profile": ("owner", EVERYONE),
    "my-games": ("", EVERYONE),
    "imported-games": ("", EVERYONE),
    "import-game": ("", EVERYONE),
    "import-progress": ("key", NOBODY),
    "download-games": ("", EVERYONE),
    "analysis": ("", EVERYONE),
    "review-walls": ("", EVERYONE),
    "replay": ("finished", EVERYONE),
    "download-record": ("finished", EVERYONE),
    "review": ("finished", EVERYONE),
    "review-progress": ("finished", EVERYONE),
    "review-position": ("", EVERYONE),
    "practice": ("", EVERYONE),
    "next-tactic": ("", NOBODY),  # It only redirects.
    "tactic": ("tactic", EVERYONE),
    "mistake": ("reviewed uid", ACCOUNTS),
    "next-step": ("against_master", {"owner"}),
    "quick-match": ("", EVERYONE),
    "javascript-catalog": ("", EVERYONE),
    "heading-font": ("", EVERYONE),
    "manifest": ("", EVERYONE),
    "service-worker": ("", EVERYONE),
    "offline": ("", EVERYONE),
    "puzzles:list": ("", EVERYONE),
    "puzzles:daily": ("", EVERYONE),
    "puzzles:archive": ("", EVERYONE),
    "puzzles:day": ("day", EVERYONE),
    "puzzles:result": ("day", {"owner"}),
    "puzzles:yesterday": ("", {"opponent"}),
    "puzzles:play": ("puzzle", EVERYONE),
    "puzzles:attempt": ("version scope", EVERYONE),
    "account": ("", ACCOUNTS),
    "account_email": ("", ACCOUNTS),
    "account-data": ("", ACCOUNTS),
    "delete-account": ("", ACCOUNTS),
    "account_change_password": ("", ACCOUNTS),
    "account_set_password": ("", NOBODY),  # Both accounts have one already.
    "account_logout": ("", ACCOUNTS),
    "account_login": ("", SIGNED_OUT),
    "account_signup": ("", SIGNED_OUT),
    "account_inactive": ("", EVERYONE),
    "account_reset_password": ("", EVERYONE),
    "account_reset_password_done": ("", EVERYONE),
    "account_reset_password_from_key": ("uid key", EVERYONE),  # says that the link is no good
    "friends": ("", ACCOUNTS),
    "friend-lists": ("", ACCOUNTS),
    "next-game": ("", NOBODY),  # It only redirects.
    "inbox": ("", EVERYONE),
    "inbox-list": ("", EVERYONE),
    "mail": ("", ACCOUNTS),
    "confirm-mail": ("key", NOBODY),
    "unsubscribe-mail": ("key", NOBODY),
    "report": ("", NOBODY),  # The test names nobody.
    "watch": ("", EVERYONE),
    "tournaments": ("", EVERYONE),
    "new-tournament": ("", ACCOUNTS),
    "tournament": ("running", EVERYONE),
    "tournament-projector": ("running", EVERYONE),
    "tournament-state": ("running", EVERYONE),
    "tournament-results": ("running", EVERYONE),
    "tournament-games": ("running", EVERYONE),
    "join-tournament": ("running", NOBODY),  # It only redirects.
    "manage-tournament": ("running", {"owner"}),
    "set-result": ("running uid uid", {"owner"}),
}
# Route: its arguments, and whose POST changes anything.
ACTIONS = {
    "new-room": ("", EVERYONE),
    "preferences": ("", EVERYONE),
    "nickname": ("", NOBODY),  # The test sends none.
    "inbox-read": ("", NOBODY),  # The test names no notice.
    "push-subscribe": ("", NOBODY),  # The test sends no subscription.
    "push-unsubscribe": ("", NOBODY),
    "mail-on": ("", NOBODY),  # Neither account has an address.
    "mail-off": ("", NOBODY),
    "switch-language": ("", NOBODY),  # It only sets a cookie.
    "join-room": ("challenge", {"opponent"}),
    "close-room": ("invitation", {"owner"}),
    "cancel-challenge": ("challenge", ACCOUNTS),
    "delete-import": ("imported", {"owner"}),
    "start-review": ("finished", EVERYONE),
    "play-on": ("", EVERYONE),
    "review-opinion": ("", NOBODY),  # It takes JSON, from anyone.
    "review-lines": ("", NOBODY),
    "play-rung": ("", EVERYONE),
    "tactic-move": ("tactic", NOBODY),  # These four take JSON.
    "tactic-hint": ("tactic", NOBODY),
    "mistake-move": ("reviewed uid", NOBODY),
    "mistake-hint": ("reviewed uid", NOBODY),
    "learn-from-mistakes": ("reviewed", {"opponent"}),
    "analysis-read": ("", NOBODY),
    "import-preview": ("", NOBODY),
    "friend-request": ("outsider", ACCOUNTS),
    "friend-accept": ("asker", {"owner"}),
    "friend-decline": ("asker", {"owner"}),
    "friend-remove": ("pal", {"owner"}),
    "friend-block": ("outsider", ACCOUNTS),
    "friend-unblock": ("pest", {"owner"}),
    "challenge": ("pal", {"owner"}),
    "sit-out": ("running", {"opponent"}),
    "withdraw": ("running", {"opponent"}),
    "start-tournament": ("open", {"owner"}),
    "start-round": ("open uid", {"owner"}),
    "end-tournament": ("running", {"owner"}),
    "remove-entrant": ("running entrant", {"owner"}),
    "let-back-in": ("open removed", {"owner"}),
}


def routes(resolver, namespace=""):
    for entry in resolver.url_patterns:
        if isinstance(entry, URLResolver):
            yield from routes(entry, f"{entry.namespace}:" if entry.namespace else namespace)
        else:
            yield f"{namespace}{entry.name}", entry


@pytest.fixture
def world(settings):
    settings.SENDS_MAIL = True
    names = ("owner", "opponent", "outsider", "asker", "pal", "pest")
    owner, opponent, _outsider, asker, pal, pest = players = [account(name) for name in names]
    for player in players[:2]:
        player.user.set_password("a long enough password")
        player.user.save()
    for other in (opponent, pal, asker):
        friends.request(other.user, owner.user)
    for other in (opponent, pal):
        friends.accept(owner.user, other.user)
    friends.block(owner.user, pest.user)
    puzzle, live = published(), begin(owner, opponent)
    Daily.objects.create(date=today(), version=puzzle.live)
    yesterday = Daily.objects.create(date=today() - DAY, version=puzzle.live).date
    DailyResult.objects.create(player=owner, date=yesterday, par=4, best=4)
    Attempt.objects.create(player=opponent, version=puzzle.live, scope=str(yesterday))
    running = Event.of([opponent, pal], organiser=owner).start()
    waiting = Event.of([opponent, pal, pest], organiser=owner)
    organising.remove(waiting.code, waiting.entrant(pest).pk)
    values = {
        "running": running.code,
        "open": waiting.code,
        "entrant": running.entrant(pal).pk,
        "removed": waiting.entrant(pest).pk,
        **{name: name for name in names},
        "live": live.code,
        "unfinished": live.game.code,
        "finished": beat(owner, opponent).code,
        "invitation": seating.open_online_room(owner).code,
        "challenge": challenges.send(owner.user, opponent.user).code,
        "imported": importing.store(owner, Record(("e2",))).code,
        "tactic": library.offered().first().code,
        "reviewed": reviewed(
            beat(owner, opponent), {"e2": (0.95, "e2h"), "e2 e8": (0.9, "e3")}
        ).code,
        "against_master": resigned_to_master(owner).code,
        "puzzle": puzzle.slug,
        "version": puzzle.live_id,
        "day": yesterday,
        "scope": Attempt.LIST,
        "test": Attempt.TEST,
        "lesson": "move",
        "uid": "1",
        "key": "guessed",
    }
    clients = [Client(), *map(browser_of, (Player.objects.create(), opponent, owner))]
    return SimpleNamespace(
        clients=dict(zip(VISITORS, clients, strict=True)),
        url=lambda route, keys="": reverse(route, args=[values[key] for key in keys.split()]),
        values=values,
    )


def shown(world, url):
    return {who for who, client in world.clients.items() if client.get(url).status_code == 200}


def stored():
    """Every row of ours, but for the blank guest that a stranger's first POST makes."""
    ours = [
        model for model in apps.get_models() if model.__module__.startswith(("rooms", "puzzles"))
    ]
    ours = [model for model in ours if model not in (Player, Tactic)]
    rows = [list(model._base_manager.order_by("pk").values()) for model in ours]
    rows.append(Tactic.objects.aggregate(Count("pk"), Sum("rating")))  # They are many and large.
    return rows, list(Player.objects.filter(theme="dark").values())


def test_every_route_is_listed():
    ours = {name for name, _entry in routes(get_resolver()) if not name.startswith("admin:")}
    assert ours == PAGES.keys() | ACTIONS.keys()


def test_who_is_shown_each_page(world):
    found = {route: shown(world, world.url(route, keys)) for route, (keys, _who) in PAGES.items()}
    assert found == {route: who for route, (_keys, who) in PAGES.items()}


def test_whose_post_changes_anything_and_a_get_never_does(world):
    before, found = stored(), {}
    fields = {"mode": "local", "theme": "dark", "moves": "e2", "side": "blue", "rung": 1}
    for route, (keys, _who) in ACTIONS.items():
        url, found[route] = world.url(route, keys), set()
        for who, client in world.clients.items():
            with transaction.atomic():
                assert client.get(url).status_code == 405
                client.post(url, fields)
                if stored() != before:
                    found[route].add(who)
                transaction.set_rollback(True)
    assert found == {route: who for route, (_keys, who) in ACTIONS.items()}


def test_only_a_rooms_players_are_seated_or_given_its_code(world):
    code = world.values["live"]
    for who, client in world.clients.items():
        seats = client.get(world.url("room", "live")).context["start"]["seats"]
        assert seats == {"owner": [0], "opponent": [1]}.get(who, [])
        assert (code in client.get(world.url("my-games")).text) == (who in ACCOUNTS)
        assert code not in client.get(world.url("profile", "owner")).text


@pytest.mark.parametrize(
    ("route", "keys"),
    [
        ("replay", "unfinished"),
        ("review", "unfinished"),
        ("review-progress", "unfinished"),
        ("download-record", "unfinished"),
        ("puzzles:attempt", "version test"),
    ],
)
def test_what_nobody_is_shown(world, route, keys):
    assert shown(world, world.url(route, keys)) == NOBODY


def test_the_admin_is_for_staff(world):
    sign_in, walked = reverse("admin:login"), 0
    for name, entry in routes(get_resolver()):
        if not name.startswith("admin:") or entry.name in {None, "login", "logout"}:
            continue
        keys, special = entry.pattern.regex.groupindex, {"app_label": "rooms", "day": "2031-03-01"}
        url = reverse(name, kwargs={key: special.get(key, "1") for key in keys})
        for client in world.clients.values():
            assert client.get(url).url.startswith(sign_in), url
            assert client.post(url).url.startswith(sign_in), url
        walked += 1
    assert walked > 30
