from datetime import timedelta

from django.db.models import F
from django.utils import timezone

from rooms.models import Connection, Node
from rooms.services import presence
from tests.support.rooms import enter, leave


def connected(match):
    return [seat["away_ms"] is None for seat in match.snapshot["seats"]]


def test_closing_one_of_two_tabs_is_not_leaving(match, pushes):
    first, second = (enter(match.blue, match.room) for _ in range(2))
    leave(first)
    assert (connected(match), len(pushes)) == ([True, False], 1)
    leave(second)
    assert (connected(match), len(pushes)) == ([False, False], 2)


def test_the_sockets_of_a_crashed_process_are_dropped(match):
    enter(match.blue, match.room)
    crashed = Node.objects.create(seen_at=timezone.now())
    Connection.objects.update(node=crashed)
    enter(match.orange, match.room)
    presence.sweep()
    assert connected(match) == [True, True]
    Node.objects.update(seen_at=F("seen_at") - timedelta(minutes=1))
    presence.sweep()
    assert connected(match) == [False, True]


def test_a_process_that_was_taken_for_dead_knows_to_enter_again(match):
    connection = enter(match.blue, match.room)
    assert not presence.has_lapsed(connection)
    Node.objects.all().delete()
    presence.sweep()
    assert presence.has_lapsed(connection)


def test_any_page_of_the_site_keeps_a_player_in_their_rooms(match):
    room_page, other_page = enter(match.blue, match.room), enter(match.blue)
    leave(room_page)
    assert connected(match) == [True, False]
    leave(other_page)
    assert connected(match) == [False, False]
    enter(match.blue)
    assert connected(match) == [True, False]


def test_a_player_looks_at_a_room_while_any_tab_of_it_is_in_sight(match):
    seat = match.room.seats.filter(player=match.blue)
    first, second = (enter(match.blue, match.room) for _ in range(2))
    presence.set_hidden(first, True)
    assert seat.get().is_looking
    leave(second)
    assert (seat.get().is_looking, connected(match)) == (False, [True, False])
