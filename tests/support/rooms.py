"""Rooms for tests that use the services directly."""

from contextlib import contextmanager
from dataclasses import dataclass
from datetime import timedelta
from secrets import token_hex

import pytest
from django.db.models import F

from rooms.accounts.models import Player
from rooms.common.refusals import Refusal
from rooms.models import Connection, Game, Move, RematchAgreement, Room, Seat
from rooms.notices.models import Reminder
from rooms.services import commands, loading, moves, presence, seating, state
from rooms.services.actors import holder_of


def guest(**fields):
    return Player.objects.create(token_hash=token_hex(32), **fields)


@dataclass
class Match:
    """A room, with the ids of its first game's Blue and Orange."""

    room: Room
    blue: int | None
    orange: int | None

    @classmethod
    def online(cls, **options):
        blue, orange = guest(), guest()
        room = seating.open_online_room(blue, **options)
        commands.run(seating.join, room.code, orange.pk)
        if room.policy.clock:  # It would wait for a player who is not here.
            room.seats.update(left_at=None)
        return cls(room, blue.pk, orange.pk)

    @property
    def code(self):
        return self.room.code

    @property
    def game(self):
        return loading.load(self.code).game

    @property
    def snapshot(self):
        return state.snapshot(loading.load(self.code))

    def play(self, *record):
        for move in record:
            game = self.game
            commands.run(
                moves.play_move,
                self.code,
                holder_of(game.seat(game.turn)),
                game.number,
                game.ply,
                move,
            )

    def begin(self):
        """Both sides move once, after which the game counts."""
        self.play("e2", "e8")
        return self

    def go_away(self, player_id):
        leave(enter(player_id, self.room))

    def wait(self, seconds):
        """Move everything that the room remembers into the past."""
        span = timedelta(seconds=seconds)
        self.room.games.update(
            turn_started_at=F("turn_started_at") - span, due_at=F("due_at") - span
        )
        self.room.seats.update(left_at=F("left_at") - span)
        offers = RematchAgreement.objects.filter(game__room=self.room)
        offers.update(offered_at=F("offered_at") - span)
        reminders = Reminder.objects.filter(game__room=self.room)
        reminders.update(check_at=F("check_at") - span, away_since=F("away_since") - span)


def enter(player_id, room=None):
    connection = Connection(player_id=player_id, room=room)
    presence.record(entered=[connection])
    return connection


def leave(connection):
    presence.record(left=[connection])


def everything_stored():
    return [
        list(m.objects.order_by("pk").values()) for m in (Room, Seat, Game, Move, RematchAgreement)
    ]


@contextmanager
def refused(code):
    """The block is refused with this code and a sentence, and changes nothing."""
    before = everything_stored()
    with pytest.raises(Refusal) as caught:
        yield caught
    assert caught.value.code == code
    assert str(caught.value).endswith(".")
    assert everything_stored() == before
