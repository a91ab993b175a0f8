import pytest
from django.template.loader import render_to_string
from django.test import Client

from rooms.accounts.identity import COOKIE
from rooms.accounts.models import Player
from rooms.models import Game, Move, Room, Seat
from tests.support.rooms import Match

pytestmark = pytest.mark.django_db


def visitor():
    client = Client()
    client.get("/")
    return client


def new_room(client, mode="online", **fields):
    return client.post("/room/new/", {"mode": mode, **fields}).url


def seats(client, url):
    return client.get(url).context["start"]["seats"]


def test_looking_around_stores_no_guest():
    assert visitor().cookies[COOKIE]["max-age"] >= 90 * 24 * 3600
    assert not Player.objects.exists()


def test_only_the_join_buttons_post_takes_the_seat():
    url, friend = new_room(visitor(), portrait="messi"), visitor()
    page = friend.get(url).text
    assert "Messi is waiting for you" in page
    assert "Join room" in page
    assert '<meta property="og:image" content="http://testserver/static/img/preview.png">' in page
    assert friend.get(f"{url}join/").status_code == 405
    assert Seat.objects.count() == 1
    friend.post(f"{url}join/")
    assert seats(friend, url) == [1]


def test_a_late_visitor_is_left_watching():
    url, late = new_room(visitor()), visitor()
    visitor().post(f"{url}join/")
    assert late.post(f"{url}join/").url == url
    assert seats(late, url) == []


def test_the_token_alone_brings_a_seat_back_and_is_not_stored():
    host, restarted = visitor(), Client()
    url = new_room(host)
    token = restarted.cookies[COOKIE] = host.cookies[COOKIE].value
    assert seats(restarted, url) == [0]
    assert token not in str(list(Player.objects.values()))


def test_another_sites_post_cannot_replace_the_token():
    response = Client(enforce_csrf_checks=True).post("/room/new/", {"mode": "local"})
    assert (response.status_code, COOKIE in response.cookies) == (403, False)
    assert "Take that one again" in response.text


def test_the_portrait_is_remembered_and_master_takes_the_other():
    client = visitor()
    assert client.post("/preferences/", {"portrait": "messi"}).status_code == 204
    assert client.post("/preferences/", {"portrait": "pele"}).status_code == 400
    new_room(client, "computer")
    game = Game.objects.get()
    assert (game.blue.portrait, game.orange.portrait) == ("messi", "ronaldo")


def test_unfinished_games_are_offered_with_those_waiting_for_me_first():
    client = visitor()
    urls = [new_room(client, mode) for mode in ("local", "computer", "computer", "online")]
    for room in Room.objects.order_by("pk")[:2]:
        Match(room, None, None).play("e2")
    page = client.get("/").text
    assert [url in page for url in urls] == [True, True, False, True]
    assert page.index(urls[0]) < page.index(urls[1])
    assert urls[0] not in visitor().get("/").text


def test_a_game_with_a_clock_comes_before_old_boards_and_before_a_new_game():
    host = visitor()
    for _ in range(5):
        new_room(host, "local")
        Match(Room.objects.latest("pk"), None, None).play("e2")
    url = new_room(host, time_control="3+2")
    visitor().post(f"{url}join/")
    Match(Room.objects.latest("pk"), None, None).play("e2")
    page = host.get("/").text
    assert page.index(url) < page.index("Play the computer")


def test_the_invitation_uses_the_network_address_when_opened_as_localhost(settings):
    settings.NETWORK_URL = "http://kitchen.example:8000"
    host = visitor()
    url = new_room(host)
    context = host.get(url, headers={"host": "localhost:8000"}).context
    assert context["link"] == f"http://kitchen.example:8000{url}"
    assert context["qr_code"].startswith("data:image/svg+xml")


@pytest.mark.parametrize("fields", [{}, {"mode": "x"}, {"mode": "online", "time_control": "1+0"}])
def test_a_bad_new_room_is_a_styled_400(fields):
    response = visitor().post("/room/new/", fields)
    assert (response.status_code, "Foul throw" in response.text) == (400, True)
    assert not Room.objects.exists()


@pytest.mark.parametrize(
    ("url", "words"), [("/no/", "Wide of the post"), ("/room/no/", "called off")]
)
def test_missing_pages_are_styled(client, url, words):
    response = client.get(url)
    assert (response.status_code, words in response.text) == (404, True)


def test_the_500_page_needs_no_request_and_no_database(django_assert_num_queries):
    with django_assert_num_queries(0):
        assert "Own goal" in render_to_string("500.html")


@pytest.mark.parametrize("model", [Room, Game, Move])
def test_staff_can_inspect_but_not_change(admin_client, match, model):
    match.play("e3h")
    row = model.objects.get()
    listing = f"/admin/rooms/{model._meta.model_name}/"
    assert str(row) in admin_client.get(listing, {"q": ""}).text
    assert str(row) in admin_client.get(f"{listing}{row.pk}/change/").text
    assert admin_client.post(f"{listing}{row.pk}/delete/", {"post": "yes"}).status_code == 403
