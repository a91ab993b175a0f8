"""What each thing that happens in a room means for its players' inboxes."""

from rooms.models import Game, Room, Seat
from rooms.services.actors import Actor
from rooms.services.loading import LockedRoom


def room_opened(room: Room) -> None:
    pass


def room_closing(room: Room, by: Actor) -> None:
    pass


def game_started(game: Game) -> None:
    pass


def move_stored(game: Game) -> None:
    pass


def clock_changed(game: Game) -> None:
    pass


def offer_changed(game: Game) -> None:
    pass


def game_finished(game: Game) -> None:
    pass


def looking_changed(locked: LockedRoom, seat: Seat) -> None:
    pass
