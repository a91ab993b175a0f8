"""The report page, from a profile, a room, an invitation and a message."""

import pytest
from django.test import Client

from rooms.accounts.models import Player, User
from rooms.chat.models import Message
from rooms.common import limits
from rooms.moderation.models import Report, Status
from rooms.services import seating
from tests.rooms.accounts.people import at_once
from tests.support.history import account, begin, browser_of
from tests.support.rooms import guest

pytestmark = pytest.mark.django_db


def say(match, seat, text):
    said = Message.objects.filter(room=match.room)
    seat = match.room.seats.get(number=seat)
    return said.create(room=match.room, seat=seat, number=said.count() + 1, text=text)


def test_a_first_time_visitor_reports_a_name_from_a_profile():
    bob, client = account("Bob"), Client()
    assert "Report Bob" in client.get("/report/?player=bob").text
    assert Player.objects.count() == 1
    page = client.post("/report/?player=bob", {"topic": "name", "note": "Rude"}, follow=True)
    assert page.redirect_chain == [("/@Bob/", 302)]
    assert "Staff will look" in page.text
    report = Report.objects.get()
    assert (report.player, report.topic, report.name, report.note) == (bob, "name", "Bob", "Rude")
    assert report.reporter.token_hash


def test_a_report_from_a_room_is_about_the_opponent_and_has_the_game_and_the_chat():
    ann, visitor = account("Ann"), guest()
    match = begin(ann, visitor)
    say(match, 0, "hello")
    say(match, 1, "go away")
    response = browser_of(ann).post(f"/report/?room={match.code}")
    assert response.url == match.room.get_absolute_url()
    report = Report.objects.get()
    assert (report.player, report.topic, report.game) == (visitor, "player", match.game)
    lines = [(line["by_reporter"], line["text"]) for line in report.chat]
    assert lines == [(True, "hello"), (False, "go away")]


def test_someone_who_was_sent_the_link_reports_the_host_and_shows_staff_no_chat():
    host = Player.objects.create(token_hash="a", nickname="Rude")
    room = seating.open_online_room(host)
    Client().post(f"/report/?room={room.code}", {"topic": "name"})
    match = begin(host, guest())
    say(match, 0, "private")
    Client().post(f"/report/?room={match.code}", {"topic": "player"})
    found = list(Report.objects.values_list("player", "name", "chat"))
    assert found == [(host.pk, "Rude (guest)", [])] * 2


def test_only_the_one_a_message_was_said_to_can_see_or_report_it():
    ann, bob = account("Ann"), account("Bob")
    match = begin(ann, bob)
    say(match, 0, "<b>secret</b>")
    path = f"/report/?room={match.code}&message=1"
    for client in (browser_of(ann), browser_of(account("Cat")), Client()):
        for response in (client.get(path), client.post(path)):
            assert (response.status_code, "secret" in response.text) == (404, False)
    assert not Report.objects.exists()
    assert "&lt;b&gt;secret" in browser_of(bob).get(path).text


def test_a_reported_message_is_copied_with_those_around_it_and_outlives_them_and_the_name():
    ann, bob = account("Ann"), account("Bob")
    match = begin(ann, bob)
    for number in range(1, 51):
        say(match, number % 2, f"line {number}")
    browser_of(ann).post(f"/report/?room={match.code}&message=25")
    Message.objects.all().delete()
    User.objects.filter(username="Bob").update(username="Other")
    report = Report.objects.get()
    assert (report.topic, report.name, report.message_number) == ("message", "Bob", 25)
    assert [line["text"] for line in report.chat] == [f"line {n}" for n in range(5, 36)]


@pytest.mark.django_db(transaction=True)
def test_a_double_tap_makes_one_report():
    account("Bob")
    ann = account("Ann")
    taps = [browser_of(ann), browser_of(ann)]
    fields = {"topic": "player", "note": "Stalls"}
    sent = at_once(*(lambda tap=tap: tap.post("/report/?player=Bob", fields) for tap in taps))
    assert [response.status_code for response in sent] == [302, 302]
    assert Report.objects.get().note == "Stalls"


def test_reporting_again_adds_to_an_open_report_and_follows_a_closed_one():
    ann, bob = account("Ann"), account("Bob")
    match, client = begin(ann, bob), browser_of(ann)
    for text in ("first", "second"):
        say(match, 1, text)
        client.post(f"/report/?room={match.code}", {"topic": "player", "note": text})
    report = Report.objects.get()
    assert (report.note, len(report.chat)) == ("first\n\nsecond", 2)
    Report.objects.update(status=Status.DISMISSED)
    client.post(f"/report/?room={match.code}", {"topic": "player"})
    assert Report.objects.count() == 2


def test_over_the_limit_nothing_is_stored_and_the_note_is_still_there():
    client = browser_of(account("Ann"))
    for number in range(limits.REPORTS.per_player + 1):
        account(f"p{number}")
        response = client.post(f"/report/?player=p{number}", {"topic": "name", "note": "My note"})
    assert (response.status_code, Report.objects.count()) == (429, limits.REPORTS.per_player)
    assert "Too many reports" in response.text
    assert "My note" in response.text
    assert int(response["Retry-After"]) > 0


@pytest.mark.parametrize(
    "fields",
    [{}, {"topic": "message"}, *({"topic": "name", "note": note} for note in ("\0", "a" * 501))],
)
def test_a_bad_form_is_shown_again_with_its_error(fields):
    account("Bob")
    assert "errorlist" in Client().post("/report/?player=Bob", fields).text
    assert not Report.objects.exists()


def test_a_note_that_the_browser_allowed_is_taken_with_its_line_breaks():
    account("Bob")
    Client().post("/report/?player=Bob", {"topic": "name", "note": "a\r\n" * 249 + "bb"})
    assert len(Report.objects.get().note) == 500


def test_there_is_nobody_to_report_in_oneself_master_an_empty_seat_or_a_deleted_account():
    ann, bob = account("Ann"), account("Bob")
    rooms = [
        seating.open_computer_room(ann),
        seating.open_local_room(ann),
        seating.open_online_room(ann),
        begin(ann, bob).room,
    ]
    bob.user.delete()
    queries = ["", "player=Ann", "player=Bob", "player=%00", "room=%00", "room=", "room=none"]
    client = browser_of(ann)
    for query in queries + [f"room={room.code}" for room in rooms]:
        assert client.post(f"/report/?{query}", {"topic": "player"}).status_code == 404, query
    for number in ("x", "-1", "9" * 30, ""):
        assert client.get(f"/report/?room=none&message={number}").status_code == 400
    assert not Report.objects.exists()
