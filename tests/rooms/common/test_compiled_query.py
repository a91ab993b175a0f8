from datetime import timedelta

import pytest
from django.utils import timezone

from rooms.accounts.models import Player
from rooms.common import compiled_query
from rooms.common.compiled_query import CompiledQuery

pytestmark = pytest.mark.django_db


def muted(ids, after):
    found = Player.objects.filter(pk__in=ids, muted_until__gt=after).exclude(nickname="100%s")
    return found.order_by("pk").values_list("pk", "muted_until", "sound")


@pytest.mark.parametrize("count", [0, 1, 2, 5, 130])
def test_it_gives_what_the_orm_gives(count):
    now = timezone.now()
    players = Player.objects.bulk_create(
        Player(muted_until=now + timedelta(hours=1 - n % 3)) for n in range(131)
    )
    ids = [player.pk for player in players[:count]]
    assert CompiledQuery(muted)(ids, now) == list(muted(ids, now))


def test_it_is_built_once_for_lists_of_about_one_length():
    built = []
    query = CompiledQuery(lambda *values: built.append(values) or muted(*values))
    for ids in ([1, 2], [3, 4, 5], {6, 7, 8, 9}):
        query(ids, timezone.now())
    assert len(built) == 1


def test_constants_are_written_into_the_text_with_their_percent_signs_kept():
    slot = compiled_query._Slot(0, 0)
    sql, slots = compiled_query._with_constants("a %% 2 = %s, b = %s, c = %s", [1, slot, "it's %s"])
    assert (sql, slots) == ("a %% 2 = 1, b = %s, c = 'it''s %%s'", [slot])
