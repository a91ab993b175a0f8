"""Browsers' subscriptions to Web Push."""

from rooms.accounts.models import Player


def hand_over(guest: Player, account: Player) -> None:
    pass


def forget(player: Player) -> bool:
    return False


def collect(player: Player) -> dict[str, object]:
    return {}


def delete_old() -> None:
    pass


def signed_out(browser_key: str | None) -> None:
    pass
