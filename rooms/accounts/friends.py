"""Friend requests, friendships and blocks. Repeating any action changes nothing."""

from collections.abc import Iterator
from contextlib import contextmanager
from enum import StrEnum

from django.db import transaction
from django.db.models import Case, Q, QuerySet, When
from django.db.models.functions import Length, Lower
from django.utils.translation import gettext

from rooms.accounts import steps
from rooms.accounts.models import Block, Friendship, Player, User
from rooms.common.refusals import Refusal

MOST_RESULTS = 20
MOST_OPEN_REQUESTS = 100


class Relation(StrEnum):
    """What another person is to a user. Being blocked by them is never shown."""

    NONE = "none"
    FRIEND = "friend"
    SENT = "sent"
    RECEIVED = "received"
    BLOCKED = "blocked"


def is_blocked(a: Player, b: Player) -> bool:
    """Whether either has blocked the other. Guests neither block nor are blocked."""
    return bool(a.user_id and b.user_id and _blocks(a.user_id, b.user_id).exists())


def are_friends(a: User, b: User) -> bool:
    return _friendship(a, b).filter(accepted=True).exists()


def relation(user: User, other: User) -> Relation:
    if Block.objects.filter(blocker=user, blocked=other).exists():
        return Relation.BLOCKED
    friendship = _friendship(user, other).first()
    return (
        _seen_by(user, friendship.sender_id, friendship.accepted) if friendship else Relation.NONE
    )


def relations(user: User) -> dict[int, Relation]:
    """The id of everyone who is anything to the user, in two queries."""
    friendships = Friendship.objects.filter(Q(sender=user) | Q(recipient=user))
    found = {
        (recipient if sender == user.pk else sender): _seen_by(user, sender, accepted)
        for sender, recipient, accepted in friendships.values_list(
            "sender", "recipient", "accepted"
        )
    }
    blocked = Block.objects.filter(blocker=user).values_list("blocked", flat=True)
    return found | dict.fromkeys(blocked, Relation.BLOCKED)


def related_users(user: User) -> QuerySet[User]:
    """The accounts whose ids `relations` gives."""
    return User.objects.filter(
        Q(pk__in=Friendship.objects.filter(sender=user).values("recipient"))
        | Q(pk__in=Friendship.objects.filter(recipient=user).values("sender"))
        | Q(pk__in=Block.objects.filter(blocker=user).values("blocked"))
    )


def named(username: str) -> User:
    if user := User.objects.filter(username__iexact=username).first():
        return user
    raise _no_player()


def search(user: User, text: str) -> QuerySet[User]:
    """Accounts with the text in their name, the closest first."""
    if not (text and text.isascii() and text.isprintable()):
        return User.objects.none()
    matches = (
        User.objects.filter(is_active=True, username__icontains=text)
        .exclude(pk=user.pk)
        .exclude(pk__in=Block.objects.filter(blocked=user).values("blocker"))
    )
    starts_so = Case(When(username__istartswith=text, then=0), default=1)
    return matches.order_by(starts_so, Length("username"), Lower("username"))[:MOST_RESULTS]


def request(user: User, other: User) -> None:
    """Asking someone who has already asked makes the two friends."""
    with _changing(user, other):
        if not other.is_active or _blocks(user.pk, other.pk).exists():
            raise Refusal("cannot_add", gettext("You cannot add that player."))
        if _friendship(user, other).exists():
            _friendship(user, other).filter(recipient=user).update(accepted=True)
        elif Friendship.objects.filter(sender=user, accepted=False).count() >= MOST_OPEN_REQUESTS:
            raise Refusal(
                "too_many_requests",
                gettext("Too many of your requests are unanswered. Withdraw some."),
            )
        else:
            Friendship.objects.create(sender=user, recipient=other)


def accept(user: User, other: User) -> None:
    with _changing(user, other):
        theirs = _friendship(user, other).filter(Q(recipient=user) | Q(accepted=True))
        if not theirs.update(accepted=True):
            raise Refusal("no_request", gettext("That request no longer stands."))


def decline(user: User, other: User) -> None:
    """Turn down their request, or withdraw one's own. A friendship made meanwhile stays."""
    with _changing(user, other):
        _friendship(user, other).filter(accepted=False).delete()


def remove(user: User, other: User) -> None:
    with _changing(user, other):
        _friendship(user, other).delete()


def block(user: User, other: User) -> None:
    with _changing(user, other):
        _friendship(user, other).delete()
        Block.objects.get_or_create(blocker=user, blocked=other)


def unblock(user: User, other: User) -> None:
    with _changing(user, other):
        Block.objects.filter(blocker=user, blocked=other).delete()


@contextmanager
def pair_locked(user: User, other: User) -> Iterator[None]:
    """One transaction in which nothing else changes what the two are to each other."""
    if user.pk == other.pk:
        raise Refusal("yourself", gettext("That is you."))
    with transaction.atomic():
        both = User.objects.filter(pk__in=(user.pk, other.pk)).order_by("pk")
        if len(both.select_for_update(no_key=True)) != 2:
            raise _no_player()
        yield


@contextmanager
def _changing(user: User, other: User) -> Iterator[None]:
    with pair_locked(user, other):
        yield
        steps.relation_changed.run(user, other)


def _no_player() -> Refusal:
    sentence = gettext("There is no player of that name. The account may have been deleted.")
    return Refusal("no_player", sentence)


def _friendship(a: User, b: User) -> QuerySet[Friendship]:
    return Friendship.objects.filter(Q(sender=a, recipient=b) | Q(sender=b, recipient=a))


def _blocks(a: int, b: int) -> QuerySet[Block]:
    return Block.objects.filter(Q(blocker=a, blocked=b) | Q(blocker=b, blocked=a))


def _seen_by(user: User, sender_id: int, accepted: bool) -> Relation:
    if accepted:
        return Relation.FRIEND
    return Relation.SENT if sender_id == user.pk else Relation.RECEIVED
