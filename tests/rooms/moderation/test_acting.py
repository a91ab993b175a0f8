"""What staff do in the admin, and what becomes of reports and the log."""

import json
from datetime import timedelta

import pytest
from django.contrib.auth.models import Permission
from django.utils import timezone

from rooms.accounts import merging
from rooms.accounts.models import Player, User
from rooms.archive.services import history
from rooms.chat.services import writing
from rooms.models import Mode
from rooms.moderation.models import Action, Report, Status, Topic
from rooms.moderation.services import player_data, reports, subjects
from rooms.notices.services import inbox, wording
from rooms.ratings.models import Rating
from rooms.services import commands, seating
from tests.support.history import account, beat, begin, browser_of
from tests.support.rooms import guest, refused

pytestmark = pytest.mark.django_db

ACT = "/admin/moderation/action/add/"
QUEUE = "/admin/moderation/report/"


def staff(*permissions):
    player = account(f"staff{User.objects.count()}")
    User.objects.filter(pk=player.user_id).update(is_staff=True, is_superuser=not permissions)
    player.user.user_permissions.set(Permission.objects.filter(codename__in=permissions))
    return browser_of(player)


def act(kind, url=ACT, by=None, **fields):
    return (by or staff()).post(url, {"kind": kind, "reason": "Be <b>kind</b>", **fields})


def told(player):
    notices = inbox.notices_of(player.pk).filter(kind="moderation").reverse()
    return [f"{words.title}. {words.body}" for words in wording.describe_all(list(notices))]


def reported_message(reporter, player):
    match = begin(reporter, player)
    writing.say(match.code, reporter.pk, text="my own words")
    writing.say(match.code, player.pk, text="<i>go away</i>")
    writing.say(match.code, player.pk, phrase="oops")
    subject = subjects.in_room(reporter, match.code, 2)
    return match, reports.file(reporter, subject, Topic.MESSAGE, "my note")


def test_the_queue_has_open_reports_first_and_each_with_its_context():
    ann = account("Ann")
    made = [reported_message(ann, guest(nickname=name))[1] for name in ("Old", "Mid", "New")]
    client = staff()
    client.post(QUEUE, {"action": "dismiss", "index": 0, "_selected_action": made[0].pk})
    assert list(client.get(QUEUE).context["cl"].result_list) == [made[1], made[2], made[0]]
    page = client.get(f"{QUEUE}{made[1].pk}/change/").text
    for words in ("Mid (guest)", "my note", "my own words", "&lt;i&gt;go away", "Oops", "Ann"):
        assert words in page
    assert client.get(f"{QUEUE}999/change/").status_code == 404


def test_a_mute_from_a_report_closes_it_stops_chat_and_can_be_lifted_from_the_log():
    rude = guest()
    match, report = reported_message(account("Ann"), rude)
    assert act("muted", f"{QUEUE}{report.pk}/change/", days=1).status_code == 302
    assert Report.objects.get().status == Status.HANDLED
    with refused("muted"):
        writing.say(match.code, rude.pk, text="again")
    line = f"/admin/moderation/action/{Action.objects.get().pk}/change/"
    act("unmuted", line)
    writing.say(match.code, rude.pk, text="sorry")
    assert "There is nothing to lift." in act("unmuted", line).text
    muted, lifted = told(rude)
    assert muted.startswith("Staff have muted you in chat. This lasts until")
    assert lifted == "You can chat again. Reason: Be <b>kind</b>"
    assert "Be &lt;b&gt;kind" in browser_of(rude).get("/inbox/").text


def test_a_suspended_player_starts_and_joins_no_online_game_and_their_invitation_is_closed():
    bob, other = account("Bob"), guest()
    his, hers = seating.open_online_room(bob), seating.open_online_room(other)
    act("suspended", username="@bob")
    bob.refresh_from_db()
    with refused("suspended"):
        seating.open_online_room(bob)
    with refused("suspended"):
        commands.run(seating.join, hers.code, bob.pk)
    with refused("blocked"):
        commands.run(seating.join, his.code, other.pk)
    act("unsuspended", username="Bob")
    commands.run(seating.join, his.code, other.pk)
    assert [words.partition(".")[0] for words in told(bob)] == [
        "Staff have suspended you from online games",
        "You can play online again",
    ]


def test_renaming_an_account_and_a_guest():
    bob, rude = account("Bob"), guest(nickname="Rude")
    _match, report = reported_message(account("Ann"), rude)
    for name, sentence in (("ANN", "is taken"), ("a b", "2 to 20"), ("Fucker", "may offend")):
        assert sentence in act("renamed", username="Bob", new_name=name).text
    act("renamed", username="Bob", new_name="Robert")
    act("renamed", username="Robert")
    act("renamed", f"{QUEUE}{report.pk}/change/")
    made_up = User.objects.get(player=bob).username
    names = list(Action.objects.order_by("pk").values_list("old_name", "new_name"))
    assert names == [("Bob", "Robert"), ("Robert", made_up), ("Rude", "")]
    assert f"Your name is now {made_up}." in told(bob)[1]
    assert Player.objects.get(pk=rude.pk).nickname == ""


def test_voiding_a_game_refunds_it_and_tells_both_once():
    ann, bob = account("Ann"), account("Bob")
    game = beat(ann, bob, rated=True)
    assert Rating.objects.count() == 2
    assert "No game has that code" in act("voided", game=game.room.code).text
    act("voided", game=f"https://example.org/game/{game.code}/?ply=3")
    assert "called off already" in act("voided", game=game.code).text
    assert (Rating.objects.count(), history.tally(ann, Mode.ONLINE).won) == (0, 0)
    assert [len(told(player)) for player in (ann, bob)] == [1, 1]


def test_each_action_takes_its_own_permission():
    bob = account("Bob")
    _match, report = reported_message(account("Ann"), bob)
    reader, muter = staff("view_report"), staff("mute_player")
    assert muter.get(f"{QUEUE}{report.pk}/change/").status_code == 403
    assert act("muted", by=reader, username="Bob").status_code == 403
    act("muted", f"{QUEUE}{report.pk}/change/", reader)
    reader.post(QUEUE, {"action": "dismiss", "index": 0, "_selected_action": report.pk})
    act("suspended", by=muter, username="Bob")
    colleague = User.objects.filter(is_staff=True).first().username
    assert "Only a superuser" in act("muted", by=muter, username=colleague).text
    assert (Action.objects.count(), Report.objects.get().status) == (0, Status.OPEN)
    assert act("muted", by=muter, username="Bob").status_code == 302


def test_a_guests_mute_and_reports_follow_them_into_an_account():
    rude, bob = guest(), account("Bob")
    _match, report = reported_message(account("Ann"), rude)
    act("muted", f"{QUEUE}{report.pk}/change/")
    merging.merge(rude, bob)
    assert Player.objects.get(pk=bob.pk).is_muted
    assert (Report.objects.get().player, Action.objects.get().player) == (bob, bob)
    assert len(told(bob)) == 1


def test_the_same_report_made_as_a_guest_and_as_an_account_does_not_stop_a_sign_in():
    visitor, ann = guest(), account("Ann")
    account("Bob")
    for reporter in (visitor, ann):
        reports.file(reporter, subjects.on_profile(reporter, "Bob"), Topic.NAME)
    merging.merge(visitor, ann)
    ann.user.delete()
    assert list(Report.objects.values_list("reporter", flat=True)) == [None, None]


def test_the_download_and_deletion():
    ann, bob = account("Ann"), account("Bob")
    _match, report = reported_message(ann, bob)
    act("muted", f"{QUEUE}{report.pk}/change/", days=2)
    hers, his = (json.loads(browser_of(p).get("/accounts/data/").content) for p in (ann, bob))
    assert ([row["note"] for row in hers["reports"]], hers["staff_actions"]) == (["my note"], [])
    assert ([row["action"] for row in his["staff_actions"]], his["reports"]) == (["muted"], [])
    ann.user.delete()
    left = Report.objects.get()
    assert (left.reporter, left.note, [line["number"] for line in left.chat]) == (None, "", [2, 3])
    bob.user.delete()
    assert (Report.objects.count(), Action.objects.count()) == (0, 0)


def test_old_reports_are_deleted():
    ann = account("Ann")
    old, new = (reported_message(ann, guest())[1] for _ in range(2))
    long_ago = timezone.now() - player_data.REPORT_LIFE - timedelta(minutes=1)
    Report.objects.filter(pk=old.pk).update(created_at=long_ago)
    player_data.delete_old()
    assert list(Report.objects.all()) == [new]


@pytest.mark.parametrize("model", ["game", "room"])
def test_the_admin_finds_games_by_either_players_name(model):
    ann = account("Annabel")
    begin(ann, account("Bob"))
    begin(guest(nickname="Carla"), ann)
    client = staff()
    found = {
        name: client.get(f"/admin/rooms/{model}/", {"q": name}).context["cl"].result_count
        for name in ("annabel", "Anna", "bob", "carla", "nobody")
    }
    assert list(found.values()) == [2, 2, 1, 1, 0]
