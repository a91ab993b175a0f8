"""Whom a visitor may report, and where they came across them."""

from dataclasses import dataclass

from django.db.models import Value
from django.db.models.functions import Lower
from django.utils.translation import gettext

from rooms.accounts.identity import player_of
from rooms.accounts.models import Player, User
from rooms.chat.models import Message
from rooms.common.refusals import Refusal
from rooms.models import Opponent, Seat
from rooms.services import loading
from rooms.services.loading import LoadedRoom


@dataclass(frozen=True)
class Subject:
    player: Player
    name: str
    place: LoadedRoom | None = None
    # The visitor's own, if they sit in that room.
    own_seat: Seat | None = None
    message: Message | None = None

    @property
    def chose_their_name(self) -> bool:
        return bool(self.player.user_id or self.player.nickname)


def on_profile(visitor: Player | None, username: str) -> Subject:
    accounts = User.objects.alias(lowered=Lower("username")).filter(is_active=True)
    user = username.isprintable() and accounts.filter(lowered=Lower(Value(username))).first()
    if not user:
        raise _nobody()
    return Subject(_someone_else(visitor, player_of(user)), user.username)


def in_room(visitor: Player | None, code: str, message_number: int | None = None) -> Subject:
    """A player's opponent. For anyone else it is the host, whose invitation they were sent."""
    (place,) = loading.load_all([code]) if code.isalnum() else [None]
    if place is None or place.room.policy.opponent is not Opponent.PERSON:
        raise _nobody()
    own_seat = next(iter(place.seats_of(visitor.pk)), None) if visitor else None
    seat = next((seat for seat in place.seats if seat != own_seat), None)
    if seat is None or seat.player_id is None:
        raise _nobody()
    message = None
    if message_number is not None:
        said = Message.objects.filter(room=place.room, seat=seat, number=message_number)
        if not (own_seat and (message := said.first())):
            sentence = gettext("You can report only a message that was sent to you.")
            raise Refusal("no_message", sentence)
    player = _someone_else(visitor, Player.objects.get(pk=seat.player_id))
    return Subject(player, str(seat), place, own_seat, message)


def _someone_else(visitor: Player | None, player: Player) -> Player:
    player = player.merged_into or player
    if player.user_id is None and player.token_hash is None:
        raise _nobody()
    if player == visitor:
        raise Refusal("yourself", gettext("That is you."))
    return player


def _nobody() -> Refusal:
    sentence = gettext("That player cannot be found. They may have left the site, or been renamed.")
    return Refusal("no_player", sentence)
