"""A notice in words, in the active language, for the inbox, a push and a mail.

Names and clocks are read now, so a notice never shows a name that has since been changed or erased.
"""

from collections.abc import Sequence
from datetime import timedelta
from typing import NamedTuple

from django.urls import reverse
from django.utils import timezone
from django.utils.timesince import timeuntil
from django.utils.translation import gettext

from rooms.accounts.models import User
from rooms.models import Ending, Game
from rooms.notices.models import Kind, Notice
from rooms.notices.services import deadlines, staff_wording
from rooms.services import loading
from rooms.services.actors import side_of
from rooms.services.loading import LoadedRoom


class Words(NamedTuple):
    title: str
    body: str
    url: str


def describe(notice: Notice) -> Words:
    return describe_all([notice])[0]


def describe_all(notices: Sequence[Notice]) -> list[Words]:
    """In three queries at most, if their rooms are loaded."""
    codes = list({notice.room.code for notice in notices if notice.room})
    rooms = {loaded.room.pk: loaded for loaded in loading.load_all(codes) if loaded}
    decliners = [n.details["by"] for n in notices if n.kind == Kind.CHALLENGE_DECLINED]
    names = dict(User.objects.filter(player__in=decliners).values_list("player", "username"))

    def words(notice: Notice) -> Words:
        if notice.kind == Kind.MODERATION:
            url = notice.room.get_absolute_url() if notice.room else reverse("inbox")
            return Words(*staff_wording.describe(notice.details), url)
        if notice.kind == Kind.CHALLENGE_DECLINED:
            return Words(_declined(names.get(notice.details["by"])), "", reverse("inbox"))
        if notice.room_id not in rooms:  # It was closed a moment ago.
            return Words(gettext("This room has been closed"), "", reverse("inbox"))
        return describe_in_room(Kind(notice.kind), notice.player_id, rooms[notice.room_id])

    return [words(notice) for notice in notices]


def describe_in_room(kind: Kind, player_id: int, loaded: LoadedRoom) -> Words:
    room, game = loaded.room, loaded.game
    others = [seat for seat in loaded.seats if seat.player_id != player_id]
    name = {"name": str(others[0]) if others else gettext("Guest")}
    title, body = _title(kind), room.policy.label
    if room.rated:
        body = f"{body} · {gettext('Rated')}"
    if kind is Kind.MESSAGE:
        body = gettext("Open the game to read it.")
    if game and game.is_over and kind is Kind.GAME_ENDED:
        title, body = _result(game, player_id), _reason(game, player_id) % name
    elif game and not game.is_over and game.seat(game.turn).player_id == player_id:
        # A message's or an offer's notification replaces the move's, so it must say this too.
        body = _what_is_at_stake(game, is_low=kind is Kind.TIME_LOW) or body
        if kind not in {Kind.YOUR_MOVE, Kind.TIME_LOW}:
            body = f"{gettext('It is your move.')} {body}"
    return Words(title % name, body, room.get_absolute_url())


def _title(kind: Kind) -> str:
    return {
        Kind.YOUR_MOVE: gettext("Your move against %(name)s"),
        Kind.JOINED: gettext("%(name)s joined your game"),
        Kind.CHALLENGE: gettext("%(name)s challenges you"),
        Kind.CHALLENGE_ACCEPTED: gettext("%(name)s accepted your challenge"),
        Kind.REMATCH_OFFER: gettext("%(name)s offers a rematch"),
        Kind.DRAW_OFFER: gettext("%(name)s offers a draw"),
        Kind.TIME_LOW: gettext("Your time is running low against %(name)s"),
        Kind.GAME_ENDED: gettext("Your game against %(name)s has ended"),
        Kind.MESSAGE: gettext("%(name)s sent you a message"),
        Kind.PAIRED: gettext("Your tournament game against %(name)s has started"),
    }[kind]


def _declined(name: str | None) -> str:
    if name is None:
        return gettext("Your challenge was declined")
    return gettext("%(name)s declined your challenge") % {"name": name}


def _what_is_at_stake(game: Game, *, is_low: bool) -> str:
    due, now = deadlines.deadline(game), timezone.now()
    has_clock = game.blue_ms is not None
    if due is None or (game.has_begun and not has_clock and not is_low):
        return ""
    if due - now < timedelta(minutes=1):
        left = {"time": gettext("less than a minute")}
    else:  # Rounded to the minute, so that a turn of three days does not begin with two.
        left = {"time": timeuntil(due + timedelta(seconds=30), now)}
    if not game.has_begun and game.room.policy.in_tournament:
        return gettext("You forfeit the game in %(time)s unless you play.") % left
    if not game.has_begun:
        return gettext("The game is called off in %(time)s unless you play.") % left
    if has_clock:
        return gettext("Your time runs out in %(time)s.") % left
    return gettext("If you stay away, your opponent can claim the win in %(time)s.") % left


def _result(game: Game, player_id: int) -> str:
    if game.ending == Ending.ABORTED:
        return gettext("Your game against %(name)s was called off")
    if game.result is None:
        return gettext("Your game against %(name)s has ended")
    if game.winner is None:
        return gettext("You drew with %(name)s")
    if game.winner == side_of(game, player_id):
        return gettext("You won against %(name)s")
    return gettext("You lost against %(name)s")


def _reason(game: Game, player_id: int) -> str:
    reasons: dict[str, str] = {
        Ending.ABORTED: gettext("Nobody won or lost."),
        Ending.AGREEMENT: gettext("Both players agreed."),
        Ending.LENGTH: gettext("The game reached 1,000 moves."),
        Ending.ADJUDICATION: gettext("The organiser decided the result."),
    }
    if game.winner == side_of(game, player_id):
        reasons[Ending.RESIGNATION] = gettext("%(name)s resigned.")
        reasons[Ending.TIME] = gettext("%(name)s ran out of time.")
        reasons[Ending.FORFEIT] = gettext("%(name)s did not make a first move.")
    else:
        reasons[Ending.GOAL] = gettext("%(name)s reached the far row.")
        reasons[Ending.TIME] = gettext("You ran out of time.")
        reasons[Ending.ABANDONMENT] = gettext("%(name)s claimed the win while you were away.")
        reasons[Ending.FORFEIT] = gettext(
            "You did not come in time. To be paired again, tell the tournament that you are back."
        )
    return reasons.get(game.ending, "")
