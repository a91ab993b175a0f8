import pytest
from django.test import Client

from puzzles.models import Attempt, DailyResult, Score
from puzzles.services import streaks
from rooms.accounts import steps
from rooms.accounts.models import Player, User
from tests.puzzles.web.support import LONG_LINE, PAR_LINE, Tab

DAILY = "/puzzles/daily/"
pytestmark = pytest.mark.usefixtures("clock")


@pytest.fixture
def account(client):
    user = User.objects.create_user("ada")
    client.force_login(user)
    return Player.objects.get_or_create(user=user)[0]


def merge_into(account):
    guest = Player.objects.get(user=None)
    steps.guest_merging.run(guest, account)
    return guest


def test_a_merge_keeps_the_better_result_and_every_hint(puzzle, account, client):
    Tab(puzzle, client).play(LONG_LINE)
    guest = Tab(puzzle)
    guest.hint()
    guest.play(PAR_LINE)
    merge_into(account)
    merged = Score.objects.values_list("player", "best", "best_unaided", "helped").get()
    assert merged == (account.pk, 4, 6, True)


def test_after_a_merge_the_guests_attempt_goes_on(puzzle, account, client):
    Tab(puzzle, client).play(["pass Cam"])
    Tab(puzzle).play(PAR_LINE[:2])
    merge_into(account)
    assert Tab(puzzle, client).act(*PAR_LINE[2:]).state["status"] == "goal"
    assert Attempt.objects.filter(player=account).count() == 2


def test_a_merge_joins_the_streaks(puzzle, account, client, clock):
    guest = Client()
    for browsers in ([client], [client, guest], [guest]):
        clock.advance(days=1)
        for browser in browsers:
            Tab(DAILY, browser).play(PAR_LINE)
    assert streaks.streak(merge_into(account)).longest == 0
    assert streaks.streak(account).current == 3


def test_the_download_holds_the_players_own_progress(puzzle, account, client):
    Tab(DAILY, client).play(PAR_LINE)
    Tab(DAILY).play(LONG_LINE)
    data = client.get("/accounts/data/").json()
    assert [attempt["actions"] for attempt in data["puzzle_attempts"]] == [PAR_LINE]
    assert [(score["puzzle"], score["best"]) for score in data["puzzle_scores"]] == [("trap", 4)]
    assert data["daily_puzzles"] == [
        {"date": "2031-03-01", "par": 4, "best": 4, "best_unaided": 4, "time_zone": "UTC"}
    ]


def test_leaving_deletes_the_players_progress_and_nobody_elses(puzzle, account, client):
    Tab(DAILY, client).play(PAR_LINE)
    Tab(DAILY).play(PAR_LINE)
    steps.player_erasing.run(account)
    for model in (Attempt, Score, DailyResult):
        assert model.objects.get().player != account


def test_the_profile_card_counts_goals_and_the_streak(puzzle, account, client):
    request = Tab(DAILY, client).play(PAR_LINE).page.wsgi_request
    (card,) = (draw(request, account) for draw in steps.profile_cards)
    assert "1 of 1 scored, 1 at par" in card
    assert "Daily streak: 1" in card
