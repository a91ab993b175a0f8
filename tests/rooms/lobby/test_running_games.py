from datetime import timedelta

import pytest
from django.utils import timezone

from games.rules import Side
from rooms.lobby.services import pushes, running_games, site_state
from rooms.models import Origin, RematchAgreement
from rooms.services import commands, endings, rematch, seating
from tests.rooms.accounts.people import browser, guest_browser
from tests.support.rooms import Match, enter, guest

pytestmark = pytest.mark.django_db
HOUR = 3600


def game_of(player, *record, **terms):
    """The player is Blue, and both are on the site."""
    room, rival = seating.open_online_room(player, **terms), guest()
    commands.run(seating.join, room.code, rival.pk)
    enter(player.pk), enter(rival.pk)
    match = Match(room, player.pk, rival.pk)
    match.play(*record)
    return match


def running(player_id):
    return running_games.describe(running_games.find([player_id])[player_id], player_id)


def listed(player_id, field="room"):
    return [game[field] for game in running(player_id)]


def test_a_live_game_is_listed_for_both_with_the_clock_of_the_side_to_move():
    match = game_of(guest(), "e2", "e8", time_control="5+3")
    match.wait(100)
    [blue], [orange] = map(running, (match.blue, match.orange))
    assert (blue["url"], blue["name"]) == (match.room.get_absolute_url(), "Messi")
    assert (blue["yours"], orange["yours"], orange["live"]) == (True, False, True)
    assert 150_000 < blue["left_ms"] <= 200_000


def test_a_game_with_nobody_waiting_in_it_is_not_listed():
    player = guest()
    seating.open_computer_room(player), seating.open_local_room(player)
    seating.open_online_room(player, time_control="5+3")
    assert listed(player.pk) == []


def test_a_slow_game_is_listed_only_for_someone_who_is_nearly_out_of_time():
    match = game_of(guest(), "e2", "e8", time_control="1d")
    assert listed(match.blue) == []
    match.wait(23.5 * HOUR)
    assert (listed(match.blue), listed(match.orange)) == ([match.code], [])


@pytest.mark.parametrize("time_control", ["", "3d", "5+3"])
def test_an_offer_of_a_draw_is_shown_to_the_one_who_must_answer(time_control):
    match = game_of(guest(), "e2", "e8", time_control=time_control)
    commands.run(endings.offer_draw, match.code, match.orange, 1)
    assert listed(match.blue, "offer") == ["draw"]
    assert "draw" not in listed(match.orange, "offer")


def test_a_game_with_no_clock_drops_out_unless_the_opponent_sits_waiting():
    match = game_of(guest(), "e2", "e8")
    assert listed(match.blue) == [match.code]
    match.wait(HOUR)
    assert listed(match.blue) == []
    enter(match.orange, match.room)
    assert (listed(match.blue), listed(match.orange)) == ([match.code], [])


@pytest.mark.parametrize(("time_control", "later"), [("5+3", ["rematch"]), ("3d", [])])
def test_an_offer_of_a_rematch_is_shown_while_its_sender_may_be_waiting(time_control, later):
    match = game_of(guest(), "e2", "e8", time_control=time_control)
    commands.run(endings.resign, match.code, match.orange, 1)
    assert listed(match.blue) == []
    commands.run(rematch.offer_rematch, match.code, match.orange, 1)
    assert (listed(match.blue, "offer"), listed(match.orange)) == (["rematch"], [])
    RematchAgreement.objects.update(offered_at=timezone.now() - timedelta(hours=1))
    assert listed(match.blue, "offer") == later
    commands.run(rematch.offer_rematch, match.code, match.blue, 1)
    assert "rematch" not in listed(match.blue, "offer")


def test_running_clocks_come_first_and_of_those_the_players_own_shortest():
    player = guest()
    games = [
        game_of(player, time_control="5+3", origin=Origin.QUICK_MATCH),
        game_of(player, "e2", "e8", time_control="10+5"),
        game_of(player, "e2", "e8", "e3", time_control="3+2"),
        game_of(player, "e2", "e8"),
    ]
    assert listed(player.pk) == [match.code for match in games]


def test_a_guests_state_takes_five_queries_and_a_move_none(django_assert_num_queries):
    player = guest()
    games = [game_of(player, "e2", "e8", time_control=terms) for terms in ("", "5+3", "3d")]
    with django_assert_num_queries(5):
        assert len(site_state.read_all([(player, "en")])[0]["turns"]) == 3
    for game in [match.game for match in games]:
        with django_assert_num_queries(0):
            pushes.whose_turn(game)
    assert running_games.after_turn(games[1].game, Side.BLUE)["live"]


def test_next_game_leads_through_the_waiting_games_by_urgency_and_then_home():
    client = guest_browser()
    games = {terms: game_of(client.guest, time_control=terms) for terms in ("7d", "1d", "3d")}
    for terms in ("1d", "3d", "7d"):
        assert client.get("/next-game/").url == games[terms].room.get_absolute_url()
        games[terms].play("e2")
    for visitor in (client, browser()):
        assert "No game is waiting" in visitor.get("/next-game/", follow=True).text


@pytest.mark.parametrize("url", ["/rules/", "/accounts/signup/", "/tutorial/", "/no-such-page/"])
def test_a_page_opens_the_site_socket_only_for_someone_who_has_a_player(url):
    assert "data-has-player" in guest_browser().get(url).text
    assert "data-has-player" not in browser().get(url).text
