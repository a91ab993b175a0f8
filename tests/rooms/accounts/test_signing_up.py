from datetime import timedelta

import pytest
from django.db import IntegrityError
from django.utils import timezone

from rooms.accounts.adapter import Adapter
from rooms.accounts.models import User
from tests.rooms.accounts.people import account, browser, sign_in, sign_up, signed_in_as

pytestmark = pytest.mark.django_db


def test_a_name_and_a_password_are_enough(client):
    assert sign_up(client, "Anna_7").url == "/"
    assert signed_in_as(client) == "Anna_7"
    assert User.objects.get().email == ""


@pytest.mark.parametrize("name", ["x", "no spaces", "anna@example.org", "Zoë"])
def test_a_broken_rule_is_stated_once(client, name):
    page = sign_up(client, name, "qz7").text
    assert (page.count("2 to 20 letters"), page.count("least 8 characters")) == (1, 1)


def test_an_address_is_kept_and_may_be_shared_and_nothing_is_sent(mailoutbox):
    for name in ("anna", "ben"):
        sign_up(browser(), name, email="Family@Example.org")
    assert [user.email for user in User.objects.all()] == ["family@example.org"] * 2
    assert mailoutbox == []


@pytest.mark.parametrize(
    "name",
    [
        *("Master", "GUEST", "ronaldo", "Messi", "messi_"),
        *("", "a", "x" * 21, "an na", "a/b", "..", "a.b", "a@b", "-ab", "<b>", "a\0b", "a\nb"),
        *("Zoë", "\N{CYRILLIC SMALL LETTER A}nna", "\N{KELVIN SIGN}im"),
    ],
)
def test_reserved_and_unsafe_names_are_refused(client, name):
    assert list(sign_up(client, name).context["form"].errors) == ["username"]
    assert not User.objects.exists()


@pytest.mark.parametrize("password", ["short", "password", "annabella1"])
def test_weak_passwords_are_refused(client, password):
    assert "password1" in sign_up(client, "annabella", password).context["form"].errors


def test_a_name_is_taken_in_every_case(client):
    account("Anna")
    assert "That username is taken." in sign_up(client, "aNNA").text
    with pytest.raises(IntegrityError):
        User.objects.create(username="anna")


def test_the_loser_of_a_race_for_a_name_is_told_that_it_is_taken(client, monkeypatch):
    def rival_gets_there_first(self, name):
        account("ANNA")
        return name

    monkeypatch.setattr(Adapter, "clean_username", rival_gets_there_first)
    assert "That username is taken." in sign_up(client, "anna").text
    assert (signed_in_as(client), User.objects.count()) == ("", 1)


def test_a_double_click_signs_up_once_and_ends_signed_in():
    sign_up(browser(), "anna")  # whose answer the browser threw away
    second, stranger, later = browser(), browser(), browser()
    assert sign_up(second, "anna", next="/rules/").url == "/rules/"
    assert signed_in_as(second) == "anna"
    assert "taken" in sign_up(stranger, "anna", "some other words").text
    User.objects.update(date_joined=timezone.now() - timedelta(minutes=1))
    assert "taken" in sign_up(later, "anna").text


@pytest.mark.slow
def test_a_class_behind_one_address_signs_up_mistypes_and_signs_in(client):
    for number in range(40):
        name = f"pupil{number}"
        client.cookies.clear()
        assert sign_up(client, name).status_code == 302
        client.cookies.clear()
        assert "do not match" in sign_in(client, name, "a slip").text
        assert sign_in(client, name).status_code == 302


def test_too_many_sign_ups_get_a_page_of_the_sites_own(client, settings):
    settings.ACCOUNT_RATE_LIMITS = {"signup": "1/m/ip"}
    sign_up(browser(), "anna")
    response = sign_up(client, "ben")
    assert (response.status_code, "site-header" in response.text) == (429, True)


def test_staff_are_held_to_the_same_names(client):
    client.force_login(account("boss", is_staff=True, is_superuser=True))
    for name in ("BOSS", "Master", "a/b"):
        fields = {"username": name, "password1": "over the wall", "password2": "over the wall"}
        response = client.post("/admin/accounts/user/add/", {**fields, "usable_password": "true"})
        assert response.context["adminform"].form.has_error("username")
