"""A tournament's game is an ordinary room, with a policy of its own."""

import pytest

from games.records import read_record, write_record
from rooms.accounts import friends
from rooms.archive.services import replays
from rooms.chat.services import writing
from rooms.lobby.services import running_games
from rooms.notices.services import inbox, wording
from rooms.ratings.models import RatingChange
from rooms.services import commands, endings, extra_time, overdue, rematch, seating
from rooms.services.actors import System
from tests.support.history import account, browser_of
from tests.support.rooms import enter, guest, leave, refused
from tests.support.tournaments import Event, finish

pytestmark = pytest.mark.django_db


@pytest.fixture
def event():
    return Event.of([account("Ann"), account("Ben")], rated=True, rounds=1).start()


@pytest.fixture
def match(event):
    return event.matches[0]


def result_of(event):
    return event.state["rounds"][0][0]["result"]


def attendances(event, match):
    return [event.entrant(it).attendance for it in (match.blue, match.orange)]


def told(player_id):
    return wording.describe_all(list(inbox.notices_of(player_id)))


def test_the_seats_are_taken_and_there_is_no_calling_off_no_gift_and_no_rematch(match):
    with refused("room_full"):
        commands.run(seating.join, match.code, guest().pk)
    for handler, *fields in ((endings.abort,), (endings.claim_win,), (extra_time.give_time, 0)):
        with refused("in_tournament"):
            commands.run(handler, match.code, match.blue, 1, *fields)
    finish(match)
    with refused("in_tournament"):
        commands.run(rematch.offer_rematch, match.code, match.blue, 1)
    assert RatingChange.objects.count() == 2


def test_both_are_told_and_called_from_any_page(match):
    for player in (match.blue, match.orange):
        (words,) = told(player)
        assert words.title.startswith("Your tournament game against")
        assert words.url == match.room.get_absolute_url()
        (game,) = running_games.describe(running_games.find([player])[player], player)
        assert game["live"]
    assert "You forfeit the game in" in told(match.blue)[0].body


@pytest.mark.parametrize(
    ("moves", "result", "expected"),
    [((), "0-1", ["away", "playing"]), (("e2",), "1-0", ["playing", "away"])],
)
def test_a_late_first_move_is_an_unrated_forfeit(event, match, moves, result, expected):
    enter(match.orange)
    match.play(*moves)
    match.wait(59)
    overdue.sweep()
    assert result_of(event) is None
    match.wait(1)
    overdue.sweep()
    assert (match.game.ending, result_of(event)) == ("forfeit", result)
    assert attendances(event, match) == expected
    assert not RatingChange.objects.exists()
    absent = (match.blue, match.orange)[len(moves)]
    assert "that you are back" in told(absent)[0].body


def test_if_neither_comes_neither_scores(event, match):
    match.wait(60)
    overdue.sweep()
    assert (result_of(event), attendances(event, match)) == ("0-0", ["away", "away"])
    assert [seat["score"] for seat in match.snapshot["seats"]] == [0, 0]
    assert replays.of_game(match.game).verdict == "No result"


def test_an_orange_who_came_and_then_lost_the_line_still_wins(event, match):
    connection = enter(match.orange, match.room)
    match.wait(60)
    leave(connection)
    overdue.sweep()
    assert result_of(event) == "0-1"


def test_in_a_slow_game_the_first_move_has_its_days_and_orange_need_not_come():
    event = Event.of(2, time_control="3d").start()
    (match,) = event.matches
    match.wait(3 * 86_400 - 5)
    overdue.sweep()
    assert result_of(event) is None
    match.wait(5)
    overdue.sweep()
    assert (match.game.ending, result_of(event)) == ("forfeit", "0-1")


def test_the_clock_runs_against_a_player_who_has_gone_and_no_win_can_be_claimed(event, match):
    match.begin().wait(290)
    assert match.snapshot["game"]["clock"]["running"]
    with refused("not_abandoned"):
        commands.run(endings.claim_win, match.code, match.orange, 1)
    match.wait(10)
    overdue.sweep()
    assert (match.game.ending, result_of(event)) == ("time", "0-1")
    assert attendances(event, match) == ["playing", "playing"]


def test_resigning_before_the_first_move_loses_unrated(event, match):
    commands.run(endings.resign, match.code, match.blue, 1)
    assert (result_of(event), attendances(event, match)) == ("0-1", ["playing", "playing"])
    assert not RatingChange.objects.exists()


def test_a_game_that_staff_void_scores_nothing(event, match):
    finish(match)
    commands.run(endings.void, match.code, System.SITE, 1)
    assert (result_of(event), set(event.points.values())) == ("0-0", {0})


def test_two_who_have_blocked_each_other_are_paired_with_no_chat():
    ann, ben = account("Ann"), account("Ben")
    friends.block(ann.user, ben.user)
    friends.block(ben.user, ann.user)
    (match,) = Event.of([ann, ben], organiser=ann).start().matches
    for player in (ann, ben):
        with refused("blocked"):
            writing.say(match.code, player.pk, phrase="hello")
    assert match.begin().game.has_begun


def test_a_forfeit_keeps_its_ending_through_a_record(match):
    match.play("e2")
    match.wait(60)
    overdue.sweep()
    record = read_record(write_record(replays.of_game(match.game).record))
    assert (record.ending, record.result) == ("forfeit", "1-0")


def test_only_those_in_the_tournament_are_given_its_link_in_a_room(event, match, client):
    url = match.room.get_absolute_url()
    for player in (*event.players, event.tournament.organiser):
        assert event.url in browser_of(player).get(url).text
    for visitor in (client, browser_of(account("Cleo"))):
        assert event.code not in visitor.get(url).text
