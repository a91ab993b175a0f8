"""A challenge is a room whose second seat is kept for one friend; joining it accepts.

Locks are always taken in one order: the two accounts, the room, the challenge.
"""

from contextlib import suppress

from django.db.models import Q, QuerySet
from django.utils.translation import gettext

from rooms.accounts import friends
from rooms.accounts.identity import player_of
from rooms.accounts.models import User
from rooms.common.refusals import Refusal
from rooms.lobby.models import Challenge, Status
from rooms.lobby.services import pushes
from rooms.models import Game, Room
from rooms.services import commands, seating
from rooms.services.actors import Actor
from rooms.services.refusals import refused


def send(user: User, friend: User, *, time_control: str = "", rated: bool = False) -> Room:
    """The room for the user to go to.

    Repeating a challenge changes nothing, and one on new terms replaces the old. If the friend's
    own challenge is open, the same terms accept it, and other terms lead to its invitation.
    """
    with friends.pair_locked(user, friend):
        if not friend.is_active or not friends.are_friends(user, friend):
            raise Refusal("not_friends", gettext("You can challenge only your friends."))
        sender, recipient = player_of(user), player_of(friend)
        if sender.is_suspended or recipient.is_suspended:
            raise refused("suspended" if sender.is_suspended else "blocked")
        earlier = _between(user, friend).filter(status=Status.OPEN).select_related("room").first()
        if earlier and (room := earlier.room):
            same_terms = (room.time_control, room.rated) == (time_control, rated)
            with suppress(Refusal):  # It was closed a moment ago.
                if same_terms:
                    commands.run(seating.join, room.code, sender.pk)
                if same_terms or earlier.recipient_id == user.pk:
                    return room
        cancel_between(user, friend)
        room = seating.open_online_room(
            sender, time_control=time_control, rated=rated, reserved_for=recipient
        )
        Challenge.objects.create(sender=user, recipient=friend, room=room)
        pushes.state_changed(user.pk, friend.pk)
        return room


def cancel_between(a: User, b: User) -> None:
    """Leave no challenge between the two, nor word of one. A game that has begun goes on."""
    for challenge in _between(a, b).filter(status=Status.OPEN).select_related("room", "sender"):
        if challenge.room:
            with suppress(Refusal):
                sender = player_of(challenge.sender)
                commands.run(seating.close_room, challenge.room.code, sender.pk)
    _between(a, b).delete()


def cancel_unless_friends(a: User, b: User) -> None:
    if not friends.are_friends(a, b):
        cancel_between(a, b)


def dismiss(user_id: int, challenge_id: int) -> None:
    """The sender has seen the answer."""
    answered = Challenge.objects.filter(pk=challenge_id, sender=user_id).exclude(status=Status.OPEN)
    answered.delete()
    pushes.state_changed(user_id)


def game_started(game: Game) -> None:
    if game.number == 1 and game.room.reserved_for_id:
        _answer(game.room, status=Status.ACCEPTED)


def room_closing(room: Room, by: Actor) -> None:
    """A withdrawn challenge goes with its room. A declined one stays, to tell its sender."""
    if by == room.reserved_for_id:
        _answer(room, status=Status.DECLINED, room=None)
    elif room.reserved_for_id:
        _answer(room)


def _answer(of_room: Room, **changes: object) -> None:
    unanswered = Challenge.objects.filter(room=of_room, status=Status.OPEN)
    if challenge := unanswered.first():
        unanswered.update(**changes)
        pushes.state_changed(challenge.sender_id, challenge.recipient_id)


def _between(a: User, b: User) -> QuerySet[Challenge]:
    return Challenge.objects.filter(Q(sender=a, recipient=b) | Q(sender=b, recipient=a))
