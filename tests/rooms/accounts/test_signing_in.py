import pytest
from django.test import Client

from rooms.accounts.urls import _account
from tests.rooms.accounts.people import (
    PASSWORD,
    account,
    browser,
    guest_browser,
    key_of,
    sign_in,
    sign_up,
    signed_in_as,
)

pytestmark = pytest.mark.django_db
LOCKED = "Too many failed sign-ins"


def admin_sign_in(client, name, password=PASSWORD):
    return client.post("/admin/login/", {"username": name, "password": password, "next": "/admin/"})


def test_the_name_may_be_typed_in_any_case_and_the_session_outlasts_the_browser(client):
    account("Anna")
    response = sign_in(client, " aNNa ")
    assert signed_in_as(client) == "Anna"
    assert response.cookies["sessionid"]["max-age"] >= 90 * 24 * 3600


@pytest.mark.parametrize("sends_mail", [True, False])
def test_an_email_address_gets_the_same_advice_whoever_has_it(client, settings, sends_mail):
    settings.SENDS_MAIL = sends_mail
    account("anna", email="anna.with.a.long.name@example.org")
    for address in ("anna.with.a.long.name@example.org", "nobody@example.org"):
        page = sign_in(client, address).text
        assert "Sign in with your username, not your email address." in page
        assert ("reset mail names it" in page) == sends_mail
        assert 'maxlength="254"' in page
    assert signed_in_as(client) == ""
    sign_in(client, "@anna")
    assert signed_in_as(client) == "anna"


def test_the_way_back_survives_switching_between_the_two_forms(client):
    assert 'href="/accounts/login/?next=%2Frules%2F%3Fa%3D1"' in client.get("/rules/?a=1").text
    page = client.get("/accounts/login/?next=/rules/").text
    assert 'href="/accounts/signup/?next=%2Frules%2F"' in page
    assert 'name="next" value="/rules/"' in sign_up(client, "x", next="/rules/").text
    assert sign_up(client, "anna", next="/rules/").url == "/rules/"


@pytest.mark.parametrize(
    "target",
    [
        "https://example.org/",
        "//example.org",
        "http://localhost:1/",
        "word",
        "/\0",
        "/" + "a" * 3000,
    ],
    ids=lambda target: ascii(target[:24]),
)
def test_the_way_back_never_leaves_the_site(client, target):
    account("anna")
    assert sign_in(client, "anna", next=target).url == "/"


def test_ten_failures_lock_the_name_everywhere_but_not_the_address(client):
    account("anna", is_staff=True), account("ben")
    for _try in range(5):
        assert LOCKED not in sign_in(client, "anna", "guess").text
        assert LOCKED not in admin_sign_in(client, "ANNA", "guess").text
    assert LOCKED in sign_in(client, "anna").text
    assert LOCKED in admin_sign_in(client, "anna").text
    assert LOCKED in sign_in(Client(headers={"host": "localhost:81"}), "Anna").text
    assert sign_in(client, "ben").status_code == 302


def test_an_address_that_tries_many_names_is_stopped(client, settings):
    settings.ACCOUNT_RATE_LIMITS = {"login_failed": "10/5m/key,3/5m/ip"}
    assert [LOCKED in sign_in(client, f"n{n}").text for n in range(4)] == [False] * 3 + [True]


def test_only_staff_get_in_by_the_admins_form(client):
    account("anna"), account("boss", is_staff=True)
    assert admin_sign_in(client, "anna").status_code == 200
    assert admin_sign_in(client, "a\0").status_code == 200
    assert admin_sign_in(client, "boss").url == "/admin/"


def test_a_disabled_account_is_told_so(client):
    account("anna", is_active=False)
    assert "Account disabled" in client.get(sign_in(client, "anna").url).text
    assert signed_in_as(client) == ""


@pytest.mark.parametrize("route", ["/accounts/logout/", "/admin/logout/"])
def test_signing_out_leaves_the_next_person_nothing(route):
    client = guest_browser(theme="dark")
    room = client.post("/room/new/", {"mode": "local"}).url
    account("anna", is_staff=True)
    sign_in(client, "anna")
    key = key_of(client)
    assert "no-store" in client.get("/rules/")["Cache-Control"]
    client.post(route)
    assert key_of(client) != key
    page = client.get("/")
    assert "anna" not in page.text
    assert 'data-theme="auto"' in page.text
    assert client.get(room).context["start"]["seats"] == []


def test_a_get_signs_nobody_out_and_a_guest_keeps_their_token():
    client, guest = browser(account("anna")), guest_browser()
    client.get("/accounts/logout/")
    guest.post("/accounts/logout/")
    assert (signed_in_as(client), key_of(guest)) == ("anna", guest.guest.token_hash)


@pytest.mark.parametrize("signed_in", [False, True])
@pytest.mark.parametrize("mail", [False, True])
def test_every_account_page_is_in_the_sites_look(settings, signed_in, mail):
    settings.SENDS_MAIL = mail
    client = browser(account("anna") if signed_in else None)
    paths = [str(route.pattern) for route in _account if route.name != "account-data"]
    for path in [*paths[:-1], "password/reset/key/1-bad/", f"password/reset/key/{'z' * 13}-%00/"]:
        response = client.get(f"/accounts/{path}", follow=True)
        assert (response.status_code, "site-header" in response.text) == (200, True), path


def test_while_redis_is_down_people_sign_in_and_guesses_are_still_limited(
    client, settings, tmp_path
):
    backend = "rooms.common.cache.RedisOrMemoryCache"
    settings.CACHES = {"default": {"BACKEND": backend, "LOCATION": f"unix://{tmp_path}/absent"}}
    settings.ACCOUNT_RATE_LIMITS = {"login_failed": "1/5m/key"}
    account("anna")
    assert [LOCKED in sign_in(client, "ben").text for _try in range(2)] == [False, True]
    assert sign_in(client, "anna").status_code == 302
