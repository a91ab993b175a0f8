from datetime import timedelta

import pytest
from django.db.models import F
from django.utils import timezone

from rooms.accounts import deletion, friends, merging
from rooms.accounts.models import Player
from rooms.chat.models import Message, Reader
from rooms.chat.services import reading, text, writing
from rooms.common.refusals import Refusal
from rooms.models import Origin
from rooms.notices.models import Kind, Notice
from rooms.services import commands, expiry, seating
from tests.rooms.accounts.people import account, browser
from tests.support.history import begin
from tests.support.rooms import Match, enter, guest, refused

pytestmark = pytest.mark.django_db


def history(match, player_id, before=None):
    [found] = reading.histories([reading.Request(match.code, player_id, "en", before)])
    if isinstance(found, Refusal):
        raise found
    return found


def texts(match, player_id, before=None):
    return [each["text"] for each in history(match, player_id, before)["messages"]]


def assert_closed(match, player_id, code):
    for content in ({"text": "hi"}, {"phrase": "hello"}):
        with refused(code):
            writing.say(match.code, player_id, **content)
    assert history(match, player_id)["closed"]["code"] == code


@pytest.fixture
def pair():
    anna, ben = account("anna"), account("ben")
    match = begin(anna.player, ben.player)
    writing.say(match.code, match.blue, text="from anna")
    writing.say(match.code, match.orange, text="from ben")
    return anna, ben, match


@pytest.mark.parametrize(
    ("typed", "stored"),
    [
        ("<b>a</b> &amp; %s {{ b }} '\"\\", "<b>a</b> &amp; %s {{ b }} '\"\\"),
        ("  one\r\ntwo\tthree\n", "one two three"),
        ("a\0b\ud800c\x1b", "abc"),
        ("\u202etfel\u2066", "tfel"),
        ("👩\u200d👩\u200d👧 ❤\ufe0f مرحبا 你好", "👩\u200d👩\u200d👧 ❤\ufe0f مرحبا 你好"),
    ],
)
def test_text_is_kept_as_one_plain_line(match, typed, stored):
    writing.say(match.code, match.blue, text=text.clean(typed))
    assert texts(match, match.orange) == [stored]


def test_strangers_have_only_the_phrases():
    match = Match.online(time_control="5+3", origin=Origin.QUICK_MATCH)
    with refused("phrases_only"):
        writing.say(match.code, match.blue, text="hi")
    writing.say(match.code, match.blue, phrase="well_played")
    assert [each["phrase"] for each in history(match, match.orange)["messages"]] == ["well_played"]


def test_there_is_no_chat_without_a_second_person(computer):
    with refused("online_only"):
        writing.say(computer.code, computer.blue, text="hi")
    host = guest()
    assert_closed(Match(seating.open_online_room(host), host.pk, None), host.pk, "not_started")


def test_a_block_closes_the_chat_for_both_until_it_is_lifted(pair):
    anna, ben, match = pair
    friends.block(anna, ben)
    assert_closed(match, match.blue, "blocked")
    assert_closed(match, match.orange, "blocked")
    friends.unblock(anna, ben)
    writing.say(match.code, match.orange, text="sorry")
    assert texts(match, match.blue) == ["from anna", "from ben", "sorry"]


@pytest.mark.parametrize("sanction", ["muted", "suspended"])
def test_a_sanctioned_player_reads_but_cannot_write_until_it_ends(match, sanction):
    blue, field = Player.objects.filter(pk=match.blue), f"{sanction}_until"
    blue.update(**{field: timezone.now() + timedelta(days=1)})
    assert_closed(match, match.blue, sanction)
    writing.say(match.code, match.orange, text="hello?")
    blue.update(**{field: timezone.now()})
    writing.say(match.code, match.blue, text="back")
    assert texts(match, match.blue) == ["hello?", "back"]


def test_a_repeat_is_acknowledged_even_over_the_limit(match, monkeypatch):
    monkeypatch.setattr(writing, "RATES", {600: 1})
    writing.say(match.code, match.blue, text="one", key="a")
    with refused("too_many_messages"):
        writing.say(match.code, match.blue, text="two", key="b")
    writing.say(match.code, match.blue, text="one", key="a")
    writing.say(match.code, match.orange, text="the same key", key="a")
    assert texts(match, match.blue) == ["one", "the same key"]


def test_only_a_player_who_is_not_looking_and_has_not_muted_gets_a_notice(match):
    writing.say(match.code, match.blue, text="told")
    commands.run(reading.mute, match.code, match.orange, True)
    writing.say(match.code, match.blue, text="muted")
    enter(match.blue, match.room)
    writing.say(match.code, match.orange, text="seen")
    notices = Notice.objects.filter(kind=Kind.MESSAGE).values_list("player", "cause")
    assert list(notices) == [(match.orange, f"message:{Message.objects.get(text='told').pk}")]


def test_muting_hides_the_opponents_messages_until_it_is_undone(pair):
    _anna, _ben, match = pair
    commands.run(reading.mute, match.code, match.blue, True)
    assert texts(match, match.blue) == ["from anna"]
    assert [history(match, each)["muted"] for each in (match.blue, match.orange)] == [True, False]
    commands.run(reading.mute, match.code, match.blue, False)
    assert texts(match, match.blue) == ["from anna", "from ben"]


def test_the_read_mark_goes_neither_back_nor_past_the_end(pair):
    _anna, _ben, match = pair
    for number in (99, 1):
        commands.run(reading.mark_read, match.code, match.blue, number)
    assert [history(match, each)["read"] for each in (match.blue, match.orange)] == [2, 0]


def test_a_long_chat_is_read_in_pages(match, monkeypatch):
    monkeypatch.setattr(reading, "PAGE", 2)
    for word in "abcd":
        writing.say(match.code, match.blue, text=word)
    assert (texts(match, match.blue), texts(match, match.blue, 3)) == (["c", "d"], ["a", "b"])
    assert [history(match, match.blue, n)["has_earlier"] for n in (None, 3)] == [True, False]


def test_messages_expire_and_their_numbers_are_not_used_again(pair):
    _anna, _ben, match = pair
    Message.objects.update(created_at=F("created_at") - timedelta(days=89))
    Message.objects.filter(number=2).update(created_at=F("created_at") - timedelta(days=2))
    expiry.sweep()
    writing.say(match.code, match.blue, text="anyone?")
    assert [each["number"] for each in history(match, match.blue)["messages"]] == [1, 3]


def test_messages_and_a_mute_follow_a_guest_into_an_account(match):
    anna = account("anna")
    writing.say(match.code, match.blue, text="as a guest")
    commands.run(reading.mute, match.code, match.blue, True)
    merging.merge(Player.objects.get(pk=match.blue), anna.player)
    assert texts(match, anna.player.pk) == ["as a guest"]
    assert history(match, anna.player.pk)["muted"]


def test_the_download_has_what_they_wrote_and_whom_they_muted(pair):
    anna, _ben, match = pair
    writing.say(match.code, match.blue, phrase="thanks")
    commands.run(reading.mute, match.code, match.blue, True)
    data = browser(anna).get("/accounts/data/").json()
    said = [(each["room"], each.get("text"), each.get("phrase")) for each in data["messages"]]
    assert said == [(match.code, "from anna", None), (match.code, None, "thanks")]
    assert data["muted_rooms"] == [match.code]


def test_a_deleted_accounts_messages_go_and_its_chats_close(pair, monkeypatch):
    anna, _ben, match = pair
    monkeypatch.setattr(deletion, "ROWS_A_BATCH", 1)
    commands.run(reading.mute, match.code, match.blue, True)
    earlier_self = guest()
    own_room = begin(anna.player, earlier_self)
    writing.say(own_room.code, earlier_self.pk, text="to myself")
    merging.merge(earlier_self, anna.player)
    anna.delete()
    assert_closed(match, match.orange, "opponent_deleted")
    deletion.sweep()
    assert list(Message.objects.values_list("text", flat=True)) == ["from ben"]
    assert not Reader.objects.exists()
