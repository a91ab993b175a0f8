import pytest

from games.rules import MAX_PLIES, Position, Side
from rooms.accounts.models import Player
from rooms.models import Ending, Game
from rooms.services import commands, seating
from rooms.services.actors import System
from rooms.services.moves import play_move
from tests.support.records import BLUE_WINS
from tests.support.rooms import Match, everything_stored, refused


def test_a_move_is_stored_in_standard_spelling_and_pushed_with_the_next_version(match, pushes):
    before = match.snapshot["version"]
    version = commands.run(play_move, match.code, match.blue, 1, 0, "HE3")
    assert match.game.record() == ["e3h"]
    (push,) = pushes
    assert (push["type"], push["move"], push["version"]) == ("move", "e3h", before + 1)
    assert version == before + 1
    assert push["game"]["pawn_moves"] == ["d9", "e8", "f9"]
    assert push["game"]["walls_left"] == {"blue": 9, "orange": 10}
    assert push["game"]["illegal_walls"] == {
        "d3h": "overlaps",
        "e3h": "overlaps",
        "f3h": "overlaps",
        "e3v": "crosses",
    }


def test_the_stored_board_is_what_the_moves_lead_to(match):
    record = ["h8h", "a1v", "e2", "h7v", "a8h", "e8"]
    match.play(*record)
    assert match.game.position == Position.after(record)


@pytest.mark.parametrize("record", [["e2"], ["e2", "e8", "e3"], BLUE_WINS])
def test_a_repeat_is_harmless_even_after_the_game_has_moved_on(match, record):
    match.play(*record)
    before = everything_stored()
    commands.run(play_move, match.code, match.blue, 1, 0, "e2")
    assert everything_stored() == before


@pytest.mark.parametrize(
    ("who", "number", "ply", "move", "code"),
    [
        ("orange", 1, 2, "e7", "not_your_turn"),
        ("blue", 1, 0, "d1", "stale"),
        ("orange", 1, 0, "e2", "stale"),
        ("blue", 1, 4, "e3", "stale"),
        ("blue", 2, 2, "e3", "stale"),
        ("blue", 1, 2, "e5", "illegal_move"),
        ("blue", 1, 2, "z9", "malformed_move"),
    ],
)
def test_a_refused_move_changes_nothing(match, who, number, ply, move, code):
    match.play("e2", "e8")
    with refused(code):
        commands.run(play_move, match.code, getattr(match, who), number, ply, move)


def test_neither_a_stranger_nor_master_can_move_in_an_online_room(match):
    for actor in (Player.objects.create().pk, System.MASTER):
        with refused("not_seated"):
            commands.run(play_move, match.code, actor, 1, 0, "e2")


def test_nobody_moves_before_the_second_seat_is_taken(db):
    host = Player.objects.create()
    room = seating.open_online_room(host)
    with refused("not_started"):
        commands.run(play_move, room.code, host.pk, 1, 0, "e2")


def test_reaching_the_far_row_ends_the_game(match, pushes):
    match.play(*BLUE_WINS)
    assert (match.game.ending, match.game.winner) == (Ending.GOAL, Side.BLUE)
    last = pushes[-1]
    assert (last["game"]["moves"], last["game"]["winner"]) == (BLUE_WINS, "blue")
    assert (last["game"]["pawn_moves"], last["game"]["illegal_walls"]) == ([], None)
    with refused("game_over"):
        commands.run(play_move, match.code, match.orange, 1, 15, "d2")


def test_the_thousandth_move_draws(match):
    Game.objects.update(ply=MAX_PLIES - 1)
    match.play("e8")
    assert (match.game.ending, match.game.winner) == (Ending.LENGTH, None)


def test_one_player_makes_both_sides_moves_on_a_shared_device(db):
    player = Player.objects.create()
    match = Match(seating.open_local_room(player), player.pk, player.pk)
    match.play("e2", "e8")
    assert match.game.record() == ["e2", "e8"]


def test_in_a_batch_each_move_has_its_own_outcome(transactional_db):
    first, second, third = (Match.online() for _ in range(3))
    third.play(*BLUE_WINS[:-1])
    requests = [
        commands.Command(play_move, first.code, first.blue, (1, 0, "e2")),
        commands.Command(play_move, second.code, second.blue, (1, 0, "e3")),
        commands.Command(play_move, third.code, third.blue, (1, 14, "e9")),
        commands.Command(play_move, first.code, first.blue, (1, 0, "d1")),
        commands.Command(play_move, "nosuchroom", first.blue, (1, 0, "e2")),
    ]
    played, illegal, won, second_in_room, nowhere = commands.run_moves(requests)
    assert (played, won) == (first.snapshot["version"], third.snapshot["version"])
    assert (illegal.code, second_in_room, nowhere) == ("illegal_move", None, None)
    assert [match.game.record() for match in (first, second, third)] == [["e2"], [], BLUE_WINS]


@pytest.mark.parametrize("plies", [0, 40])
def test_a_move_makes_the_same_few_queries_however_long_the_game(
    match, plies, django_assert_num_queries
):
    match.play(*["d1", "d9", "e1", "e9"] * (plies // 4))
    match.room.seats.update(is_looking=True)  # Otherwise it would store a notice too.
    with django_assert_num_queries(5):  # two reads and three writes
        commands.run(play_move, match.code, match.blue, 1, plies, "e2")
