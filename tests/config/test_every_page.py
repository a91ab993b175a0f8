"""Every page that takes no arguments, and one of each that does, seen with markup in every name."""

import re
from html.parser import HTMLParser

import pytest
from django.contrib import admin
from django.test import Client
from django.urls import URLResolver, get_resolver, reverse

from games.records import Record
from puzzles.days import today
from puzzles.models import Daily
from rooms.accounts import friends
from rooms.accounts.models import User
from rooms.archive.services import importing
from rooms.lobby.services import challenges
from rooms.models import Room
from rooms.services import listing, seating
from tests.puzzles.web.support import TRAP, Tab, published
from tests.support.history import account, beat, begin, browser_of

pytestmark = pytest.mark.django_db
# Short enough for any name. Left raw, it makes an element or an attribute called zz.
MARKUP = "\"'zz=><zz>"
TEXT = f"</script></title></textarea>{MARKUP}"


class Faults(HTMLParser):
    """What the policy would block, and what the markup would have become."""

    def __init__(self, page):
        super().__init__()
        self.found = []
        self.feed(page)

    def handle_starttag(self, tag, attributes):
        named = dict(attributes)
        is_inline = tag == "script" and "src" not in named and "json" not in named.get("type", "")
        if is_inline or tag in {"style", "zz"}:
            self.found.append(tag)
        self.found += [name for name in named if re.fullmatch("style|on.*|.*zz", name)]


def plain_routes(resolver, prefix="/"):
    for entry in resolver.url_patterns:
        route = prefix + str(entry.pattern)
        if "<" not in route:
            yield from plain_routes(entry, route) if isinstance(entry, URLResolver) else [route]


def admin_pages():
    for model in admin.site._registry:
        name = f"admin:{model._meta.app_label}_{model._meta.model_name}"
        yield reverse(f"{name}_changelist", query={"q": TEXT})
        for row in model._base_manager.order_by("-pk")[:2]:
            for view in ("change", "delete", "history"):
                yield reverse(f"{name}_{view}", args=[row.pk])


@pytest.fixture
def visit():
    """A member of staff, and the addresses of all that has been made with markup in it."""
    # No form takes such a username, but a game's pages do not depend on that.
    me, other, friend = account("staff"), account(MARKUP), account("friend")
    User.objects.filter(pk=me.user_id).update(is_staff=True, is_superuser=True, first_name=TEXT)
    friends.request(friend.user, me.user)
    friends.accept(me.user, friend.user)
    game = beat(me, other, "e2", rated=True)
    begin(other, me)
    challenges.send(friend.user, me.user)
    seating.open_online_room(other)
    imported = importing.store(me, Record(("e2",), {"Blue": TEXT, "Event": TEXT}, TEXT))
    defenders = [{**TRAP["defenders"][0], "name": MARKUP}, TRAP["defenders"][1]]
    puzzle = published(title=TEXT, hint=TEXT, defenders=defenders)
    Daily.objects.create(date=today(), version=puzzle.live)
    Tab(puzzle, client := browser_of(me)).send("hint")
    client.post("/admin/puzzles/puzzle/", {"action": "duplicate", "_selected_action": puzzle.pk})
    paths = [*plain_routes(get_resolver()), *admin_pages(), f"/friends/?q=x{MARKUP}"]
    paths += [thing.get_absolute_url() for thing in (*Room.objects.all(), imported, puzzle)]
    paths += [f"/game/{game.code}/", "/@staff/", f"/{MARKUP}/"]
    paths += [reverse("review", args=[code]) for code in (game.code, imported.code)]
    return client, [*paths, reverse("admin:puzzles_test_play", args=[puzzle.pk])]


def test_markup_stays_text_and_the_policy_holds_on_every_page(visit, settings):
    staff, paths = visit
    shown = set()
    for client, path in [(client, path) for path in paths for client in (staff, Client())]:
        response = client.get(path)
        assert response["Content-Security-Policy"] == settings.CONTENT_SECURITY_POLICY, path
        if response.get("Content-Type", "").startswith("text/html"):
            assert Faults(response.text).found == [], path
            if re.search(r"&lt;zz&gt;|\\u003Czz", response.text):
                shown.add(path)
    assert {
        "/",
        "/games/",
        "/games/imported/",
        f"/friends/?q=x{MARKUP}",
        "/puzzles/daily/",
    } <= shown
    assert {"/admin/", "/admin/puzzles/puzzle/", "/admin/rooms/game/"} <= shown
    assert len(shown) >= 35


def test_no_form_takes_markup_as_a_username(admin_client, client):
    fields = {"username": MARKUP, "password1": "over the wall", "password2": "over the wall"}
    for who, path in ((client, "/accounts/signup/"), (admin_client, "/admin/accounts/user/add/")):
        page = who.post(path, fields).text
        assert ("2 to 20 letters" in page, Faults(page).found) == (True, [])
    assert not User.objects.filter(username=MARKUP).exists()


@pytest.mark.parametrize(
    "page", [f"<p>{MARKUP}", f'<a title="{MARKUP}">', "<p style=x>", "<script>", "<a onclick=x>"]
)
def test_the_search_for_faults_finds_them(page):
    assert Faults(page).found


def test_error_pages_have_the_policy_and_it_allows_nothing_inline(monkeypatch):
    client = browser_of(account("anna"))
    client.raise_request_exception = False
    monkeypatch.setattr(listing, "unfinished_games", None)
    responses = [
        client.get("/", HTTP_HOST="elsewhere.example"),
        Client(enforce_csrf_checks=True).post("/room/new/"),
        client.get("/"),
    ]
    assert [response.status_code for response in responses] == [400, 403, 500]
    for response in responses:
        assert Faults(response.text).found == []
        assert response["Content-Security-Policy"].startswith("default-src 'self';")
        assert not re.search(r"unsafe|\*", response["Content-Security-Policy"])
