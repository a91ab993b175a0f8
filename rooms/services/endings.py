"""Ending a game away from the board: calling it off, resigning, a draw, claiming the win."""

from django.utils import timezone

from games.rules import Side
from rooms.models import Connection, Ending, Game, Opponent
from rooms.services import state, steps, turns
from rooms.services.actors import Actor, System, side_of
from rooms.services.loading import LockedRoom
from rooms.services.refusals import refused


def abort(locked: LockedRoom, actor: Actor, number: int) -> None:
    game = locked.live_game_for(actor, number)
    if locked.room.policy.in_tournament:
        raise refused("in_tournament")
    if game.has_begun:
        raise refused("already_begun")
    turns.finish(locked, game, Ending.ABORTED, None)


def void(locked: LockedRoom, actor: Actor, number: int) -> None:
    """For staff: call off any of the room's games, even one that has finished."""
    if actor is not System.SITE:
        raise refused("not_seated")
    is_latest = locked.game and locked.game.number == number
    game = locked.game if is_latest else locked.room.games.filter(number=number).first()
    if game is None:
        raise refused("not_started")
    if not game.is_over:
        turns.finish(locked, game, Ending.ABORTED, None)
    elif game.ending != Ending.ABORTED:
        game.ending, game.winner = Ending.ABORTED, None
        game.save(update_fields=["ending", "winner"])
        steps.game_voided.run(game)
        state.publish(locked)


def impose(locked: LockedRoom, actor: Actor, ending: Ending, winner: Side | None) -> None:
    """For a tournament's organiser. A game that is over stays as it was played."""
    if actor is not System.SITE:
        raise refused("not_seated")
    if locked.game and not locked.game.is_over:
        turns.finish(locked, locked.game, ending, winner)


def resign(locked: LockedRoom, actor: Actor, number: int) -> None:
    """On a shared device it is the side to move that resigns."""
    game = locked.live_game_for(actor, number)
    policy = locked.room.policy
    if policy.opponent is Opponent.PERSON and not (game.has_begun or policy.in_tournament):
        abort(locked, actor, number)
    else:
        turns.finish(locked, game, Ending.RESIGNATION, side_of(game, actor).other)


def offer_draw(locked: LockedRoom, actor: Actor, number: int) -> None:
    """Two offers make a draw."""
    game, side = _game_against_a_person(locked, actor, number)
    if game.draw_offer == side.other:
        turns.finish(locked, game, Ending.AGREEMENT, None)
    elif game.draw_offer is None:
        _set_draw_offer(locked, game, side)


def accept_draw(locked: LockedRoom, actor: Actor, number: int) -> None:
    game, side = _game_against_a_person(locked, actor, number)
    if game.draw_offer != side.other:
        raise refused("no_offer")
    turns.finish(locked, game, Ending.AGREEMENT, None)


def cancel_draw(locked: LockedRoom, actor: Actor, number: int) -> None:
    """Decline the opponent's offer, or withdraw one's own."""
    game, _side = _game_against_a_person(locked, actor, number)
    if game.draw_offer is None:
        raise refused("no_offer")
    _set_draw_offer(locked, game, None)


def claim_win(locked: LockedRoom, actor: Actor, number: int) -> None:
    """Only time that the opponent has been both gone and on turn counts."""
    game, side = _game_against_a_person(locked, actor, number)
    if not game.has_begun:
        abort(locked, actor, number)
        return
    opponent, wait = game.seat(side.other), locked.room.policy.abandon_after
    left_at = opponent.left_at
    if (
        game.turn is side
        or left_at is None
        or wait is None
        or timezone.now() < max(left_at, game.turn_started_at) + wait
        # The seat may have passed to an account that was here already.
        or Connection.objects.filter(player=opponent.player_id).exists()
    ):
        raise refused("not_abandoned")
    turns.finish(locked, game, Ending.ABANDONMENT, side)


def _game_against_a_person(locked: LockedRoom, actor: Actor, number: int) -> tuple[Game, Side]:
    game = locked.live_game_for(actor, number)
    if locked.room.policy.opponent is not Opponent.PERSON:
        raise refused("online_only")
    return game, side_of(game, actor)


def _set_draw_offer(locked: LockedRoom, game: Game, side: Side | None) -> None:
    game.draw_offer = side
    game.save(update_fields=["draw_offer"])
    steps.offer_changed.run(game)
    state.publish(locked)
