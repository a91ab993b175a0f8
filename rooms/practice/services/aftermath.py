"""What the result card of a game against Master adds: how close it was, and one next thing."""

from typing import TypedDict

from django.db.models import Q
from django.urls import reverse
from django.utils.translation import gettext, ngettext

from games.analysis.routes import steps
from games.ladder import RUNGS, Rung
from games.rules import Side
from rooms.accounts.models import Player
from rooms.archive.models import Outcome
from rooms.models import Ending, Game, Opponent, rooms_against
from rooms.practice.services import ladder, library

# A loss by no more steps than this turned on a move or two.
_CLOSE = 3
_LOSSES_COMPARED = 300


class NextStep(TypedDict):
    """A link, or with a `rung` the button that starts it."""

    label: str
    url: str | None
    rung: int | None


def describe(game: Game, player: Player) -> dict[str, object]:
    """`game` is over, and is the player's own against Master."""
    side = Side.BLUE if game.blue.player_id == player.pk else Side.ORANGE
    rung, following = ladder.rung_of(game), ladder.next_rung(library.progress_of(player))
    if game.winner == side and rung and game.room.odds:
        gaps = {"number": rung.number, "all": len(RUNGS)}
        says = gettext("Rung %(number)s of %(all)s won.") % gaps
        onward = _rung(gettext("Play rung %(number)s"), following)
        return {"says": says, "next": _tactic() if rung is RUNGS[-1] else onward}
    if game.winner != side.other:
        return {"says": "", "next": None}
    left, best = steps(game.position, side), _best_before(game, player)
    if game.ending == Ending.GOAL and left <= _CLOSE:
        step = _link(gettext("See the turning point"), reverse("review", args=[game.code]))
    elif rung and rung.number > following.number:
        step = _rung(gettext("An easier game: rung %(number)s"), following)
    else:
        step = _tactic()
    return {"says": _closeness(game, side, left, best), "next": step}


def _closeness(game: Game, side: Side, left: int, best: int | None) -> str:
    if game.ending == Ending.GOAL:
        words = ngettext(
            "You were %(count)s step behind.", "You were %(count)s steps behind.", left
        )
    else:
        words = ngettext(
            "You had %(count)s step to go, and Master %(masters)s.",
            "You had %(count)s steps to go, and Master %(masters)s.",
            left,
        )
    says = words % {"count": left, "masters": steps(game.position, side.other)}
    if best is None:
        return says
    if game.ending == Ending.GOAL and left < best:
        against = gettext("Your closest yet! Before, it was %(best)s.")
    else:
        against = gettext("Your closest so far: %(best)s.")
    return f"{says} {against % {'best': best}}"


def _best_before(game: Game, player: Player) -> int | None:
    """The fewest steps behind in earlier losses from the same start that were played to the end."""
    if game.start_ply:
        return None
    lost = Q(entries__player=player, entries__outcome=Outcome.LOST, ended_at__lt=game.ended_at)
    alike = Q(ending=Ending.GOAL, start_ply=0, room__start_fen=game.room.start_fen)
    games = Game.objects.filter(lost, alike, rooms_against(Opponent.MASTER, "room__"))
    latest = games.only("board", "ply", "first_side", "winner").order_by("-ended_at")[
        :_LOSSES_COMPARED
    ]
    return min((steps(it.position, Side(it.winner or 0).other) for it in latest), default=None)


def _link(label: str, url: str) -> NextStep:
    return {"label": label, "url": url, "rung": None}


def _tactic() -> NextStep:
    return _link(gettext("Solve a tactic"), reverse("next-tactic"))


def _rung(label: str, rung: Rung) -> NextStep:
    return {"label": label % {"number": rung.number}, "url": None, "rung": rung.number}
