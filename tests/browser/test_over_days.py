"""Friends who are never online together."""

import re
from contextlib import ExitStack

import pytest
from playwright.sync_api import expect

from tests.browser.conftest import UNUSED_PUSH_HOST
from tests.browser.members import from_menu, link, sign_up
from tests.browser.notifications import Screen, give_subscription
from tests.browser.players import button, choose_option, invite, join, moves, play, result, wait
from tests.support.programs import wait_for
from tests.support.push_service import Device, PushService
from tests.support.records import BLUE_WINS
from tests.support.services import full_stack, worker
from tests.support.site import Site

DAY = 86_400
ASK = "Tell me when it is my move"
IS_STORED = "() => !Object.keys(localStorage).some((key) => key.startsWith('wallpass:move'))"
IPHONE = "Mozilla/5.0 (iPhone; CPU iPhone OS 18_0 like Mac OS X) AppleWebKit/605.1.15 Safari/604.1"


@pytest.fixture
def service(tmp_path):
    with PushService(tmp_path) as service:
        yield service


@pytest.fixture(params=["sqlite", "postgres"])
def own_site(request, service, tmp_path):
    environment = {"DJANGO_SETTINGS_MODULE": "tests.browser.settings", **service.environment}
    with ExitStack() as stack:
        if request.param == "sqlite":
            site = stack.enter_context(Site(tmp_path, **environment))
        else:
            site = stack.enter_context(full_stack(tmp_path, **environment))
            stack.enter_context(worker(site, "notices"))
        yield site
    assert "Traceback" not in site.server.output(), site.server.output()


class Friend:
    """A guest with a phone, who opens the site only when a notice tells them to."""

    def __init__(self, page, device):
        self.page, self.device, self._read = page, device, 0
        give_subscription(page.context, device)

    def allow_pushes(self):
        self.page.locator("#game").get_by_role("button", name=ASK).tap()
        expect(self.page.locator("#toast")).to_have_text("Notifications are on.")

    def leave(self):
        room = self.page.url
        self.page.goto("about:blank")
        wait_for(lambda: '"away_ms": null' not in self.page.request.get(room).text(), "them to go")

    def next_push(self):
        wait_for(lambda: self.device.received[self._read :], "a push")
        self._read += 1
        return self.device.received[self._read - 1].content


def test_two_guests_finish_a_slow_game_through_notices_alone(own_site, service, new_page):
    ana, ben = friends = [
        Friend(new_page(phone=True, site=own_site, service_workers="allow"), service.new_device())
        for _guest in range(2)
    ]
    room = invite(ana.page, "3 days")
    ana.page.wait_for_load_state()
    ana.page.get_by_label("Your nickname").fill("Ana")
    ana.page.keyboard.press("Enter")
    expect(ana.page.locator(".nickname")).to_contain_text("Saved.")
    ana.allow_pushes()
    ana.leave()
    ben.page.goto(room)
    expect(ben.page.locator("h1")).to_contain_text("Ana (guest)")
    button(ben.page, "Join room").tap()
    button(ben.page, "Keep Blue at the bottom").tap()
    ben.allow_pushes()
    ben.leave()

    titles = []
    for ply, move in enumerate(BLUE_WINS):
        friend = friends[ply % 2]
        push = friend.next_push()
        titles.append(push["title"])
        if ply in (2, 3):  # Over four days in all, which a single clock of three would not allow.
            wait(own_site, room, 2.5 * DAY)
            assert "running low" in friend.next_push()["title"]
        if ply in (1, 6):
            friend.page.goto("/")
            link(friend.page, "Inbox 1").tap()
            friend.page.get_by_role("link", name=push["title"]).tap()
        else:
            friend.page.goto(push["url"])
        if ply == 5:  # The service takes nothing until the site has been killed with a push owed.
            service.status, service.paths_asked = 503, []
        play(friend.page, move)
        friend.page.wait_for_function(IS_STORED)
        friend.leave()
        if ply == 5:
            wait_for(lambda: service.paths_asked, "a try")
            own_site.kill()
            service.status = 201
            own_site.start()

    turns = ["Your move against Ana (guest)", "Your move against Messi"]
    assert titles == ["Messi joined your game", *turns * 7]
    last = ben.next_push()
    assert last["title"] == "You lost against Ana (guest)"
    ben.page.goto(last["url"])
    expect(result(ben.page)).to_have_text("Ana (guest) wins")
    expect(moves(ben.page)).to_have_text(BLUE_WINS)
    ben.page.goto("/inbox/")
    expect(ben.page.locator("#notices")).to_contain_text("Nothing new.")

    screen, earlier = Screen(ben.page.context), ben.device.received[0].content
    assert screen.receive(earlier) == [[earlier["title"], False]]
    assert screen.receive(last) == [[last["title"], False]]
    for repeat in (last, earlier):
        assert screen.receive(repeat) == [[last["title"], True]]
    assert room.endswith(screen.tap())


def test_push_is_registered_at_each_visit_follows_a_sign_up_and_ends_at_sign_out(new_page):
    page = new_page(service_workers="allow")
    give_subscription(page.context, Device(UNUSED_PUSH_HOST))

    def registering(action):
        with page.expect_response("**/push/subscribe/") as response:
            action()
        return response.value.status

    page.goto("/inbox/")
    assert page.evaluate("Notification.permission") == "default"
    assert registering(button(page, ASK).click) == 201
    expect(button(page, "Turn off notifications")).to_be_visible()
    sign_up(page, "pushed")
    assert registering(page.reload) == 200
    from_menu(page, "Sign out")
    page.wait_for_function("() => !localStorage['subscribed with']")
    page.goto("/inbox/")
    expect(button(page, ASK)).to_be_visible()


def test_an_iphone_is_told_to_add_the_site_to_its_home_screen(new_page):
    page = new_page(phone=True, user_agent=IPHONE)
    invite(page, "1 day")
    page.locator("#game").get_by_role("button", name=ASK).tap()
    expect(page.get_by_text("first add Wallpass to the home screen")).to_be_visible()


def test_a_host_who_left_loses_nothing_and_is_told(site, new_page):
    host, friend = new_page(), new_page(phone=True)
    room = invite(host, "5+3")
    host.goto("about:blank")
    join(friend, room)
    expect(friend.locator(".offers")).to_contain_text("The clocks start when they are back.")
    friend.locator(".offers").get_by_role("button", name="Call off").tap()
    expect(result(friend)).to_have_text("Called off")
    host.goto("/inbox/")
    expect(host.locator("#notices")).to_contain_text("Your game against Messi was called off")


def test_a_day_is_given_to_the_opponent(new_page):
    host, friend = new_page(), new_page(phone=True)
    join(friend, invite(host, "1 day"))
    choose_option(friend, "Give a day more")
    expect(host.locator(".player.side--blue .player__clock")).to_have_text(re.compile("2 d"))
    expect(host.locator(".player.side--orange .player__clock")).to_have_text(re.compile("1 d"))
