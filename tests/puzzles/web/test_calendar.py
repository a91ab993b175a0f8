"""The admin's calendar. At noon UTC on 1 March, the 2nd has begun too, and the 3rd has not."""

from datetime import date

import pytest
from django.contrib.auth.models import Permission

from puzzles.models import Daily, Puzzle
from puzzles.services import schedule
from rooms.accounts.models import User
from tests.puzzles.web.support import PAR_LINE, Tab, admin_url, daily_only, draft

pytestmark = pytest.mark.usefixtures("clock")


@pytest.fixture
def stock():
    """The site picks them in this order, from 1 March."""
    return {slug: daily_only(slug) for slug in "abcde"}


def shown(client, first=1, last=7):
    cells = client.get(admin_url("calendar")).context["cells"][first - 1 : last]
    return [pick and f"{pick.version.puzzle.slug} {pick.source}" for _day, pick in cells]


def change(client, what, to="", **ticked):
    days = [f"2031-03-{day:02} {Puzzle.objects.get(slug=slug).pk}" for slug, day in ticked.items()]
    form = {"change": what, "days": days, "to": to}
    return client.post(admin_url("calendar"), form, follow=True).text


def test_it_shows_what_is_scheduled_what_the_site_will_pick_and_the_gaps(admin_client, stock):
    schedule.add(stock["e"], date(2031, 3, 3))
    assert shown(admin_client, last=6) == [
        *("a stored", "b stored", "e stored"),
        *("c stock", "d stock", "a repeat"),
    ]
    page = admin_client.get(admin_url("calendar")).text
    assert [page.count(words) for words in ("Locked", "Scheduled", "Gap: ")] == [2, 1, 26]


def test_with_nothing_published_every_day_is_a_gap(admin_client):
    assert admin_client.get(admin_url("calendar")).text.count("Gap: no puzzle") == 31


def test_a_swap_pins_both_days_and_a_second_press_does_not_swap_back(admin_client, stock):
    assert "swapped" in change(admin_client, "swap", c=3, e=5)
    assert "changed since you saw it" in change(admin_client, "swap", c=3, e=5)
    assert shown(admin_client, 3, 5) == ["e stored", "d stock", "c stored"]


def test_a_day_is_moved_to_a_free_one_and_given_back_to_the_site(admin_client, stock):
    change(admin_client, "move", to="2031-03-05", c=3)
    assert "already has “Secret c”" in change(admin_client, "move", to="2031-03-05", d=3)
    assert shown(admin_client, 3, 5) == ["d stock", "e stock", "c stored"]
    change(admin_client, "clear", c=5)
    assert shown(admin_client, 3, 5) == ["c stock", "d stock", "e stock"]


@pytest.mark.parametrize(
    ("what", "fields", "words"),
    [
        ("swap", {"b": 2, "c": 3}, "has begun somewhere"),
        ("move", {"b": 2, "to": "2031-03-09"}, "has begun somewhere"),
        ("move", {"c": 3, "to": "2031-03-02"}, "has begun somewhere"),
        ("clear", {"b": 2}, "has begun somewhere"),
        ("move", {"c": 3, "to": "9999-12-31"}, "two years ahead"),
        ("move", {"c": 3, "to": "soon"}, "year-month-day"),
        ("move", {"c": 3}, "Give the date"),
        ("swap", {"c": 3}, "exactly two"),
        ("clear", {}, "Tick a day"),
    ],
)
def test_a_change_that_cannot_be_made_says_why(admin_client, stock, what, fields, words):
    before = shown(admin_client)
    assert words in change(admin_client, what, **fields)
    assert shown(admin_client) == before


def test_a_day_that_has_begun_only_in_the_east_cannot_be_deleted(admin_client, stock):
    shown(admin_client)
    tomorrow = Daily.objects.get(date=date(2031, 3, 2))
    assert admin_client.post(admin_url("daily_delete", tomorrow.pk)).status_code == 403
    assert "protected" in admin_client.get(admin_url("puzzle_delete", stock["b"].pk)).text


def test_many_are_scheduled_at_once_round_the_days_that_are_taken(admin_client, stock):
    schedule.add(stock["a"], date(2031, 3, 11))
    ids = [stock[slug].pk for slug in "abc"]
    action = {"action": "schedule", "_selected_action": ids}
    form = admin_client.post(admin_url("puzzle_changelist"), action).context["form"]
    assert (form["puzzles"].value(), form["first"].value()) == (ids, date(2031, 3, 3))
    for _press in range(2):
        admin_client.post(admin_url("schedule_many"), {"puzzles": ids, "first": "2031-03-10"})
    days = Daily.objects.values_list("date__day", "version__puzzle__slug")
    assert sorted(days) == [(10, "b"), (11, "a"), (12, "c")]
    unpublished = {"puzzles": [draft().pk, 10**30], "first": "2031-03-10"}
    assert admin_client.post(admin_url("schedule_many"), unpublished).context["form"].errors


def test_any_day_can_be_previewed_and_nothing_is_fixed_by_it(admin_client, client, stock):
    tab = Tab(admin_url("preview", "2031-03-05"), admin_client).play(PAR_LINE)
    assert "Secret e" in tab.page.text
    assert (tab.state["status"], tab.state["daily"]) == ("goal", None)
    assert not Daily.objects.exists()
    assert "/login/" in client.get(admin_url("preview", "2031-03-05")).url


@pytest.mark.parametrize(
    ("rights", "allowed"),
    [
        ("", ""),
        ("view_daily", "calendar"),
        ("view_puzzle delete_daily", "calendar preview clear"),
        ("change_puzzle add_daily", "calendar preview schedule_many"),
        ("change_puzzle add_daily delete_daily", "calendar preview schedule_many clear move swap"),
    ],
)
def test_each_part_needs_its_permission(client, stock, rights, allowed):
    user = User.objects.create_user("staff", is_staff=True)
    user.user_permissions.set(Permission.objects.filter(codename__in=rights.split()))
    client.force_login(user)
    answers = {name: client.get(admin_url(name)) for name in ("calendar", "schedule_many")}
    answers["preview"] = client.get(admin_url("preview", "2031-03-05"))
    for name in ("clear", "move", "swap"):
        answers[name] = client.post(admin_url("calendar"), {"change": name})
    assert {name for name, it in answers.items() if it.status_code < 400} == set(allowed.split())
