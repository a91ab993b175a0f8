"""Reminders by mail, and the confirmation of an address."""

import json
import re
import smtplib

import pytest
from django.core.mail import EmailMessage
from django.test import Client
from django.utils import timezone

from rooms.notices.models import Mailbox, OwedMail
from rooms.notices.services import mail, reminders
from tests.support.history import account, begin, browser_of
from tests.support.rooms import enter, guest

HOUR, DAY = 3600, 86_400
PASSWORD = "over the wall"


@pytest.fixture
def ann(settings):
    settings.SENDS_MAIL, settings.DEFAULT_FROM_EMAIL = True, "play@example.org"
    player = account("Ann")
    player.user.email = "ann@example.org"
    player.user.set_password(PASSWORD)
    player.user.save()
    player.client = browser_of(player)
    return player


@pytest.fixture
def sent(mailoutbox):
    """Run the sweep and the worker, and take what they sent."""

    def sent():
        reminders.sweep()
        OwedMail.objects.update(send_at=timezone.now())
        mail.send_owed()
        return [mailoutbox.pop(0) for _mail in range(len(mailoutbox))]

    return sent


def path_in(message, word):
    return re.search(rf"/accounts/mail/{word}/\w+/", message.body)[0]


def waiting_game(player, hours=5, **options):
    match = begin(player, guest(), "e2", "e8", **{"time_control": "3d", **options})
    match.wait(hours * HOUR)
    return match


@pytest.fixture
def confirmed(ann, sent):
    ann.client.post("/accounts/mail/on/")
    (confirmation,) = sent()
    Client().post(path_in(confirmation, "confirm"))
    return ann


def test_nothing_but_the_link_goes_to_an_address_until_it_is_confirmed_by_a_press(ann, sent):
    waiting_game(ann)
    assert sent() == []
    for _tap in range(2):
        ann.client.post("/accounts/mail/on/")
    (confirmation,) = sent()
    assert "Confirm my address" in Client().get(path_in(confirmation, "confirm")).text
    waiting_game(ann)
    assert (sent(), confirmation.to) == ([], ["ann@example.org"])


def test_one_mail_after_some_hours_and_one_before_time_runs_out(confirmed, sent):
    match = waiting_game(confirmed, hours=3)
    assert sent() == []
    match.wait(2 * HOUR)
    (first,) = sent()
    assert first.subject == "Your move against Messi"
    assert match.room.get_absolute_url() in first.body
    match.wait(DAY)
    assert sent() == []
    match.wait(DAY)
    assert [each.subject for each in sent()] == ["Your time is running low against Messi"]
    match.wait(HOUR)
    assert sent() == []


@pytest.mark.parametrize("way", ["moves", "looks"])
def test_none_is_sent_once_it_is_out_of_date(confirmed, sent, way):
    match = waiting_game(confirmed)
    reminders.sweep()
    assert OwedMail.objects.exists()
    match.play("e3") if way == "moves" else enter(confirmed.pk, match.room)
    assert (sent(), OwedMail.objects.count()) == ([], 0)


def test_one_click_unsubscribes_with_no_cookie_and_opening_the_link_does_not(confirmed, sent):
    waiting_game(confirmed)
    (reminder,) = sent()
    path, stranger = path_in(reminder, "unsubscribe"), Client(enforce_csrf_checks=True)
    assert reminder.extra_headers["List-Unsubscribe"].endswith(f"{path}>")
    stranger.get(path)
    assert Mailbox.objects.get().is_wanted
    assert stranger.post(path, {"List-Unsubscribe": "One-Click"}).status_code == 200
    waiting_game(confirmed)
    assert sent() == []


def test_a_new_address_must_be_confirmed_again(confirmed, sent):
    confirmed.client.post("/accounts/email/", {"email": "new@example.org", "password": PASSWORD})
    waiting_game(confirmed)
    assert (sent(), Mailbox.objects.count()) == ([], 0)


@pytest.mark.parametrize(
    ("error", "is_kept"),
    [
        (ConnectionRefusedError(), True),
        (smtplib.SMTPRecipientsRefused({"ann@example.org": (450, b"Later")}), True),
        (smtplib.SMTPRecipientsRefused({"ann@example.org": (550, b"Unknown")}), False),
    ],
)
def test_a_failure_that_may_pass_loses_nothing(confirmed, sent, monkeypatch, error, is_kept):
    def fail(message):
        raise error

    waiting_game(confirmed)
    with monkeypatch.context() as patch:
        patch.setattr(EmailMessage, "send", fail)
        assert sent() == []
    assert len(sent()) == is_kept


def test_with_no_mail_server_the_page_says_so(ann, sent, settings):
    settings.SENDS_MAIL = False
    assert "This site sends no mail" in ann.client.post("/accounts/mail/on/", follow=True).text
    assert (sent(), Mailbox.objects.count()) == ([], 0)


def test_it_is_in_the_download_and_goes_with_the_account(confirmed):
    data = json.loads(confirmed.client.get("/accounts/data/").content)["mail_reminders"]
    assert (data["address"], data["wanted"]) == ("ann@example.org", True)
    confirmed.user.delete()
    assert not Mailbox.objects.exists()
