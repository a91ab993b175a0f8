"""Accounts, and browsers that are signed in to them."""

import threading
from concurrent.futures import ThreadPoolExecutor

from django.db import connection
from django.test import Client

from rooms.accounts import friends
from rooms.accounts.identity import COOKIE, browser_key, new_token, player_of
from rooms.accounts.models import Player, User

PASSWORD = "over the wall"
# Shared, because each new one indexes the static files again.
_HANDLER = Client().handler


def account(name, **fields):
    user = User.objects.create_user(name, password=PASSWORD, **fields)
    player_of(user)
    return User.objects.select_related("player").get(pk=user.pk)


def befriend(a, b):
    friends.request(a, b)
    friends.accept(b, a)


def browser(user=None):
    client = Client()
    client.handler = _HANDLER
    client.cookies[COOKIE] = new_token()
    if user:
        client.force_login(user)
    return client


def guest_browser(**preferences):
    client = browser()
    client.post("/preferences/", preferences or {"sound": "true"})
    client.guest = Player.objects.get(token_hash=key_of(client))
    return client


def key_of(client):
    return browser_key({COOKIE: client.cookies[COOKIE].value})


def sign_up(client, name, password=PASSWORD, **more):
    fields = {"username": name, "password1": password, "password2": password, **more}
    return client.post("/accounts/signup/", fields)


def sign_in(client, name, password=PASSWORD, **more):
    return client.post("/accounts/login/", {"login": name, "password": password, **more})


def signed_in_as(client):
    return client.get("/preferences/").wsgi_request.user.username


def at_once(*jobs):
    """Run each job in a thread of its own, all starting together, and return their results."""
    gate = threading.Barrier(len(jobs))

    def run(job):
        try:
            gate.wait()
            return job()
        finally:
            connection.close()

    with ThreadPoolExecutor(len(jobs)) as pool:
        return list(pool.map(run, jobs))
