"""Accounts with finished games, made through the services."""

from django.test import Client

from games.analysis import analyse
from rooms.accounts.identity import COOKIE, browser_key, new_token
from rooms.accounts.models import Player, User
from rooms.review.models import Review
from rooms.services import commands, endings, seating
from tests.support.rooms import Match
from tests.support.searches import Scripted


def account(name):
    return Player.objects.get_or_create(user=User.objects.create_user(name))[0]


def browser_of(player):
    """A test client that is signed in as an account, or holds a guest's token."""
    client = Client()
    if player.user:
        client.force_login(player.user)
    else:
        client.cookies[COOKIE] = token = new_token()
        Player.objects.filter(pk=player.pk).update(token_hash=browser_key({COOKIE: token}))
    return client


def begin(blue, orange, *moves, under_way=True, **options):
    """A rated game with no moves given gets the two that make it count."""
    if options.get("rated") and under_way and not moves:
        moves = ("e2", "e8")
    match = Match(seating.open_online_room(blue, **options), blue.pk, orange.pk)
    commands.run(seating.join, match.code, orange.pk)
    match.play(*moves)
    return match


def beat(winner, loser, *moves, **options):
    """A game that Blue wins by resignation. With no moves given it has the two that begin it."""
    if not moves and options.get("under_way", True):
        moves = ("e2", "e8")
    match = begin(winner, loser, *moves, **options)
    commands.run(endings.resign, match.code, loser.pk, 1)
    return match.game


def draw(match):
    for player in (match.blue, match.orange):
        commands.run(endings.offer_draw, match.code, player, 1)
    return match.game


def resigned_to_master(player):
    match = Match(seating.open_computer_room(player), player.pk, None).begin()
    commands.run(endings.resign, match.code, player.pk, 1)
    return match.game


def reviewed(game, script):
    """The game, with a review by `Scripted(script)`."""
    analysis = analyse(Scripted(script), game.record(), start=game.room.start)
    Review.objects.create(game=game, status="done", analysis=analysis)
    return game
