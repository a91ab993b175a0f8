"""Subscribing, and sending to a stand-in service."""

import json
import ssl
from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone

from rooms.accounts import merging
from rooms.chat.services import writing
from rooms.notices.models.push import OwedPush, PushSubscription
from rooms.notices.services import push_client, push_delivery, push_hosts, push_keys, subscriptions
from rooms.services import commands, endings
from tests.support.history import account, begin, browser_of
from tests.support.push_service import PushService
from tests.support.rooms import enter, guest

SUBSCRIBE = "/push/subscribe/"


@pytest.fixture(scope="module")
def running_service(tmp_path_factory):
    with PushService(tmp_path_factory.mktemp("push")) as service:
        yield service


@pytest.fixture
def service(running_service, settings, monkeypatch):
    """The only host that anything may be sent to."""
    settings.PUSH_HOSTS = [running_service.host]
    trusted = ssl.create_default_context(cafile=running_service.certificate)
    monkeypatch.setattr(push_client, "trusted_authorities", lambda: trusted)
    running_service.status, running_service.paths_asked = 201, []
    return running_service


def subscribe(service, player, **headers):
    device = service.new_device()
    device.client = browser_of(player)
    device.client.get("/")
    response = device.client.post(SUBSCRIBE, device.fields, headers=headers)
    assert response.status_code == 201
    device.consent = response.json()["consent"]
    return device


@pytest.fixture
def told(service):
    """A host's device, which is owed the news that a friend has joined."""
    host = guest()
    device = subscribe(service, host)
    device.match = begin(host, account("Bob"), time_control="3d")
    return device


def send_later():
    OwedPush.objects.update(due_at=timezone.now())
    push_delivery.send_batch()


def test_a_push_is_signed_encrypted_and_in_each_browsers_language(service):
    ann = account("Ann")
    english, spanish = subscribe(service, ann), subscribe(service, ann, accept_language="es")
    match = begin(ann, account("Bob"), time_control="3d")
    assert service.paths_asked == []
    for _repeat in range(2):
        send_later()
    (push,), (in_spanish,) = english.received, spanish.received
    assert push.signed_with == push_keys.public_key()
    assert push.content["title"] == "Bob joined your game" != in_spanish.content["title"]
    assert (push.content["url"], push.content["tag"]) == (match.room.get_absolute_url(), match.code)
    assert match.code not in str(push.headers)


def test_later_news_of_a_game_replaces_the_earlier(told):
    send_later()
    writing.say(told.match.code, told.match.orange, text="hello")
    told.match.play("e2", "e8")
    send_later()
    first, second = told.received
    assert second.content["title"] == "Your move against Bob"
    assert first.content["tag"] == second.content["tag"]
    assert first.headers["topic"] == second.headers["topic"]


def test_a_withdrawn_offer_does_not_replace_the_earlier_news(told):
    for command in (endings.offer_draw, endings.cancel_draw):
        commands.run(command, told.match.code, told.match.orange, 1)
    send_later()
    assert [push.content["title"] for push in told.received] == ["Bob joined your game"]


def test_nothing_is_sent_to_someone_who_has_come_to_look(told, service):
    enter(told.match.blue, told.match.room)
    told.match.play("e2", "e8")
    send_later()
    assert (service.paths_asked, OwedPush.objects.count()) == ([], 0)


@pytest.mark.parametrize(
    ("status", "subscriptions_left", "pushes_left"),
    [(404, 0, 0), (410, 0, 0), (400, 1, 0), (307, 1, 0), (302, 1, 0), (429, 1, 1), (503, 1, 1)],
)
def test_each_answer_of_the_service(told, service, status, subscriptions_left, pushes_left):
    service.status = status
    for _repeat in range(2):
        push_delivery.send_batch()
    assert service.paths_asked == [told.path]
    assert PushSubscription.objects.count() == subscriptions_left
    service.status = 201
    send_later()
    assert len(told.received) == pushes_left


def test_a_service_that_does_not_answer_is_tried_again(told, service, monkeypatch):
    service.status = None
    with monkeypatch.context() as patch:
        patch.setattr(push_client, "TIMEOUT_SECONDS", 0.2)
        send_later()
    service.status = 201
    send_later()
    assert len(told.received) == 1


def test_a_worker_that_dies_with_a_push_in_hand_loses_nothing(told, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(push_delivery, "send_all", lambda messages: 1 / 0)
        with pytest.raises(ZeroDivisionError):
            push_delivery.send_batch()
    assert OwedPush.objects.get().due_at <= timezone.now() + push_delivery.LEASE
    send_later()
    assert len(told.received) == 1


def test_a_host_that_has_left_the_list_is_sent_nothing(told, service, settings):
    settings.PUSH_HOSTS = []
    send_later()
    assert (service.paths_asked, OwedPush.objects.count()) == ([], 0)


@pytest.mark.parametrize(
    ("endpoint", "is_allowed"),
    [
        ("https://fcm.googleapis.com/fcm/send/a:b", True),
        ("https://web.push.apple.com:443/a", True),
        ("https://wns2-par02p.notify.windows.com/w/?token=a%2b", True),
        ("http://fcm.googleapis.com/a", False),
        ("https://fcm.googleapis.com:8443/a", False),
        ("https://fcm.googleapis.com.example.org/a", False),
        ("https://fcm.googleapis.com@example.org/a", False),
        ("https://example.org\\.push.apple.com/a", False),
        ("https://example.org#.push.apple.com/a", False),
        ("https://notpush.apple.com/a", False),
        ("https://fcm.googleapis.com/a\n", False),
    ],
)
def test_which_addresses_are_allowed(endpoint, is_allowed):
    assert push_hosts.is_allowed(endpoint) == is_allowed


@pytest.mark.parametrize(
    ("change", "code"),
    [
        ({"endpoint": "https://example.org/a"}, "unknown_push_host"),
        ({"endpoint": ""}, "bad_subscription"),
        ({"p256dh": "B" * 87}, "bad_subscription"),
        ({"auth": "short"}, "bad_subscription"),
    ],
)
def test_a_bad_subscription_is_refused(service, change, code):
    response = Client().post(SUBSCRIBE, service.new_device().fields | change)
    assert (response.status_code, response.json()["code"]) == (400, code)
    assert not PushSubscription.objects.exists()


def test_each_visit_registers_again_until_signing_out(service):
    device = subscribe(service, account("Ann"))
    again = device.fields | {"consent": device.consent}
    assert device.client.post(SUBSCRIBE, again).status_code == 200
    device.client.post(SUBSCRIBE, again | service.new_device().fields)
    assert PushSubscription.objects.get().endpoint != device.fields["endpoint"]
    device.client.post("/accounts/logout/")
    device.client.post("/preferences/", {"theme": "dark"})  # The next person is a guest by now.
    assert device.client.post(SUBSCRIBE, again).status_code == 409
    assert not PushSubscription.objects.exists()


def test_turning_it_off_leaves_the_other_browsers(service):
    ann = account("Ann")
    phone, laptop = subscribe(service, ann), subscribe(service, ann)
    phone.client.post("/push/unsubscribe/")
    assert PushSubscription.objects.get().endpoint == laptop.fields["endpoint"]


def test_a_new_password_ends_them_all(service):
    ann = account("Ann")
    subscribe(service, ann)
    ann.user.set_password("another one")
    ann.user.save()
    assert not PushSubscription.objects.exists()


def test_a_player_has_only_so_many_and_old_ones_expire(service):
    ann = account("Ann")
    for _browser in range(subscriptions.MOST_A_PLAYER + 1):
        last = subscribe(service, ann)
    others = PushSubscription.objects.exclude(endpoint=last.fields["endpoint"])
    long_ago = timezone.now() - subscriptions.LIFE - timedelta(minutes=1)
    assert others.update(renewed_at=long_ago) == subscriptions.MOST_A_PLAYER - 1
    subscriptions.delete_old()
    assert PushSubscription.objects.count() == 1


def test_they_follow_a_guest_are_in_the_download_and_go_with_the_account(service):
    visitor, ann = guest(), account("Ann")
    device = subscribe(service, visitor)
    merging.merge(visitor, ann)
    download = browser_of(ann).get("/accounts/data/").text
    assert [row["service"] for row in json.loads(download)["push_subscriptions"]] == [service.host]
    assert device.fields["auth"] not in download
    ann.user.delete()
    assert not PushSubscription.objects.exists()
