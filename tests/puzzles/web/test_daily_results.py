"""What a player is told after a daily goal."""

import re

import pytest
from django.test import Client

from rooms.accounts import friends
from rooms.accounts.models import User
from tests.puzzles.web.support import LONG_LINE, PAR_LINE, Tab, living_in

DAILY = "/puzzles/daily/"
pytestmark = pytest.mark.usefixtures("clock", "puzzle")


def member(name):
    user, client = User.objects.create_user(name), Client()
    client.force_login(user)
    return user, client


def test_a_result_is_compared_with_everyones_and_with_friends():
    (me, mine), (pal, pals), (asked, theirs) = map(member, ("me", "pal", "asked"))
    friends.request(me, pal)
    friends.accept(pal, me)
    friends.request(me, asked)
    first = Tab(DAILY, pals).play(LONG_LINE)
    assert first.state["daily"]["comparison"] == "You are the first to score."
    Tab(DAILY, theirs).play(PAR_LINE)
    Tab(DAILY).play(PAR_LINE)
    tab = Tab(DAILY, mine)
    tab.hint()
    daily = tab.play(PAR_LINE).state["daily"]
    assert daily["comparison"] == "Place 3 of 4 who scored. Among friends, place 1 of 2."
    page = mine.get(daily["url"])
    assert [bar.players for bar in page.context["bars"]] == [3, 0, 1, 0]
    assert [str(each.player) for each, _mark in page.context["friends"]] == ["me", "pal"]


def test_the_next_puzzle_comes_at_the_players_midnight():
    tab = Tab(DAILY, living_in("America/Sao_Paulo")).play(PAR_LINE)
    assert tab.state["daily"]["nextAt"] == "2031-03-02T03:00:00+00:00"


def test_todays_result_is_there_after_a_retry(client):
    Tab(DAILY, client).play(LONG_LINE).send("retry")
    [link] = re.findall(r'href="([^"]+)">.*See today.s result', client.get("/puzzles/").text)
    assert "<h1>Goal, 2 moves over par</h1>" in client.get(link).text
    assert Client().get(link, follow=True).redirect_chain[-1][0] == DAILY
