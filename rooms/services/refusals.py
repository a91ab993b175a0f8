"""The refusals of rooms and their sockets. docs/developing/protocol.md lists the codes."""

from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from games.rules import MalformedMove, MoveError, PositionError
from rooms.common import limits
from rooms.common.refusals import Refusal

_SENTENCES = {
    "malformed": _("That message could not be understood."),
    "too_large": _("That message is too large."),
    "no_room": _("This room does not exist any more."),
    "room_full": _("This room is full."),
    "seat_reserved": _("That seat is kept for someone else."),
    "account_needed": _("Rated games are between accounts. Sign in first."),
    "position_unrated": _("A game from a set position cannot be rated."),
    "position_won": _("A pawn has already reached its far row, so no game can start there."),
    "blocked": _("You cannot play against this player."),
    "not_seated": _("Only the two players can do that."),
    "not_started": _("The game has not started yet."),
    "already_started": _("The game has already started."),
    "already_begun": _("Both sides have moved, so the game cannot be called off."),
    "no_time_to_give": _("Time can be given only in an unrated game with a clock."),
    "clock_full": _("Your opponent's clock cannot take any more time."),
    "opponent_deleted": _("Your opponent has deleted their account, so there is no rematch."),
    "suspended": _("You are suspended from playing people. Your inbox says until when."),
    "not_your_turn": _("It is not your turn."),
    "stale": _("The game has moved on since then."),
    "game_over": _("The game is already over."),
    "game_not_over": _("The game is not over yet."),
    "online_only": _("That is only possible in an online game."),
    "in_tournament": _("That is not possible in a tournament game."),
    "no_offer": _("That offer no longer stands."),
    "not_abandoned": _("Your opponent has not been gone long enough on their turn."),
    "live_game": _(
        "Master gives no advice on a game that you are still playing. "
        "Try again when it has moved on."
    ),
    "too_many_games": _(limits.ROOMS.sentence),
    "too_fast": _("That was too fast. Wait a moment, then try again."),
    "too_many_sockets": _(
        "Wallpass is open in too many tabs. Close some, and this one will go on."
    ),
    "unavailable": _("The server could not do that just now. Try again."),
}


def refused(code: str, field: str = "") -> Refusal:
    """`field` is the one at fault in a malformed message."""
    return Refusal(code, _SENTENCES[code], 0, **({"field": field} if field else {}))


def refused_move(error: MoveError) -> Refusal:
    code = "malformed_move" if isinstance(error, MalformedMove) else "illegal_move"
    return Refusal(code, _(error.reason.sentence), reason=error.reason.value)


def refused_position(error: PositionError) -> Refusal:
    sentence = gettext(error.template) % error.params
    return Refusal("bad_position", sentence, reason=error.reason.value)
