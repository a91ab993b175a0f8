"""The steps that reach the sockets. A socket whose identity has changed is closed."""

from rooms.accounts.models import Player, User
from rooms.models import Room
from rooms.realtime import broadcast
from rooms.services.actors import Actor
from rooms.services.state import Message


def tell_room(code: str, message: Message) -> None:
    broadcast.push(broadcast.room_group(code), message)


def refresh_site(player_id: int) -> None:
    """The player's site sockets read their state again, each for itself."""
    broadcast.push(broadcast.site_group(player_id), {"type": "stale"})


def close_room_sockets(room: Room, by: Actor) -> None:
    broadcast.hang_up(broadcast.room_group(room.code))


def close_browser_sockets(browser_key: str | None) -> None:
    if browser_key:
        broadcast.hang_up(broadcast.browser_group(browser_key))


def close_player_sockets(player: Player) -> None:
    broadcast.hang_up(broadcast.player_group(player.pk))


def close_account_sockets(user: User) -> None:
    if player := Player.objects.filter(user=user).first():
        close_player_sockets(player)
