"""Playing again in the same room, with colours swapped unless Master gives odds."""

from django.utils import timezone

from rooms.accounts.standing import Standing
from rooms.common import limits
from rooms.models import Game, Opponent, RematchAgreement
from rooms.services import offers, raw_sql, state, steps, turns
from rooms.services.actors import Actor
from rooms.services.loading import LockedRoom
from rooms.services.refusals import refused


def count_offer(actor: Actor) -> None:
    if limits.count(f"rematches:{actor}", limits.ROOMS.per_player):
        raise refused("too_many_games")


def offer_rematch(locked: LockedRoom, actor: Actor, number: int) -> None:
    """Offer, or agree to the opponent's offer."""
    game, seat = _finished_game(locked, actor, number), locked.seats_of(actor)[0]
    policy = locked.room.policy
    if policy.in_tournament:
        raise refused("in_tournament")
    if policy.opponent is Opponent.PERSON:
        _check_players(locked, actor)
    drop_lapsed_offer(locked, actor)
    agreement = offers.of_game(game)
    is_new = agreement is None
    agreement = agreement or RematchAgreement.objects.create(
        game=game, offered_by=seat, can_lapse=bool(policy.rematch_lapses_after)
    )
    if agreement.offered_by_id != seat.pk or not policy.rematch_needs_agreement:
        seats = (game.blue, game.orange) if policy.gives_odds else (game.orange, game.blue)
        agreement.next_game = turns.start_game(locked, *seats)
        agreement.can_lapse = False
        raw_sql.update([agreement], "next_game_id", "can_lapse")
    elif is_new:
        steps.offer_changed.run(game)
    if is_new or agreement.next_game:
        state.publish(locked)


def cancel_rematch(locked: LockedRoom, actor: Actor, number: int) -> None:
    """Decline the opponent's offer, or withdraw one's own."""
    game = _finished_game(locked, actor, number)
    if (offer := offers.of_game(game)) is None:
        raise refused("no_offer")
    _delete(locked, game, offer)


def drop_lapsed_offer(locked: LockedRoom, actor: Actor) -> None:
    if (game := locked.game) is None or not locked.room.policy.rematch_lapses_after:
        return
    offer = offers.of_game(game)
    if offer and has_lapsed(offer):
        _delete(locked, game, offer)


def has_lapsed(offer: RematchAgreement) -> bool:
    sender = offer.offered_by
    wait = sender.room.policy.rematch_lapses_after
    if sender.left_at is None or wait is None:
        return False
    return max(sender.left_at, offer.offered_at) + wait <= timezone.now()


def _delete(locked: LockedRoom, game: Game, offer: RematchAgreement) -> None:
    offer.delete()
    steps.offer_changed.run(game)
    state.publish(locked)


def _check_players(locked: LockedRoom, actor: Actor) -> None:
    standing = Standing([seat.player_id for seat in locked.seats])
    me, opponent = sorted(standing.players.values(), key=lambda player: player.pk != actor)
    if opponent.pk in state.deleted_players(locked.seats):
        raise refused("opponent_deleted")
    if me.is_suspended:
        raise refused("suspended")
    if opponent.is_suspended or standing.is_blocked(me, opponent):
        raise refused("blocked")


def _finished_game(locked: LockedRoom, actor: Actor, number: int) -> Game:
    game = locked.game_for(actor, number)
    if not game.is_over:
        raise refused("game_not_over")
    return game
