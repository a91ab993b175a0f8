from dataclasses import replace
from datetime import timedelta

import pytest
from django.core.exceptions import ValidationError
from django.utils import timezone

from rooms.accounts.models import Player
from rooms.chat import views
from rooms.chat.services import nickname_rules, player_data
from rooms.services import seating
from tests.rooms.accounts.people import account, browser, guest_browser, sign_up
from tests.support.history import begin
from tests.support.rooms import enter, guest

pytestmark = pytest.mark.django_db


def save(client, nickname, **more):
    return client.post("/nickname/", {"nickname": nickname, **more})


def stored():
    return list(Player.objects.exclude(nickname="").values_list("nickname", flat=True))


@pytest.mark.parametrize(
    ("typed", "kept"),
    [
        ("  Ana \xa0 María\r\n", "Ana María"),
        ("Jose\u0301", "José"),
        ("\ufeffJoão\u200b\u202e", "João"),
        ("D\u2019Arcy", "D'Arcy"),
        ("\uff2a\uff4f", "Jo"),
        *((name, name) for name in ("Łukasz", "Groß", "Masters", "Modesto", "J.-P. 99", "")),
    ],
)
def test_a_name_is_kept_as_it_reads(typed, kept):
    assert nickname_rules.clean(typed) == kept


REFUSED = {
    "reserved": [
        *("MASTER", "Mastér", "M a s t e r", "Ma5t3r", "rnaster", "The Master 2", "Master1"),
        *("Mas\u200bter", "\uff2daster", "Messi", "Guest", "Ana guest", "Adm1n", "Wallpass Staff"),
    ],
    "characters": [
        *("M\u0430ster", "\u039caster", "Bo\u3164", "Bo\0", "Bo\ud800", "Bo (Master)", "<b>Bo</b>"),
        *("...", "Bo\u0336\u0336", "Bo 👑"),
    ],
    "length": ["B", "b" * 21],
    "taken": ["lola_10", "LOLA 10", "Lolá-1O", "IoIa10", "lo\u200dla_10"],
}


@pytest.mark.parametrize("code", REFUSED)
def test_a_name_that_could_mislead_is_refused_with_the_reason(code):
    account("Lola_10")
    for typed in REFUSED[code]:
        with pytest.raises(ValidationError) as caught:
            nickname_rules.clean(typed)
        assert caught.value.code == code, typed


def test_the_sites_rule_for_names_sees_it_without_accents_too(monkeypatch):
    def validate_name(name):
        if name == "rude":
            raise ValidationError("No.")

    monkeypatch.setattr(nickname_rules, "validate_name", validate_name)
    response = save(browser(), "Rüde")
    assert (response.status_code, response.json()["error"], stored()) == (400, "No.", [])


def test_an_invited_friend_sees_it_marked_as_a_guests():
    host = guest_browser()
    room = seating.open_online_room(host.guest)
    assert save(host, " Ana ").json()["nickname"] == "Ana"
    assert "Ana (guest)" in browser().get(room.get_absolute_url()).text
    assert (save(host, "").status_code, stored()) == (200, [])


def test_an_open_room_is_told_of_a_change_and_not_of_a_repeat(pushes):
    client, opponent = guest_browser(), guest()
    enter(opponent.pk, begin(client.guest, opponent).room)
    pushes.clear()
    save(client, "Ana")
    save(client, "Ana")
    assert [push["seats"][0]["nickname"] for push in pushes] == ["Ana"]


def test_an_account_and_a_sanctioned_guest_cannot_set_one():
    clients = [browser(account("anna"))]
    for field in ("muted_until", "suspended_until"):
        clients.append(guest_browser())
        until = timezone.now() + timedelta(days=1)
        Player.objects.filter(pk=clients[-1].guest.pk).update(**{field: until})
    assert [save(client, "Bo").status_code for client in clients] == [403] * 3
    assert stored() == []


def test_tries_are_limited(monkeypatch):
    monkeypatch.setattr(views, "NICKNAMES", replace(views.NICKNAMES, per_player=1))
    client = guest_browser()
    save(client, "Ana")
    response = save(client, "Bo")
    assert (response.status_code, stored()) == (429, ["Ana"])
    assert int(response["Retry-After"]) > 0


@pytest.mark.parametrize(
    ("page", "target"), [("/rules/", "/rules/"), ("//elsewhere.example", "/"), ("/a\nb", "/")]
)
def test_without_a_script_the_form_leads_back_to_its_page(page, target):
    assert save(browser(), "Ana", next=page).url == target
    assert stored() == ["Ana"]


def test_it_is_the_guests_data_until_they_sign_up():
    client = guest_browser()
    save(client, "Ana")
    client.guest.refresh_from_db()
    assert player_data.collect(client.guest)["nickname"] == "Ana"
    sign_up(client, "ana")
    assert stored() == []
