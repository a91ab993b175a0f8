"""Why a change to a tournament is turned down."""

from django.utils.translation import gettext_lazy as _

from rooms.common.refusals import Refusal

_SENTENCES = {
    "no_tournament": _("This tournament does not exist any more."),
    "no_rounds_left": _("This tournament has no more rounds to pair."),
    "tournament_full": _("This tournament is full."),
    "nickname_needed": _("Type a nickname, so that the others know who you are."),
    "name_taken": _("Someone in this tournament has that name. Add a letter or a number."),
    "removed": _("The organiser has removed you from this tournament."),
    "not_entered": _("That player is not in this tournament."),
    "too_few_players": _("A tournament needs at least two players."),
    "round_in_play": _("The games of this round are not over yet."),
    "own_rated_game": _("That would stop a rated game of your own. Finish it first, or resign."),
    "result_changed": _("That game's result has just changed. Look at it again."),
}


def refused(code: str) -> Refusal:
    return Refusal(code, _SENTENCES[code])
