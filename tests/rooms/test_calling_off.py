"""Nobody loses a game that they never saw."""

import pytest

from rooms.accounts.models import Player, User
from rooms.models import Ending, Origin
from rooms.services import commands, endings, overdue, rematch, seating
from rooms.services.actors import System
from tests.support.rooms import Match, enter, guest, leave, refused

DAY = 86_400


def is_called_off(match):
    scores = [seat["score"] for seat in match.snapshot["seats"]]
    return (match.game.ending, match.game.winner, scores) == (Ending.ABORTED, None, [0, 0])


@pytest.mark.parametrize("record", [[], ["e2"]])
@pytest.mark.parametrize("who", ["blue", "orange"])
@pytest.mark.parametrize("command", [endings.abort, endings.resign, endings.claim_win])
def test_either_player_may_call_it_off_until_both_have_moved(match, command, who, record):
    match.play(*record)
    commands.run(command, match.code, getattr(match, who), 1)
    assert is_called_off(match)


def test_nobody_may_once_both_have_moved(match):
    match.begin()
    with refused("already_begun"):
        commands.run(endings.abort, match.code, match.blue, 1)


@pytest.mark.parametrize("record", [[], ["e2"]])
@pytest.mark.parametrize(
    ("options", "seconds"),
    [
        ({"time_control": "5+3", "origin": Origin.QUICK_MATCH}, 30),
        ({"time_control": "5+3"}, DAY),
        ({"time_control": "3d"}, 3 * DAY),
        ({}, 7 * DAY),
    ],
)
def test_it_is_called_off_at_each_sides_first_move_deadline(db, options, seconds, record):
    match = Match.online(**options)
    for move in record:
        match.wait(seconds - 10)
        match.play(move)
    match.wait(seconds - 10)
    overdue.sweep()
    assert not match.game.is_over
    assert 0 < match.snapshot["game"]["abort_ms"] <= 10_000
    match.wait(10)
    overdue.sweep()
    assert is_called_off(match)


@pytest.fixture
def held(db):
    match = Match.online(time_control="1+1")
    match.play("e2")
    match.go_away(match.blue)
    match.play("e8")
    return match


@pytest.mark.parametrize("page", ["the room", "another"])
def test_a_live_clock_starts_when_the_player_who_left_is_back(held, page):
    held.wait(3600)
    overdue.sweep()
    game = held.snapshot["game"]
    assert (game["begun"], game["clock"]["running"], game["ending"]) == (False, False, None)
    connection = enter(held.blue, held.room if page == "the room" else None)
    game = held.snapshot["game"]
    assert (game["begun"], game["clock"]["running"]) == (True, True)
    assert game["clock"]["blue"] > 50_000
    leave(connection)
    held.wait(60)
    overdue.sweep()
    assert held.game.ending == Ending.TIME


def test_a_game_whose_clock_waits_has_not_begun(held):
    held.wait(3600)
    commands.run(endings.claim_win, held.code, held.orange, 1)
    assert is_called_off(held)


def test_a_game_whose_clock_waits_for_a_day_is_called_off(held):
    held.wait(DAY)
    overdue.sweep()
    assert is_called_off(held)


def test_deleting_the_account_calls_it_off_and_rules_out_a_rematch(db):
    user = User.objects.create_user("ana")
    ana, friend = Player.objects.get_or_create(user=user)[0], guest()
    match = Match(seating.open_online_room(ana), ana.pk, friend.pk)
    commands.run(seating.join, match.code, friend.pk)
    user.delete()
    assert is_called_off(match)
    assert [seat["deleted"] for seat in match.snapshot["seats"]] == [True, False]
    with refused("opponent_deleted"):
        commands.run(rematch.offer_rematch, match.code, friend.pk, 1)


def test_only_the_site_may_void_a_finished_game(match):
    commands.run(endings.resign, match.begin().code, match.blue, 1)
    with refused("not_seated"):
        commands.run(endings.void, match.code, match.blue, 1)
    commands.run(endings.void, match.code, System.SITE, 1)
    assert is_called_off(match)
