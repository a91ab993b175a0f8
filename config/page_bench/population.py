"""Fills an empty database with seeded accounts and games. One account plays in every tenth game."""

import random
from datetime import datetime, timedelta
from itertools import cycle, islice

from django.db import connection, transaction
from django.utils import timezone

from config.page_bench.rows import Rows
from games.records import Record
from games.rules import MAX_PLIES, Position, Side
from rooms.accounts.models import Friendship, Player, Portrait, User
from rooms.archive.models import Entry, Outcome
from rooms.archive.services import importing
from rooms.models import Ending, Game, Mode, Move, Room, Seat
from rooms.ratings.models import Rating, RatingChange
from rooms.services import commands, endings, moves, seating

REGULAR, RIVAL = "player1", "player2"
# The number of a game of the regular's, so that even a small site has such a loss.
_LOST_TO_MASTER = 11
_BATCH = 2000
_SPAN = timedelta(days=365)
_SIDESTEPS = ("d1", "d9", "e1", "e9")
_WALLS = [f"{file}{rank}h" for rank in (2, 4, 6, 8) for file in "aceg"]
_OPENING = [*_WALLS, *_SIDESTEPS * 6]
_BOARD = Game(position=Position.after(_OPENING)).board  # type: ignore[misc]


@transaction.atomic
def fill(games: int, accounts: int) -> None:
    rng, now = random.Random(1), timezone.now()
    names = (f"player{number}" for number in range(1, accounts + 1))
    users = User.objects.bulk_create(User(username=name, password="!") for name in names)
    players = Player.objects.bulk_create(
        Player(user=user, portrait=rng.choice(Portrait.values)) for user in users
    )
    ratings = [Rating(player=player, value=rng.gauss(1500, 200)) for player in players]
    rows = Rows()
    for number in range(1, games + 1):
        at = now - _SPAN * (1 - number / games)
        _add_game(rows, number, _pairing(ratings, number, rng), at, rng)
        if number % _BATCH == 0 or number == games:
            rows.flush()
    _add_moves()
    for rating in ratings:
        rating.established_until = now + _SPAN * (1 if rating.games >= 14 else -1)
    Rating.objects.bulk_create(rating for rating in ratings if rating.games)
    _add_friends(users, rng)
    _add_games_in_progress(players[0], players[1 : 3 + accounts // 200])


def _pairing(ratings: list[Rating], number: int, rng: random.Random) -> list[Rating]:
    """Two players, or in a fifth of the games one, who plays Master."""
    pair = rng.sample(range(1, len(ratings)), 2)
    if number == _LOST_TO_MASTER:
        return ratings[:1]
    if number % 10 == 0:
        pair = [0, 1 if number % 100 == 0 else pair[1]]
    return [ratings[index] for index in pair[: 1 if rng.random() < 0.2 else 2]]


def _add_game(
    rows: Rows, pk: int, pair: list[Rating], moment: datetime, rng: random.Random
) -> None:
    at = connection.ops.adapt_datetimefield_value(moment)
    mode = Mode.ONLINE.value if len(pair) == 2 else Mode.COMPUTER.value
    ids, winner = [*(rating.pk for rating in pair), None], Side(rng.randrange(2))
    winner = Side.ORANGE if pk == _LOST_TO_MASTER else winner
    room_code, game_code = (f"{rng.getrandbits(64):016x}" for _code in range(2))
    rows.add(Room, id=pk, code=room_code, mode=mode, rated=len(pair) == 2, created_at=at)
    for side, portrait in enumerate(("ronaldo", "messi")):
        seat = {"id": 2 * pk + side, "number": side, "portrait": portrait}
        rows.add(Seat, room_id=pk, player_id=ids[side], **seat)
    game = {"id": pk, "code": game_code, "room_id": pk, "ply": len(_OPENING), "board": _BOARD}
    game |= {"blue_id": 2 * pk, "orange_id": 2 * pk + 1}
    if pk % 20 == 7:  # people walk away from games, which then stay unfinished
        rows.add(Game, **game, ending="", winner=None, ended_at=None)
        return
    ending = Ending.RESIGNATION if len(pair) == 2 else Ending.GOAL
    rows.add(Game, **game, ending=ending.value, winner=winner.value, ended_at=at)
    for side, rating in enumerate(pair):
        outcome = (Outcome.WON if side == winner else Outcome.LOST).value
        mine = {"game_id": pk, "player_id": rating.pk}
        rows.add(Entry, **mine, opponent_id=ids[1 - side], mode=mode, outcome=outcome, ended_at=at)
        if len(pair) == 2:
            before = rating.points
            rating.value += rng.uniform(4, 12) * (1 if side == winner else -1)
            rating.games += 1
            rows.add(RatingChange, **mine, before=before, after=rating.points, at=at)


def _add_moves() -> None:
    """Every game gets the same legal moves."""
    record = ", ".join(f"({ply}, '{move}')" for ply, move in enumerate(_OPENING))
    with connection.cursor() as cursor:
        cursor.execute(
            f"INSERT INTO {Move._meta.db_table} (game_id, ply, notation, played_at)"
            f" SELECT id, column1, column2, started_at FROM {Game._meta.db_table}"
            f" CROSS JOIN (VALUES {record}) AS record"
        )


def _add_friends(users: list[User], rng: random.Random) -> None:
    """The regular knows one account in fifty; everyone else has about six friends."""
    pairs = [(user, users[0]) for user in users[1 : 3 + len(users) // 50]]
    for _friendship in range(3 * len(users)):
        first, second = rng.sample(range(1, len(users)), 2)
        pairs.append((users[first], users[second]))
    friendships = (
        Friendship(sender=sender, recipient=recipient, accepted=index % 10 != 1)
        for index, (sender, recipient) in enumerate(pairs)
    )
    Friendship.objects.bulk_create(friendships, ignore_conflicts=True)


def _add_games_in_progress(regular: Player, opponents: list[Player]) -> None:
    """Unfinished games, invitations, imports and a very long game, by the real services."""
    for index, opponent in enumerate(opponents):
        room = seating.open_online_room(regular, rated=True)
        commands.run(seating.join, room.code, opponent.pk)
        if index % 2:
            commands.run(moves.play_move, room.code, regular.pk, 1, 0, "e2")
        seating.open_online_room(regular)
        importing.store(regular, Record(tuple(_OPENING), title=f"Round {index + 1}"))
    game = seating.open_local_room(regular).games.get()
    record = list(islice(cycle(_SIDESTEPS), MAX_PLIES - 1))
    Move.objects.bulk_create(
        Move(game=game, ply=ply, notation=move) for ply, move in enumerate(record)
    )
    game.position = Position.after(record)
    game.save()
    commands.run(endings.resign, game.room.code, regular.pk, game.number)
