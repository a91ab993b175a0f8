"""Which notices each event makes, and what clears them."""

import json
from datetime import timedelta
from importlib import import_module

import pytest
from django.apps import apps
from django.db import transaction
from django.test import Client
from django.utils import timezone

from rooms.accounts import friends, merging
from rooms.chat.services import writing
from rooms.lobby.services import challenges
from rooms.notices.models import Notice, Reminder
from rooms.notices.services import inbox, player_data, reminders, wording
from rooms.services import commands, endings, extra_time, overdue, presence, rematch, seating
from tests.support.history import account, begin, browser_of
from tests.support.rooms import Match, enter, guest, leave

HOUR, DAY = 3600, 86_400


def kinds(player_id):
    return [notice.kind for notice in inbox.notices_of(player_id).reverse()]


def latest(player_id):
    title, body, _url = wording.describe(inbox.notices_of(player_id).first())
    return title, body


@pytest.fixture
def slow():
    return Match.online(time_control="3d")


def test_a_game_has_one_notice_of_whose_move_it_is(slow):
    assert (kinds(slow.blue), kinds(slow.orange)) == (["joined"], [])
    slow.play("e2")
    assert (kinds(slow.blue), kinds(slow.orange)) == ([], ["your_move"])
    slow.play("e8")
    assert (kinds(slow.blue), kinds(slow.orange)) == (["your_move"], [])
    assert latest(slow.blue) == ("Your move against Messi", "Your time runs out in 3\xa0days.")


def test_seeing_the_game_clears_it_but_another_page_or_a_hidden_tab_does_not(slow):
    enter(slow.blue)
    assert kinds(slow.blue) == ["joined"]
    tab = enter(slow.blue, slow.room)
    slow.play("e2", "e8")
    assert kinds(slow.blue) == []
    presence.set_hidden(tab, True)
    slow.play("e3", "e7")
    assert kinds(slow.blue) == ["your_move"]
    presence.set_hidden(tab, False)
    leave(tab)
    assert kinds(slow.blue) == []


def test_a_notice_is_stored_with_its_cause_or_not_at_all(slow):
    with transaction.atomic():
        slow.play("e2")
        transaction.set_rollback(True)
    assert (kinds(slow.blue), kinds(slow.orange)) == (["joined"], [])


def test_games_against_master_make_none(computer):
    computer.play("e2", "e8")
    assert not Notice.objects.exists()


def test_a_challenge_and_each_answer():
    ann, bob = account("Ann"), account("Bob")
    for pair in ((ann, bob), (bob, ann)):
        friends.request(*(player.user for player in pair))
    room = challenges.send(ann.user, bob.user, time_control="1d", rated=True)
    assert latest(bob.pk) == ("Ann challenges you", "1 day a move · Rated")
    commands.run(seating.close_room, room.code, bob.pk)
    assert (latest(ann.pk)[0], kinds(bob.pk)) == ("Bob declined your challenge", [])
    commands.run(seating.join, challenges.send(ann.user, bob.user).code, bob.pk)
    assert (latest(ann.pk)[0], kinds(bob.pk)) == ("Bob accepted your challenge", [])


def test_offers_come_and_go(slow):
    slow.play("e2", "e8")
    commands.run(endings.offer_draw, slow.code, slow.blue, 1)
    assert kinds(slow.orange) == ["draw_offer"]
    commands.run(endings.cancel_draw, slow.code, slow.blue, 1)
    assert kinds(slow.orange) == []
    commands.run(endings.resign, slow.code, slow.blue, 1)
    commands.run(rematch.offer_rematch, slow.code, slow.blue, 1)
    assert (kinds(slow.blue), kinds(slow.orange)) == ([], ["game_ended", "rematch_offer"])
    commands.run(rematch.cancel_rematch, slow.code, slow.blue, 1)
    assert latest(slow.orange) == ("You won against Ronaldo", "Ronaldo resigned.")


def test_many_messages_make_one_notice_which_does_not_quote_them(slow):
    for text in ("secret", "words"):
        writing.say(slow.code, slow.blue, text=text)
    assert kinds(slow.orange) == ["message"]
    assert latest(slow.orange) == ("Ronaldo sent you a message", "Open the game to read it.")


def test_a_warning_comes_once_and_then_the_end(slow):
    slow.begin().wait(2 * DAY - HOUR)
    reminders.sweep()
    assert kinds(slow.blue) == ["your_move"]
    slow.wait(2 * HOUR)
    reminders.sweep()
    (warning,) = inbox.notices_of(slow.blue)
    reminders.sweep()
    assert (warning.kind, list(inbox.notices_of(slow.blue))) == ("time_low", [warning])
    slow.wait(DAY)
    overdue.sweep()
    assert (kinds(slow.blue), kinds(slow.orange)) == (["game_ended"], ["game_ended"])
    assert latest(slow.blue) == ("You lost against Messi", "You ran out of time.")


def test_more_time_takes_a_warning_back_until_it_is_true_again(slow):
    slow.begin().wait(2 * DAY + HOUR)
    reminders.sweep()
    commands.run(extra_time.give_time, slow.code, slow.orange, 1, 0)
    assert kinds(slow.blue) == ["your_move"]
    slow.wait(DAY)
    reminders.sweep()
    assert kinds(slow.blue) == ["time_low"]


def test_with_no_clock_the_warning_is_of_the_claim(match):
    match.begin().wait(6 * DAY + HOUR)
    reminders.sweep()
    assert latest(match.blue)[1].endswith("your opponent can claim the win in 23\xa0hours.")


def test_with_no_clock_a_visit_takes_the_warning_back_and_it_comes_again(match):
    match.begin().wait(6.1 * DAY)
    reminders.sweep()
    assert kinds(match.blue) == ["time_low"]
    leave(enter(match.blue))
    assert kinds(match.blue) == ["your_move"]
    match.wait(6.1 * DAY)
    reminders.sweep()
    assert kinds(match.blue) == ["time_low"]


def test_a_game_that_was_open_at_the_upgrade_warns_its_player(match):
    match.begin()
    Notice.objects.all().delete()
    Reminder.objects.all().delete()
    migration = import_module("rooms.notices.migrations.0002_reminders_of_open_games")
    migration.plan_reminders(apps, None)
    for wait, kind in ((5 * HOUR, "your_move"), (6 * DAY, "time_low")):
        match.wait(wait)
        reminders.sweep()
        assert kinds(match.blue) == [kind]


def test_a_message_or_an_offer_still_says_that_it_is_your_move(slow):
    slow.begin()
    at_stake = "It is your move. Your time runs out in 3\xa0days."
    writing.say(slow.code, slow.orange, phrase="good_luck")
    assert latest(slow.blue) == ("Messi sent you a message", at_stake)
    commands.run(endings.offer_draw, slow.code, slow.orange, 1)
    assert latest(slow.blue) == ("Messi offers a draw", at_stake)


def test_an_offer_that_is_made_again_and_again_is_pushed_once(slow, monkeypatch):
    slow.begin()
    monkeypatch.setattr(inbox.push, "owe", (pushed := []).append)
    for _ in range(3):
        commands.run(endings.offer_draw, slow.code, slow.blue, 1)
        assert kinds(slow.orange) == ["draw_offer"]
        commands.run(endings.cancel_draw, slow.code, slow.blue, 1)
        assert kinds(slow.orange) == []
    assert len(pushed) == 1


def test_opening_a_challenge_clears_its_notice():
    ann, bob = account("ann"), account("bob")
    path = seating.open_online_room(ann, time_control="3d", reserved_for=bob).get_absolute_url()
    Client().get(path)
    assert kinds(bob.pk) == ["challenge"]
    browser_of(bob).get(path)
    assert kinds(bob.pk) == []


def test_a_game_that_is_called_off_says_so(slow):
    slow.wait(3 * DAY)
    overdue.sweep()
    assert latest(slow.blue) == ("Your game against Messi was called off", "Nobody won or lost.")


def test_the_page_shows_only_ones_own_as_text_and_reading_uncounts_them():
    host, other = guest(), guest(nickname="A <b>")
    match = begin(host, other, time_control="3d")
    notice, client = Notice.objects.get(), browser_of(host)
    page = client.get("/inbox/").text
    assert "A &lt;b&gt; (guest) joined your game" in page
    assert match.room.get_absolute_url() in page
    for stranger in (Client(), browser_of(other)):
        assert match.code not in stranger.get("/inbox/").text
        stranger.post("/inbox/read/", {"notice": notice.pk})
    assert client.post("/inbox/read/", {"notice": "x"}).status_code == 400
    assert inbox.unread_counts([host.pk]) == {host.pk: 1}
    client.post("/inbox/read/", {"notice": notice.pk})
    assert (inbox.unread_counts([host.pk]), kinds(host.pk)) == ({}, ["joined"])


def test_notices_expire(slow):
    Notice.objects.update(expires_at=timezone.now() - timedelta(seconds=1))
    assert inbox.unread_counts([slow.blue]) == {}
    player_data.delete_old()
    assert not Notice.objects.exists()


def test_they_follow_a_guest_are_in_the_download_and_go_with_the_account():
    visitor, ann = guest(), account("Ann")
    begin(visitor, account("Bob"), time_control="3d")
    merging.merge(visitor, ann)
    (row,) = json.loads(browser_of(ann).get("/accounts/data/").content)["notices"]
    assert (row["kind"], row["title"]) == ("joined", "Bob joined your game")
    ann.user.delete()
    assert not Notice.objects.filter(player=ann).exists()
