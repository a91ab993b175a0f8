import json

import pytest
from django.utils import timezone

from rooms.accounts import deletion, merging
from rooms.practice.models import Attempt, MissedWin, Progress, Tactic
from rooms.practice.services import library
from tests.rooms.practice.support import Tab
from tests.support.history import browser_of
from tests.support.rooms import guest
from tests.support.tactics import of_turns


def miss(player, fen):
    own = Tactic.objects.create(
        code=f"{fen}{player.pk}", data=of_turns(1).as_json(), owner=player, due_at=timezone.now()
    )
    MissedWin.objects.create(player=player, fen=fen, moves="e2", status="done", tactic=own)


@pytest.fixture
def merged(ann, browser):
    """Both have tried one tactic and missed one win alike, and the guest has done more."""
    visitor = guest()
    client = browser_of(visitor)
    Tab.of(browser, of_turns(1)).slip(of_turns(1))
    Tab.of(browser, of_turns(2)).hint(1)
    for turns in (1, 2, 3):
        Tab.of(client, of_turns(turns)).solve(of_turns(turns))
    Progress.objects.filter(player=ann).update(rung=4)
    for player, fen in ((ann, "alike"), (visitor, "alike"), (visitor, "other")):
        miss(player, fen)
    MissedWin.objects.create(player=ann, fen="other", status="failed")
    rating = library.progress_of(visitor).rating
    merging.merge(visitor, ann)
    return rating


def test_a_guests_progress_follows_them_into_an_account(ann, merged):
    assert list(Progress.objects.values_list("player", "rating", "rung")) == [(ann.pk, merged, 4)]
    attempts = Attempt.objects.values_list("player", "tactic__code", "score", "was_solved")
    scores = {1: 0, 2: 1, 3: 1}
    assert {*attempts} == {(ann.pk, of_turns(n).id, score, True) for n, score in scores.items()}
    assert library.due_for(ann).count() == MissedWin.objects.count() == 2


def test_it_is_in_the_download(browser, merged):
    data = json.loads(browser.get("/accounts/data/").content)
    assert data["practice"] == {"tactics_rating": round(merged), "rung": 4}
    assert [it["first_score"] for it in data["tactic_attempts"]] == [0, 1, 1]
    assert [(it["moves"], bool(it["due_at"])) for it in data["missed_wins"]] == [(["e2"], True)] * 2


def test_it_goes_with_the_account(ann, merged):
    shared = library.offered().count()
    deletion.begin(ann.user)
    assert not any(kind.objects.exists() for kind in (Progress, Attempt, MissedWin))
    assert Tactic.objects.count() == shared
