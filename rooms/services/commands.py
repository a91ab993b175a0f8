"""The one way in for a command on a room, from a socket, a view, a sweep, Master or staff.

A handler is a function of the locked room, the actor and the command's own arguments. It checks,
changes and publishes, or raises a `Refusal`. The lock, the transaction, the clock, limits and the
database's faults are dealt with here.
"""

import logging
from collections.abc import Callable, Mapping, Sequence
from contextlib import nullcontext
from functools import partial
from typing import Concatenate, NamedTuple, ParamSpec

from django.db import DatabaseError, connection, transaction

from rooms.common.database import reconnecting
from rooms.common.refusals import Refusal
from rooms.services import endings, extra_time, moves, outages, rematch, turns
from rooms.services.actors import Actor, System
from rooms.services.loading import LockedRoom, lock_all
from rooms.services.refusals import refused

_log = logging.getLogger(__name__)
_P = ParamSpec("_P")
Handler = Callable[..., None]

# What a client may send: its handler, and the fields that become the handler's arguments, in order.
BY_NAME: dict[str, tuple[Handler, Mapping[str, type]]] = {
    "move": (moves.play_move, {"game": int, "ply": int, "move": str}),
    "abort": (endings.abort, {"game": int}),
    "resign": (endings.resign, {"game": int}),
    "offer_draw": (endings.offer_draw, {"game": int}),
    "accept_draw": (endings.accept_draw, {"game": int}),
    "cancel_draw": (endings.cancel_draw, {"game": int}),
    "claim_win": (endings.claim_win, {"game": int}),
    "give_time": (extra_time.give_time, {"game": int, "times_given": int}),
    "offer_rematch": (rematch.offer_rematch, {"game": int}),
    "cancel_rematch": (rematch.cancel_rematch, {"game": int}),
}
# These are counted before the transaction, which would stay open while Redis hangs.
_LIMITS: dict[Handler, Callable[[Actor], None]] = {rematch.offer_rematch: rematch.count_offer}


class Command(NamedTuple):
    handler: Handler
    code: str
    actor: Actor
    arguments: Sequence[object] = ()

    @property
    def is_move(self) -> bool:
        return self.handler is moves.play_move


# The room's version once the command is done, or why it was refused, or None if it was not tried.
Outcome = int | Refusal | None


def run(
    handler: Callable[Concatenate[LockedRoom, Actor, _P], None],
    code: str,
    actor: Actor,
    *args: _P.args,
    **kwargs: _P.kwargs,
) -> int:
    """Carry out a command and return the room's version, or raise a `Refusal`.

    Inside a transaction of the caller's, the command is a part of that transaction. It is then
    not tried again, and a fault of the database is raised as it is.
    """
    if count := _LIMITS.get(handler):
        count(actor)
    command = Command(partial(handler, **kwargs) if kwargs else handler, code, actor, args)
    if connection.in_atomic_block:
        (outcome,) = _apply([command], wait=True, is_alone=False)
    else:
        try:
            (outcome,) = _commit([command], wait=True)
        except DatabaseError as error:
            _log.warning("A command failed: %s", error)
            raise refused("unavailable") from error
    if not isinstance(outcome, int):
        raise outcome or refused("no_room")
    return outcome


def run_moves(commands: Sequence[Command]) -> list[Outcome]:
    """Play at most one move in each room, in one transaction. Give those not tried to `run`.

    A room that someone else has locked is passed over. After a fault none counts as tried, so that
    only the room which caused it meets it again.
    """
    try:
        return _commit(commands, wait=False)
    except DatabaseError as error:
        _log.warning("A batch of %d moves failed: %s", len(commands), error)
    except Exception:
        _log.exception("A batch of %d moves failed", len(commands))
    return [None] * len(commands)


def _commit(commands: Sequence[Command], *, wait: bool) -> list[Outcome]:
    work = partial(_apply, commands, wait=wait, is_alone=len(commands) == 1)
    # Master's worker may be running while every web process is down, so it records no uptime.
    if commands[0].actor is System.MASTER:
        return reconnecting(work)
    return reconnecting(partial(outages.run_without_charging_downtime, work))


def _apply(commands: Sequence[Command], *, wait: bool, is_alone: bool) -> list[Outcome]:
    """`is_alone` says that the transaction is for one command and nothing else."""
    with transaction.atomic(savepoint=False):
        rooms = lock_all([command.code for command in commands], wait=wait)
        untried = dict(rooms)
        outcomes = [_try(it, untried.pop(it.code, None), is_alone) for it in commands]
        moves.store_new_moves(rooms.values())
    return outcomes


def _try(command: Command, locked: LockedRoom | None, is_alone: bool) -> Outcome:
    if locked is None:
        return None
    version = locked.room.version
    turns.end_if_out_of_time(locked)  # No refusal undoes this.
    # A savepoint costs two statements. A move needs none, being refused before it changes anything.
    may_undo_all = is_alone and not command.is_move and locked.room.version == version
    try:
        with nullcontext() if command.is_move or may_undo_all else transaction.atomic():
            command.handler(locked, command.actor, *command.arguments)
    except Refusal as refusal:
        if may_undo_all:
            transaction.set_rollback(True)
        return refusal
    return locked.room.version
