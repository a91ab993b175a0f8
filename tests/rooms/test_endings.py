import pytest

from games.rules import Side
from rooms.accounts.models import Player
from rooms.models import Ending
from rooms.services import commands, endings, overdue, rematch, seating
from tests.support.rooms import Match, enter, guest, leave, refused

WEEK = 7 * 24 * 3600
COMMANDS = [
    endings.abort,
    endings.resign,
    endings.offer_draw,
    endings.accept_draw,
    endings.cancel_draw,
    endings.claim_win,
    rematch.offer_rematch,
    rematch.cancel_rematch,
]


def outcome(match):
    return match.game.ending, match.game.winner


@pytest.mark.parametrize("command", COMMANDS)
def test_a_stranger_or_a_stale_page_can_change_nothing(match, command):
    with refused("not_seated"):
        commands.run(command, match.code, Player.objects.create().pk, 1)
    with refused("stale"):
        commands.run(command, match.code, match.blue, 2)


def test_a_player_may_resign_out_of_turn_but_only_once(match):
    match.begin()
    commands.run(endings.resign, match.code, match.orange, 1)
    assert outcome(match) == (Ending.RESIGNATION, Side.BLUE)
    with refused("game_over"):
        commands.run(endings.resign, match.code, match.blue, 1)


def test_on_a_shared_device_the_side_to_move_resigns(db):
    player = Player.objects.create()
    match = Match(seating.open_local_room(player), player.pk, player.pk)
    match.play("e2")
    commands.run(endings.resign, match.code, player.pk, 1)
    assert outcome(match) == (Ending.RESIGNATION, Side.BLUE)


@pytest.mark.parametrize("answer", [endings.accept_draw, endings.offer_draw])
def test_a_draw_takes_both_players(match, answer):
    commands.run(endings.offer_draw, match.code, match.blue, 1)
    commands.run(endings.offer_draw, match.code, match.blue, 1)
    with refused("no_offer"):
        commands.run(endings.accept_draw, match.code, match.blue, 1)
    commands.run(answer, match.code, match.orange, 1)
    assert outcome(match) == (Ending.AGREEMENT, None)
    assert [seat["score"] for seat in match.snapshot["seats"]] == [0.5, 0.5]


def test_a_draw_offer_outlives_the_offerers_move_but_not_the_opponents(match):
    commands.run(endings.offer_draw, match.code, match.blue, 1)
    match.play("e2")
    assert match.snapshot["game"]["draw_offer"] == "blue"
    match.play("e8")
    with refused("no_offer"):
        commands.run(endings.accept_draw, match.code, match.orange, 1)


def test_a_declined_draw_cannot_be_accepted(match):
    commands.run(endings.offer_draw, match.code, match.blue, 1)
    commands.run(endings.cancel_draw, match.code, match.orange, 1)
    with refused("no_offer"):
        commands.run(endings.accept_draw, match.code, match.orange, 1)


@pytest.mark.parametrize("command", [endings.offer_draw, endings.claim_win])
def test_master_neither_draws_nor_leaves(computer, command):
    with refused("online_only"):
        commands.run(command, computer.code, computer.blue, 1)


@pytest.mark.parametrize(("time_control", "seconds"), [("5+3", 120), ("", WEEK)])
def test_the_win_can_be_claimed_from_someone_long_gone_on_their_turn(db, time_control, seconds):
    match = Match.online(time_control=time_control).begin()
    assert match.snapshot["room"]["abandon_ms"] == 1000 * seconds
    match.go_away(match.orange)
    match.wait(seconds + 10)
    with refused("not_abandoned"):
        commands.run(endings.claim_win, match.code, match.blue, 1)
    match.play("e3")
    match.wait(seconds - 10)
    with refused("not_abandoned"):
        commands.run(endings.claim_win, match.code, match.blue, 1)
    match.wait(10)
    commands.run(endings.claim_win, match.code, match.blue, 1)
    assert outcome(match) == (Ending.ABANDONMENT, Side.BLUE)


@pytest.mark.parametrize("page", ["the room", "another"])
def test_a_slow_opponent_who_is_here_or_has_just_left_cannot_be_claimed_against(match, page):
    match.begin()
    connection = enter(match.blue, match.room if page == "the room" else None)
    match.wait(2 * WEEK)
    with refused("not_abandoned"):
        commands.run(endings.claim_win, match.code, match.orange, 1)
    leave(connection)
    with refused("not_abandoned"):
        commands.run(endings.claim_win, match.code, match.orange, 1)


def test_a_seat_that_passed_to_an_account_which_is_here_cannot_be_claimed_against(match):
    account = guest()
    enter(account.pk)
    match.begin().wait(2 * WEEK)
    match.room.seats.filter(player=match.blue).update(player=account)
    with refused("not_abandoned"):
        commands.run(endings.claim_win, match.code, match.orange, 1)


def test_a_rematch_needs_both_and_swaps_colours_and_keeps_the_score(match):
    match.begin()
    with refused("game_not_over"):
        commands.run(rematch.offer_rematch, match.code, match.blue, 1)
    commands.run(endings.resign, match.code, match.orange, 1)
    commands.run(rematch.offer_rematch, match.code, match.blue, 1)
    commands.run(rematch.offer_rematch, match.code, match.blue, 1)
    assert (match.game.number, match.snapshot["game"]["rematch_offer"]) == (1, 0)
    commands.run(rematch.offer_rematch, match.code, match.orange, 1)
    assert (match.game.number, match.game.blue.player_id) == (2, match.orange)
    with refused("stale"):
        commands.run(rematch.offer_rematch, match.code, match.orange, 1)
    match.begin()
    commands.run(endings.resign, match.code, match.orange, 2)
    assert [seat["score"] for seat in match.snapshot["seats"]] == [2, 0]


@pytest.mark.parametrize("who", ["blue", "orange"])
def test_a_withdrawn_or_declined_rematch_starts_nothing(match, who):
    commands.run(endings.resign, match.code, match.orange, 1)
    commands.run(rematch.offer_rematch, match.code, match.blue, 1)
    commands.run(rematch.cancel_rematch, match.code, getattr(match, who), 1)
    commands.run(rematch.offer_rematch, match.code, match.orange, 1)
    assert (match.game.number, match.snapshot["game"]["rematch_offer"]) == (1, 1)


def test_master_agrees_to_a_rematch_at_once(computer):
    commands.run(endings.resign, computer.code, computer.blue, 1)
    commands.run(rematch.offer_rematch, computer.code, computer.blue, 1)
    assert (computer.game.number, computer.game.blue.is_master) == (2, True)


@pytest.mark.parametrize(("time_control", "lapses"), [("3+2", True), ("", False), ("3d", False)])
def test_an_offer_of_a_live_rematch_lapses_a_minute_after_its_sender_left(db, time_control, lapses):
    match = Match.online(time_control=time_control)
    here = enter(match.blue)
    commands.run(endings.abort, match.code, match.orange, 1)
    commands.run(rematch.offer_rematch, match.code, match.blue, 1)
    match.wait(600)
    leave(here)
    match.wait(55)
    overdue.sweep_offers()
    assert match.snapshot["game"]["rematch_offer"] == 0
    match.wait(5)
    overdue.sweep_offers()
    assert match.snapshot["game"]["rematch_offer"] == (None if lapses else 0)


def test_accepting_a_lapsed_offer_before_the_sweep_makes_a_new_offer(db):
    match = Match.online(time_control="3+2")
    commands.run(endings.abort, match.code, match.orange, 1)
    commands.run(rematch.offer_rematch, match.code, match.blue, 1)
    match.go_away(match.blue)
    match.wait(60)
    commands.run(rematch.offer_rematch, match.code, match.orange, 1)
    assert (match.game.number, match.snapshot["game"]["rematch_offer"]) == (1, 1)
