"""`raw_sql` goes round the ORM, so it must be looked at whenever one of its models changes."""

import pytest
from django.db import models

from rooms.accounts.models import Player, User
from rooms.chat.models import Chat, Reader
from rooms.models import Connection, Game, Move, RematchAgreement, Room, Seat
from rooms.ratings.models import Rating, RatingChange
from rooms.services import commands, endings, loading, moves
from tests.support.history import account, begin

# The database's driver gives these as the ORM does, or else `raw_sql` converts them itself.
# A subclass, or a field such as JSONField, UUIDField or DurationField, needs its converter.
PLAIN_FIELDS = {
    models.BigAutoField,
    models.BooleanField,
    models.CharField,
    models.DateTimeField,
    models.EmailField,
    models.FloatField,
    models.ForeignKey,
    models.IntegerField,
    models.OneToOneField,
    models.PositiveIntegerField,
    models.PositiveSmallIntegerField,
}
WRITTEN = [Room, Seat, Game, Move, RematchAgreement, Connection, Rating, RatingChange, Chat, Reader]


def fields(model):
    return model._meta.concrete_fields


def stored(instance, names=None):
    names = names or [field.attname for field in fields(instance)]
    return {name: (type(getattr(instance, name)), getattr(instance, name)) for name in names}


@pytest.mark.parametrize("model", [*WRITTEN, Player, User])
def test_every_field_is_one_that_needs_no_converter(model):
    odd = [f.name for f in fields(model) if type(f) not in PLAIN_FIELDS or f.column != f.attname]
    assert odd == []


@pytest.mark.parametrize("model", [*WRITTEN, Player])
def test_no_model_has_code_that_would_be_skipped(model):
    assert not {"__init__", "from_db", "save"} & set(vars(model))
    signals = [models.signals.post_init, models.signals.pre_save, models.signals.post_save]
    assert not any(signal.has_listeners(model) for signal in signals)


def test_every_field_of_a_move_is_inserted():
    assert {field.attname for field in fields(Move)} == {"id", *moves.MOVE_FIELDS}


@pytest.mark.parametrize("is_over", [False, True])
def test_a_room_is_read_as_the_orm_reads_it(db, is_over):
    match = begin(account("ann"), account("bob"), rated=True, time_control="3+2")
    match.play("e3h")
    commands.run(endings.resign if is_over else endings.offer_draw, match.code, match.blue, 1)
    loaded = loading.load(match.code)
    for instance in (loaded.room, loaded.game, *loaded.seats):
        assert stored(instance) == stored(type(instance).objects.get(pk=instance.pk))
    names = ["id", "username"]
    assert stored(loaded.game.blue.player.user, names) == stored(User.objects.earliest("pk"), names)


def test_everything_that_a_move_changes_in_memory_is_written(db):
    match = begin(account("ann"), account("bob"), time_control="3+2")
    commands.run(endings.offer_draw, match.code, match.orange, 1)
    for ply, move in enumerate(["e2", "e8", "e3h", "e7"]):
        (locked,) = loading.lock_all([match.code], wait=True).values()
        moves.play_move(locked, (match.blue, match.orange)[ply % 2], 1, ply, move)
        moves.store_new_moves([locked])
        assert stored(locked.game) == stored(Game.objects.get())
        assert stored(locked.room) == stored(Room.objects.get())
        assert stored(locked.new_move, moves.MOVE_FIELDS) == stored(
            Move.objects.get(ply=ply), moves.MOVE_FIELDS
        )
