"""Addresses and forms that the admin's own pages never make."""

import pytest
from django.urls import reverse

from puzzles.days import today
from puzzles.models import Puzzle
from puzzles.services import daily
from tests.puzzles.web.support import admin_url

HUGE = "9" * 30
ODD = ["x", "\0", HUGE, "-1.x", "http://[", "a " * 1200]


@pytest.mark.parametrize(
    "query",
    [
        f"puzzle/?id__in={HUGE}",
        "puzzle/?order__range=123",
        "puzzle/?title__regex=[",
        "puzzle/?title=%00",
        "daily/?date__year=-1",
        f"daily/?version__in={HUGE}",
    ],
)
def test_a_filter_that_the_list_does_not_offer_is_a_bad_request(admin_client, puzzle, query):
    assert admin_client.get(f"/admin/puzzles/{query}").status_code == 400


def test_the_lists_own_filter_search_and_order_work(admin_client, puzzle):
    def listed(**query):
        return list(admin_client.get(admin_url("puzzle_changelist"), query).context["cl"].queryset)

    assert listed(state="published", q="the TRAP", o="-4", p="1") == [puzzle]
    assert listed(state="draft") == listed(q="other") == listed(q="trap " * 1200) == []


def test_no_value_of_a_known_parameter_breaks_a_page(admin_client, puzzle):
    day = daily.puzzle_of(today()).pk
    pages = {
        admin_url("puzzle_changelist"): "q p o state _to_field _popup _facets",
        admin_url("daily_changelist"): "q p o",
        admin_url("puzzle_add"): "level teams _changelist_filters",
        admin_url("puzzle_history", puzzle.pk): "p",
        admin_url("daily_change", day): "_to_field",
    }
    for url, names in pages.items():
        for query in ({name: value} for name in names.split() for value in ODD):
            assert admin_client.get(url, query).status_code in {200, 302, 400}, (url, query)
    field = {"app_label": "puzzles", "model_name": "version", "field_name": "puzzle"}
    for term in ODD:
        assert admin_client.get(reverse("admin:autocomplete"), {**field, "term": term}).json() == {
            "results": [],
            "pagination": {"more": False},
        }


@pytest.mark.parametrize("name", ["puzzle_changelist", "daily_changelist"])
@pytest.mark.parametrize("chosen", ["x", "", HUGE, "²"])
def test_an_action_on_something_that_is_no_id_is_a_bad_request(admin_client, puzzle, name, chosen):
    form = {"action": "delete_selected", "_selected_action": [puzzle.pk, chosen], "post": "yes"}
    assert admin_client.post(admin_url(name), form).status_code == 400
    assert Puzzle.objects.exists()
