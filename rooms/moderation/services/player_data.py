"""What happens to these rows when a player's account changes, and when they get old."""

from rooms.accounts.models import Player


def hand_over(guest: Player, account: Player) -> None:
    pass


def forget(player: Player) -> bool:
    return False


def collect(player: Player) -> dict[str, object]:
    return {}


def delete_old() -> None:
    pass
