import pytest

from rooms.accounts.models import Player, User
from rooms.models import Ending, Room
from rooms.services import commands, endings, loading, rematch, seating
from rooms.services.player_data import collect_games, hand_over_seats, leave_rooms


def account(name="ana"):
    return Player.objects.create(user=User.objects.create_user(name))


def test_a_guests_seat_goes_to_the_account_in_mid_game(match, pushes):
    match.play("e2")
    ana = account()
    hand_over_seats(guest=Player.objects.get(pk=match.orange), account=ana)
    assert match.game.orange.player == ana
    assert pushes[-1]["seats"][1]["username"] == "ana"


def test_nobody_ends_up_in_both_seats_of_an_online_room(db):
    ana, guest = account(), Player.objects.create()
    online, local = seating.open_online_room(ana), seating.open_local_room(guest)
    commands.run(seating.join, online.code, guest.pk)
    hand_over_seats(guest=guest, account=ana)
    assert [seat.player for seat in loading.load(online.code).seats] == [ana, guest]
    assert [seat.player for seat in loading.load(local.code).seats] == [ana, ana]


@pytest.mark.parametrize(
    "result", [(["e2"], None, Ending.ABORTED), (["e2", "e8"], "orange", Ending.RESIGNATION)]
)
def test_leaving_ends_open_games_and_closes_invitations(match, result):
    match.play(*result[0])
    blue = Player.objects.get(pk=match.blue)
    seating.open_online_room(blue)
    seating.open_online_room(account(), reserved_for=blue)
    leave_rooms(player=blue)
    assert list(Room.objects.all()) == [match.room]
    (game,) = collect_games(player=Player.objects.get(pk=match.orange))["games"]
    assert (game["moves"], game["winner"], game["ending"]) == result


def test_leaving_withdraws_a_rematch_offer(match):
    commands.run(endings.resign, match.code, match.blue, 1)
    commands.run(rematch.offer_rematch, match.code, match.blue, 1)
    leave_rooms(player=Player.objects.get(pk=match.blue))
    commands.run(rematch.offer_rematch, match.code, match.orange, 1)
    assert match.game.number == 1
