from datetime import timedelta
from functools import partial

import pytest
from django.utils import timezone

from rooms.accounts import friends, merging
from rooms.accounts.models import Player
from rooms.lobby.models import Ticket
from rooms.lobby.services import matching
from rooms.models import Ending, Room, Seat
from rooms.ratings.models import Rating
from rooms.services import overdue
from tests.rooms.accounts.people import account, at_once, browser, guest_browser
from tests.support.rooms import Match, refused

pytestmark = pytest.mark.django_db


def rated(name, value):
    player = account(name).player
    Rating.objects.create(player=player, value=value)
    return player


def seek(player, waited=0):
    return matching.seek(player, timezone.now() - timedelta(seconds=waited))


def seated(room):
    return {seat.player for seat in room.seats.all()}


def test_two_accounts_get_one_rated_game_that_every_tab_hears_of(anna, ben):
    assert seek(anna.player) is None
    room = seek(ben.player)
    matching.leave(anna.player.pk)  # one of her tabs
    assert seek(anna.player) == room == Room.objects.get()
    assert (room.rated, room.games.count(), seated(room)) == (True, 1, {anna.player, ben.player})


def test_a_game_with_a_guest_is_unrated(anna):
    seek(anna.player)
    assert seek(guest_browser().guest).rated is False


def test_the_nearest_rating_is_preferred():
    far, near, me = rated("far", 1410), rated("near", 1560), rated("me", 1500)
    assert (seek(far), seek(near)) == (None, None)
    assert seated(seek(me)) == {near, me}


def test_a_wide_gap_is_accepted_once_both_have_waited():
    strong, weak = rated("strong", 2000), rated("weak", 1400)
    assert (seek(strong, waited=600), seek(weak, waited=5)) == (None, None)
    Ticket.objects.filter(player=weak).update(since=timezone.now() - timedelta(seconds=26))
    seek(strong)
    assert seated(seek(weak)) == {strong, weak}


def test_two_tabs_are_not_opponents(anna):
    assert (seek(anna.player), seek(anna.player)) == (None, None)


def test_a_block_keeps_the_two_apart_but_not_from_others(anna, ben):
    friends.block(anna, ben)
    assert [seek(user.player) for user in (anna, ben, anna)] == [None] * 3
    assert seek(account("cleo").player)


@pytest.mark.parametrize(
    "go",
    [
        lambda user: matching.leave(user.player.pk),
        lambda user: Ticket.objects.update(seen_at=timezone.now() - matching.SILENCE),
        lambda user: user.delete(),
    ],
    ids=["closed the page", "fell silent", "deleted the account"],
)
def test_someone_who_has_left_is_not_paired(anna, ben, go):
    seek(anna.player)
    go(anna)
    assert seek(ben.player) is None


def test_a_guest_who_signs_in_is_not_paired_with_their_account(anna):
    guest = guest_browser().guest
    merging.merge(guest, anna.player)
    assert (seek(guest), seek(anna.player)) == (None, None)  # the guest's last word came late


def test_opening_the_page_again_starts_a_new_search_and_offers_master(anna, ben):
    seek(anna.player), seek(ben.player)
    client = browser(anna)
    assert 'name="mode" value="computer"' in client.get("/quick-match/").text
    assert seek(anna.player)
    client.post("/quick-match/")
    assert seek(anna.player) is None


@pytest.mark.django_db(transaction=True)
def test_a_crowd_with_two_tabs_each_gets_one_game_each():
    players = [account(f"p{number}").player for number in range(6)]
    for _round in range(2):
        at_once(*(partial(seek, player) for player in players * 2))
    assert sorted(Seat.objects.values_list("player", flat=True)) == [p.pk for p in players]


def test_a_ticket_left_by_a_crash_does_not_carry_over_to_the_next_search():
    player = rated("crashed", 1500)
    seek(player, waited=3600)
    matching.forget_match(player)
    assert Ticket.objects.count() == 1
    Ticket.objects.update(seen_at=timezone.now() - matching.SILENCE)
    matching.forget_match(player)
    assert not Ticket.objects.exists()


def test_a_match_with_no_move_in_30_seconds_is_called_off_and_both_search_on(anna, ben):
    seek(anna.player)
    first = Match(seek(ben.player), None, None)
    first.wait(31)
    overdue.sweep()
    assert first.game.ending == Ending.ABORTED
    browser(anna).post("/quick-match/")
    assert seek(anna.player) is None
    assert seek(ben.player) is None  # His page slept through it, and sends no POST.
    assert seek(ben.player) not in {None, first.room}


def suspend(user):
    Player.objects.filter(user=user).update(suspended_until=timezone.now() + timedelta(days=1))


def test_a_suspended_player_is_told_why_there_is_no_search(anna):
    suspend(anna)
    response = browser(anna).post("/quick-match/", {}, content_type="application/json")
    assert (response.status_code, response.json()["code"]) == (403, "suspended")
    with refused("suspended"):
        seek(Player.objects.get(user=anna))


def test_a_suspension_during_a_search_is_no_concern_of_the_rival(anna, ben):
    seek(anna.player)
    suspend(anna)
    assert seek(ben.player) is None
    with refused("suspended"):
        seek(anna.player)
