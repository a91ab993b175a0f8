from datetime import timedelta

import pytest
from django.utils import timezone

from rooms.accounts import friends
from rooms.lobby.models import Challenge
from rooms.lobby.services import challenges, site_state
from rooms.models import Ending, Game, Room
from rooms.services import commands, endings, expiry, seating
from tests.rooms.accounts.people import account, at_once, browser
from tests.support.rooms import Match, refused


def told(user):
    state = site_state.read_all([(user.player, "en")])[0]
    return [(each["status"], each["name"]) for each in state["challenges"]]


def test_one_post_makes_a_room_whose_second_seat_is_the_friends_alone(anna, ben):
    terms = {"time_control": "3+2", "rated": "on"}
    response = browser(anna).post("/friends/BEN/challenge/", terms)
    room = Room.objects.get()
    assert (response.url, room.time_control, room.rated) == (room.get_absolute_url(), "3+2", True)
    assert (told(anna), told(ben)) == ([], [("open", "anna")])
    with refused("seat_reserved"):
        commands.run(seating.join, room.code, account("cleo").player.pk)


def test_only_friends_can_be_challenged_and_only_on_known_terms(anna, ben):
    friends.request(anna, account("cleo"))
    client = browser(anna)
    assert "only your friends" in client.post("/friends/cleo/challenge/", follow=True).text
    assert "That is you" in client.post("/friends/anna/challenge/", follow=True).text
    assert client.post("/friends/ben/challenge/", {"time_control": "1+0"}).status_code == 400
    assert not Room.objects.exists()


def test_an_acceptance_is_news_until_the_challenger_moves(anna, ben):
    room = challenges.send(anna, ben)
    commands.run(seating.join, room.code, ben.player.pk)
    assert (told(anna), told(ben)) == ([("accepted", "ben")], [])
    Match(room, None, None).play("e2")
    assert told(anna) == []


def test_a_refusal_waits_for_the_challenger_to_see_it(anna, ben):
    browser(ben).post(f"/challenges/{challenges.send(anna, ben).code}/cancel/")
    assert (told(anna), told(ben), Room.objects.count()) == ([("declined", "ben")], [], 0)
    challenges.dismiss(ben.pk, Challenge.objects.get().pk)
    challenges.dismiss(anna.pk, Challenge.objects.get().pk)
    assert told(anna) == []


@pytest.mark.parametrize("url", ["/challenges/{}/cancel/", "/room/{}/close/"])
def test_a_withdrawn_challenge_leaves_nothing(anna, ben, url):
    code, client = challenges.send(anna, ben).code, browser(anna)
    assert [client.post(url.format(code)).status_code for _twice in range(2)] == [302, 302]
    assert (told(anna), told(ben), Room.objects.count()) == ([], [], 0)


def test_neither_a_stranger_nor_a_late_click_can_cancel(anna, ben):
    code = challenges.send(anna, ben).code
    with refused("not_seated"):
        commands.run(seating.close_room, code, account("cleo").player.pk)
    commands.run(seating.join, code, ben.player.pk)
    late = browser(ben).post(f"/challenges/{code}/cancel/", {}, content_type="application/json")
    assert (late.status_code, told(anna)) == (409, [("accepted", "ben")])


@pytest.mark.parametrize("end", [friends.remove, friends.block])
@pytest.mark.parametrize("by_challenger", [True, False])
def test_blocking_or_unfriending_withdraws_it(anna, ben, end, by_challenger):
    challenges.send(anna, ben)
    end(*((anna, ben) if by_challenger else (ben, anna)))
    assert (told(anna), told(ben), Room.objects.count()) == ([], [], 0)


def test_unfriending_leaves_a_game_that_has_begun(anna, ben):
    commands.run(seating.join, challenges.send(anna, ben).code, ben.player.pk)
    friends.remove(anna, ben)
    assert not Game.objects.get().is_over


def test_a_repeat_is_the_same_challenge_and_new_terms_replace_it(anna, ben):
    assert challenges.send(anna, ben) == challenges.send(anna, ben)
    newer = challenges.send(anna, ben, rated=True)
    assert (list(Room.objects.all()), told(ben)) == ([newer], [("open", "anna")])


def test_challenging_back_on_other_terms_leads_to_the_invitation(anna, ben):
    assert challenges.send(anna, ben, rated=True) == challenges.send(ben, anna)
    assert not Game.objects.exists()


@pytest.mark.django_db(transaction=True)
def test_challenges_that_cross_start_one_game(anna, ben):
    rooms = at_once(lambda: challenges.send(anna, ben), lambda: challenges.send(ben, anna))
    assert rooms == [Game.objects.get().room] * 2


@pytest.mark.parametrize(
    ("terms", "label"),
    [("1+1", "1+1"), ("15+10", "15+10"), ("1d", "1 day a move"), ("7d", "7 days a move")],
)
def test_every_time_control_can_be_rated_and_is_named_in_words(anna, ben, terms, label):
    browser(anna).post("/friends/ben/challenge/", {"time_control": terms, "rated": "on"})
    [challenge] = site_state.read_all([(ben.player, "en")])[0]["challenges"]
    assert (challenge["label"], challenge["rated"]) == (label, True)
    assert f"{label} · Rated" in browser(ben).get("/friends/lists/").text


@pytest.mark.parametrize("terms", ["", "3d", "5+3"])
def test_a_challenge_waits_for_weeks_and_its_absent_sender_cannot_lose(anna, ben, terms):
    room = challenges.send(anna, ben, time_control=terms)
    Room.objects.update(created_at=timezone.now() - timedelta(weeks=4))
    expiry.sweep()
    commands.run(seating.join, room.code, ben.player.pk)
    Match(room, None, None).wait(3600)
    commands.run(endings.claim_win, room.code, ben.player.pk, 1)
    assert Game.objects.values_list("ending", "winner").get() == (Ending.ABORTED, None)


def test_a_suspended_player_neither_challenges_nor_is_challenged(anna, ben):
    room = challenges.send(ben, anna)
    anna.player.suspended_until = timezone.now() + timedelta(days=1)
    anna.player.save()
    for terms in ("", "3d"):
        with refused("suspended"):
            challenges.send(anna, ben, time_control=terms)
    with refused("suspended"):
        commands.run(seating.join, room.code, anna.player.pk)
    with refused("blocked"):
        challenges.send(ben, anna, time_control="3d")
