"""Runs inside a site's `shell`: makes players and rooms, and reads back what is stored."""

import json
import random
from datetime import timedelta

from django.conf import settings
from django.db import connection, transaction
from django.test import Client
from django.utils import timezone

from games.rules import Position
from rooms.accounts.identity import COOKIE, browser_key, new_token
from rooms.accounts.models import Friendship, PendingDeletion, Player, User
from rooms.models import Game, Move, Pulse, Room
from rooms.notices.models import Mailbox, OwedMail, Reminder
from rooms.notices.models.push import OwedPush, PushSubscription
from rooms.notices.services import reminders
from rooms.ratings.models import Rating, RatingChange
from rooms.services import commands, seating, turns
from tests.load import mix
from tests.support.history import begin
from tests.support.hoard import SHUFFLE, hoard
from tests.support.programs import wait_for


def _guest():
    token = new_token()
    return Player.objects.create(token_hash=browser_key({COOKIE: token})), f"{COOKIE}={token}"


def _account():
    user, client = User.objects.create_user(f"player{User.objects.count()}"), Client()
    client.force_login(user)
    name = settings.SESSION_COOKIE_NAME
    return Player.objects.get_or_create(user=user)[0], f"{name}={client.cookies[name].value}"


def _room(kind, plies):
    make = _account if kind == "rated" else _guest
    host, cookie = make()
    if kind == "computer":
        return {"code": seating.open_computer_room(host).code, "cookies": [cookie]}
    clock = "10+5" if kind == "rated" else ""
    room = seating.open_online_room(host, rated=kind == "rated", time_control=clock)
    friend, other_cookie = make()
    commands.run(seating.join, room.code, friend.pk)
    if plies:  # Shuffling ends where it began, so a long game goes on like a new one.
        game = room.games.get()
        Move.objects.bulk_create(
            Move(game=game, ply=n, notation=SHUFFLE[n % 4]) for n in range(plies)
        )
        room.games.update(ply=plies)
    return {"code": room.code, "cookies": [cookie, other_cookie]}


@transaction.atomic
def rooms(count, kind="online", plies=0):
    print(json.dumps([_room(kind, plies) for _ in range(count)]))


@transaction.atomic
def house(sockets):
    """The mix. Its games are at all stages, so that they end at a steady rate from the start."""
    rng, times = random.Random(1), sockets // mix.SOCKETS
    rooms = [_room_under_way(kind, rng) for kind in mix.ROOMS * times]
    rng.shuffle(rooms)
    for who in mix.SPECTATORS * times:  # A few games draw them all.
        rooms[rng.randrange(len(rooms) // 10) * 10]["spectators"].append(_cookie(who))
    others = [_cookie(who) for who in mix.OTHER_PAGES * times]
    print(json.dumps({"rooms": rooms, "other_pages": others}))


def _cookie(who):
    return "" if who == "visitor" else {"account": _account, "guest": _guest}[who]()[1]


def _room_under_way(kind, rng):
    (host, cookie), (friend, other_cookie) = (
        _account() if seat < kind.accounts else _guest() for seat in range(2)
    )
    if kind.accounts == 2:
        Friendship.objects.create(sender=host.user, recipient=friend.user, accepted=True)
    room = seating.open_online_room(host, rated=kind.rated, time_control=kind.time_control)
    commands.run(seating.join, room.code, friend.pk)
    game, race = room.games.get(), rng.randrange(mix.RACES)
    played = mix.race(race)[: rng.randrange(len(mix.race(race)))]
    Move.objects.bulk_create(Move(game=game, ply=n, notation=it) for n, it in enumerate(played))
    game.position = Position.after(played)
    turns.begin_turn(game)
    game.save()
    return {
        "code": room.code,
        "cookies": [cookie, other_cookie],
        "spectators": [],
        "race": race,
        "ply": game.ply,
        "looks_away": kind.looks_away,
    }


def analyse():
    """PostgreSQL would otherwise do this during the run, for all that was stored so suddenly."""
    with connection.cursor() as cursor:
        cursor.execute("VACUUM ANALYZE")
        cursor.execute("CHECKPOINT")
    print("null")


@transaction.atomic
def games_of_one_player(count):
    player, cookie = _guest()
    codes = [seating.open_computer_room(player).code for _ in range(count)]
    print(json.dumps([{"code": code, "cookies": [cookie]} for code in codes]))


@transaction.atomic
def absentees(subscriptions):
    """Each has a game that waits for the opponent, and one whose mail falls due during the run."""
    made = []
    for number, fields in enumerate(subscriptions):
        (away, _cookie), (friend, cookie) = _account(), _guest()
        address = f"{away}@example.org"
        User.objects.filter(player=away).update(email=address)
        Mailbox.objects.create(
            user=away.user, address=address, language="en", confirmed_at=timezone.now()
        )
        owed = begin(away, _guest()[0], time_control="3d")
        owed.wait(reminders.REMIND_AFTER.total_seconds() - 4 * number)
        waiting = begin(away, friend, "e2", time_control="3d")
        PushSubscription.objects.create(player=away, browser_key=address, language="en", **fields)
        made.append({"code": waiting.code, "cookie": cookie, "address": address})
    print(json.dumps(made))


def skip_waits():
    """Let the time pass that is left until each reminder, and each next try."""
    now, owed = timezone.now(), Reminder.objects.filter(game__ply=0, game__room__time_control="3d")
    owed.filter(is_reminded=False).update(check_at=now, away_since=now - reminders.REMIND_AFTER)
    OwedMail.objects.update(send_at=now)
    OwedPush.objects.update(due_at=now)
    print("null")


def hoards(tokens, rooms, plies):
    for token in tokens:
        hoard(Player.objects.create(token_hash=browser_key({COOKIE: token})), rooms, plies)
    # The site takes these long transactions for an outage. Let it get over that first.
    done = timezone.now() + timedelta(seconds=3)
    wait_for(Pulse.objects.filter(at__gt=done).exists, "the site's pulse")
    print("null")


def wait_for_deletions():
    wait_for(lambda: not PendingDeletion.objects.exists(), "the deletions", 600)
    print("null")


def promote(name):
    print(User.objects.filter(username=name).update(is_staff=True, is_superuser=True))


def finished_games(count, moves_each):
    """Bulk history, on PostgreSQL: a long series of resigned games in one more room."""
    room = Room.objects.get(code=_room("online", 0)["code"])
    game = room.games.get()
    with connection.cursor() as cursor:
        cursor.execute(
            """INSERT INTO rooms_game (code, room_id, number, blue_id, orange_id, ply, board,
                   start_ply, winner, ending, started_at, turn_started_at, ended_at)
               SELECT left(md5(random()::text), 16), room_id, n + 1, blue_id, orange_id, %s, board,
                   0, 0, 'resignation', now(), now(), now()
               FROM rooms_game, generate_series(1, %s) n WHERE id = %s""",
            [moves_each, count, game.pk],
        )
        cursor.execute(
            """INSERT INTO rooms_move (game_id, ply, notation, played_at)
               SELECT id, n, (%s::text[])[n %% 4 + 1], now()
               FROM rooms_game, generate_series(0, %s - 1) n WHERE room_id = %s AND number > 1""",
            [SHUFFLE, moves_each, room.pk],
        )
        cursor.execute("ANALYZE")
        cursor.execute("CHECKPOINT")
    print(Game.objects.count())


def stored():
    games = [
        {
            "room": game.room.code,
            "number": game.number,
            "rated": game.room.rated,
            "ending": game.ending or None,
            "rows": (rows := list(game.moves.order_by("ply").values_list("ply", "notation"))),
            "is_whole": _is_whole(game, rows),
            "rating_changes": game.rating_changes.count(),
        }
        for game in Game.objects.select_related("room").exclude(room__time_control="3d")
    ]
    ratings = [
        {
            "games": rating.games,
            "points": rating.points,
            "changes": list(changes.order_by("pk").values_list("before", "after")),
        }
        for rating in Rating.objects.all()
        for changes in [RatingChange.objects.filter(player=rating.player_id)]
    ]
    print(json.dumps({"games": games, "ratings": ratings}))


def _is_whole(game, rows):
    try:
        position = Position.after(notation for _ply, notation in rows)
    except ValueError:
        return False
    return [ply for ply, _notation in rows] == list(range(game.ply)) and position == game.position


@transaction.atomic
def lose_a_move():
    """What a commit that never reached the disk would leave: a sound game, one move short."""
    game = Game.objects.filter(ply__gt=0).latest("pk")
    game.moves.get(ply=game.ply - 1).delete()
    game.position = Position.after(game.record())
    game.save()
    print("null")
