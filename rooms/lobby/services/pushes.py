"""What the site's sockets are told. Each push leaves once its transaction has committed."""

from games.rules import Side
from rooms.accounts import friends
from rooms.accounts.models import Player, User
from rooms.lobby.services import running_games
from rooms.models import Game, Opponent
from rooms.realtime import broadcast
from rooms.realtime.pushes import refresh_site


def user_group(user_id: int) -> str:
    """The site sockets of an account, for news of friends, which does not know their players."""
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
        if player_id := game.seat(side).player_id:
            message = {
                "type": "turn",
                "room": game.room.code,
                "yours": side is game.turn and not game.is_over,
                "game": running_games.after_turn(game, side),
            }
            broadcast.push(broadcast.site_group(player_id), message)


def game_changed(game: Game) -> None:
    """An offer came or went, or a clock changed other than by a move."""
    for side in Side:
        if player_id := game.seat(side).player_id:
            refresh_site(player_id)


def relation_changed(user: User, other: User) -> None:
    state_changed(user.pk, other.pk)


def guest_merged(guest: Player, account: Player) -> None:
    refresh_site(account.pk)  # The guest's games may be waiting for a move.


def account_deleting(user: User) -> None:
    """Its requests, friendships and challenges go with it."""
    state_changed(*friends.related_users(user).values_list("pk", flat=True))
