import re
import runpy

import pytest
from django.core.mail.backends.locmem import EmailBackend

from config.settings import accounts
from rooms.accounts.models import User
from tests.rooms.accounts.people import (
    PASSWORD,
    account,
    browser,
    guest_browser,
    sign_in,
    signed_in_as,
)

pytestmark = pytest.mark.django_db
NEW = {"password1": "round the back", "password2": "round the back"}


@pytest.fixture
def anna(settings):
    settings.SENDS_MAIL = True
    return account("anna", email="anna@example.org")


def ask_for_link(client, email="Anna@example.org"):
    return client.post("/accounts/password/reset/", {"email": email, "next": "/"}, follow=True)


def test_a_change_needs_the_old_password_and_signs_other_devices_out(anna):
    here, there = browser(anna), browser(anna)
    url = "/accounts/password/change/"
    assert "not your password" in here.post(url, {"oldpassword": "guess", **NEW}).text
    assert here.post(url, {"oldpassword": PASSWORD, **NEW}).url == "/accounts/"
    assert (signed_in_as(here), signed_in_as(there)) == ("anna", "")
    assert sign_in(there, "anna", NEW["password1"]).status_code == 302


def test_a_mailed_link_works_once_signs_in_and_takes_over_the_guest(anna, mailoutbox, settings):
    settings.PUBLIC_URL = "https://play.example.org"
    client, there = guest_browser(), browser(anna)
    client.post("/room/new/", {"mode": "local"})
    assert "Check your mail" in ask_for_link(client).text
    [mail] = mailoutbox
    assert mail.to == ["anna@example.org"]
    link = re.search(r"https://play\.example\.org(\S+)", mail.body)[1]
    assert "a new password for anna" in mail.body
    form = client.get(link).url
    assert "For the account <strong>anna</strong>" in client.get(form).text
    assert "For the account" not in browser().get(form).text
    client.post(form, NEW)
    assert (signed_in_as(client), signed_in_as(there)) == ("anna", "")
    assert anna.player.seats.count() == 2
    assert "has been used" in there.get(link, follow=True).text


def test_an_unknown_address_gets_the_same_page_and_no_mail(anna, client, mailoutbox):
    assert "Check your mail" in ask_for_link(client, "nobody@example.org").text
    assert mailoutbox == []


def test_a_mailbox_cannot_be_flooded(anna, client, mailoutbox):
    assert [ask_for_link(client).status_code for _try in range(4)] == [200, 200, 200, 429]
    assert len(mailoutbox) == 3


def test_with_no_mail_server_nothing_pretends_to_be_sent(anna, client, settings, mailoutbox):
    settings.SENDS_MAIL = False
    for page in (ask_for_link(client), client.get("/accounts/password/reset/done/")):
        assert "cannot send mail" in page.text
    assert mailoutbox == []


def test_a_mail_server_that_is_down_is_reported(anna, client, monkeypatch):
    def refuse(self, messages):
        raise ConnectionRefusedError

    monkeypatch.setattr(EmailBackend, "send_messages", refuse)
    assert "could not be sent" in ask_for_link(client).text


def test_changing_the_address_needs_the_password_and_guesses_are_limited(anna):
    client = browser(anna)
    client.post("/accounts/email/", {"email": "New@example.org", "password": PASSWORD})
    tries = [client.post("/accounts/email/", {"email": "", "password": "x"}) for _try in range(10)]
    assert [response.status_code for response in tries] == [200] * 9 + [429]
    assert User.objects.get().email == "new@example.org"


def test_mail_settings_come_from_the_environment(monkeypatch):
    def load(**variables):
        for name, value in variables.items():
            monkeypatch.setenv(f"WALLPASS_MAIL_{name}", value)
        return runpy.run_path(accounts.__file__)

    assert load()["SENDS_MAIL"] is False
    with pytest.raises(SystemExit, match="WALLPASS_MAIL_FROM must be"):
        load(HOST="mail.example.org")
    loaded = load(FROM="play@example.org", SECURITY="tls")
    assert [loaded[name] for name in ("SENDS_MAIL", "EMAIL_USE_SSL", "EMAIL_PORT")] == [1, 1, 465]
    with pytest.raises(SystemExit, match="starttls, tls or none"):
        load(SECURITY="yes")
