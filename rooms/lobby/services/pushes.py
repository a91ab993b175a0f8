"""What the site's sockets are told. Each push leaves once its transaction has committed."""

from games.rules import Side
from rooms.accounts import friends
from rooms.accounts.models import Player, User
from rooms.models import Game, Opponent
from rooms.realtime import broadcast


def user_group(user_id: int) -> str:
    """The site sockets of an account: one for each page that it has open."""
    return f"user.{user_id}"


def presence_group(player_id: int) -> str:
    """The open friends pages that list a player."""
    return f"presence.{player_id}"


def is_presence_group(group: str) -> bool:
    return group.startswith("presence.")


def seeker_group(player_id: int) -> str:
    """A player's quick-match pages."""
    return f"seeker.{player_id}"


def state_changed(*user_ids: int) -> None:
    """Their sockets read the state again, each for itself."""
    for user_id in user_ids:
        broadcast.push(user_group(user_id), {"type": "stale"})


def presence_changed(player_id: int) -> None:
    broadcast.push(presence_group(player_id), {"type": "presence"})


def playing_changed(game: Game) -> None:
    for player in {game.blue.player, game.orange.player}:
        if player and player.user_id:
            presence_changed(player.pk)


def whose_turn(game: Game) -> None:
    """It runs on every move, so it uses only what the move has already loaded."""
    if game.room.policy.opponent is not Opponent.PERSON:
        return
    for side in Side:
        if (player := game.seat(side).player) and player.user_id:
            is_theirs = side is game.turn and not game.is_over
            message = {"type": "turn", "room": game.room.code, "yours": is_theirs}
            broadcast.push(user_group(player.user_id), message)


def game_changed(game: Game) -> None:
    pass


def relation_changed(user: User, other: User) -> None:
    state_changed(user.pk, other.pk)


def guest_merged(guest: Player, account: Player) -> None:
    if account.user_id:  # The guest's games may be waiting for a move.
        state_changed(account.user_id)


def account_deleting(user: User) -> None:
    """Its requests, friendships and challenges go with it."""
    state_changed(*friends.related_users(user).values_list("pk", flat=True))
