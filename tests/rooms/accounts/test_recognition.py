"""Recognising a crowd must never let in anyone whom `identity` would not."""

import pytest
from django.contrib.sessions.models import Session
from django.utils import timezone

from rooms.accounts import recognition
from rooms.accounts.identity import COOKIE, new_token, player_with
from rooms.accounts.models import Player, User
from tests.support.history import account, browser_of
from tests.support.rooms import guest

pytestmark = pytest.mark.django_db


def cookies_of(player):
    return {name: morsel.value for name, morsel in browser_of(player).cookies.items()}


def test_a_crowd_takes_three_queries(django_assert_num_queries):
    players = [account("ann"), guest(), account("bob"), guest()]
    nobodies = [{}, {COOKIE: new_token()}, {"sessionid": "\0"}, {"sessionid": "a" * 32}]
    browsers = [*map(cookies_of, players), *nobodies]
    with django_assert_num_queries(3):
        found = [known.player for known in recognition.recognise_all(browsers)]
        assert [found[0].user.username, found[2].user.username] == ["ann", "bob"]
    assert found == [*players, None, None, None, None]


SPOILERS = {
    "new password": lambda: User.objects.update(password="another"),
    "deactivated": lambda: User.objects.update(is_active=False),
    "signed out": lambda: Session.objects.all().delete(),
    "expired": lambda: Session.objects.update(expire_date=timezone.now()),
    "unsigned": lambda: Session.objects.update(session_data="e30:1:forged"),
}


@pytest.mark.parametrize("how", SPOILERS)
def test_a_session_that_no_longer_counts_is_nobodys(how):
    cookies = cookies_of(account("ann"))
    SPOILERS[how]()
    assert recognition.recognise_all([cookies]) in ([None], [recognition.Known(None)])
    assert player_with(cookies) is None


def test_a_session_of_a_backend_that_is_gone_is_left_to_identity(settings):
    cookies = cookies_of(account("ann"))
    settings.AUTHENTICATION_BACKENDS = ["django.contrib.auth.backends.ModelBackend"]
    assert recognition.recognise_all([cookies]) == [None]


def test_an_account_with_a_guest_to_merge_or_no_player_is_left_to_identity():
    with_guest, bare = cookies_of(account("ann")) | cookies_of(guest()), cookies_of(account("bob"))
    Player.objects.filter(user__username="bob").delete()
    assert recognition.recognise_all([with_guest, bare]) == [None, None]


def test_a_new_password_or_a_closed_account_is_noticed():
    users = [account(name).user for name in ("ann", "bob", "cy")]
    User.objects.filter(username="bob").update(password="another")
    User.objects.filter(username="cy").update(is_active=False)
    assert recognition.are_unchanged(users) == [True, False, False]
