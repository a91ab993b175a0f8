import pytest

from rooms.accounts import merging, steps
from rooms.accounts.models import Player, User
from rooms.models import Seat
from rooms.services import commands, seating
from tests.rooms.accounts.people import (
    PASSWORD,
    account,
    browser,
    guest_browser,
    key_of,
    sign_in,
    sign_up,
)
from tests.support.steps import with_last_step

pytestmark = pytest.mark.django_db
TASTE = {"portrait": "messi", "theme": "dark", "sound": "false"}


def seats_in(client, room):
    return client.get(room.get_absolute_url()).context["start"]["seats"]


def taste_of(name):
    return Player.objects.values_list(*TASTE).get(user__username=name)


def test_signing_up_mid_game_keeps_the_seat_on_any_device_and_the_preferences():
    client = guest_browser(**TASTE)
    room = seating.open_online_room(Player.objects.create())
    commands.run(seating.join, room.code, client.guest.pk)
    assert sign_up(client, "anna", next=room.get_absolute_url()).url == room.get_absolute_url()
    assert seats_in(client, room) == seats_in(browser(User.objects.get()), room) == [1]
    assert taste_of("anna") == ("messi", "dark", False)
    assert not Player.objects.filter(token_hash=key_of(client)).exists()


@pytest.mark.parametrize(
    ("url", "field"), [("/accounts/login/", "login"), ("/admin/login/", "username")]
)
def test_signing_in_keeps_the_guests_seats_and_the_accounts_preferences(url, field):
    anna, client = account("anna", is_staff=True), guest_browser(**TASTE)
    room = seating.open_online_room(client.guest)
    client.post(url, {field: "anna", "password": PASSWORD})
    assert room.seats.get().player == anna.player
    assert taste_of("anna") == ("ronaldo", "auto", True)


def test_preferences_follow_the_account():
    anna = account("anna")
    browser(anna).post("/preferences/", TASTE)
    assert 'data-theme="dark" data-sound="off"' in browser(anna).get("/rules/").text


def test_nobody_ends_up_in_both_seats():
    anna, client = account("anna"), guest_browser()
    room = seating.open_online_room(anna.player)
    commands.run(seating.join, room.code, client.guest.pk)
    sign_in(client, "anna")
    assert seats_in(client, room) == [0]
    assert room.seats.get(number=1).player == client.guest


def test_a_merge_that_fails_leaves_the_guest_whole():
    def fail(guest, account):
        raise RuntimeError

    anna, client = account("anna"), guest_browser()
    room = seating.open_online_room(client.guest)
    with with_last_step(steps.guest_merging, fail), pytest.raises(RuntimeError):
        merging.merge(client.guest, anna.player)
    assert seats_in(client, room) == [0]


def test_of_two_sign_ins_in_one_browser_the_first_gets_the_guest():
    anna, ben, guest = account("anna"), account("ben"), guest_browser().guest
    merging.merge(guest, anna.player)
    merging.merge(guest, ben.player)
    assert Player.objects.get(pk=guest.pk).merged_into == anna.player


def test_what_a_request_makes_for_a_guest_who_signs_in_meanwhile_is_handed_over(monkeypatch):
    anna, client, open_room = account("anna"), guest_browser(), seating.open_local_room

    def sign_in_first(guest, start):
        merging.merge(guest, anna.player)
        return open_room(guest, start=start)

    monkeypatch.setattr(seating, "open_local_room", sign_in_first)
    client.post("/room/new/", {"mode": "local"})
    assert {seat.player for seat in Seat.objects.all()} == {anna.player}


def test_a_guest_made_by_a_request_that_set_off_before_the_sign_in_is_taken_over():
    client = browser(account("anna"))
    room = seating.open_online_room(Player.objects.create(token_hash=key_of(client)))
    client.get("/rules/")
    assert room.seats.get().player.user.username == "anna"
