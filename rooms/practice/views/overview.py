"""The Practice page, starting a rung, and what a result card leads to."""

from django.core.exceptions import BadRequest
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from games.ladder import RUNGS
from rooms.accounts.identity import current_player, require_player
from rooms.accounts.models import Player
from rooms.archive.models import Outcome
from rooms.archive.services import history
from rooms.common import limits
from rooms.models import Game, Opponent, rooms_against
from rooms.practice.models import Attempt
from rooms.practice.services import aftermath, ladder, library

_RUNGS = {str(rung.number): rung for rung in RUNGS}
_LOSSES_SHOWN = 2


@require_safe
@never_cache
def practice(request: HttpRequest) -> HttpResponse:
    player = current_player(request)
    progress = library.progress_of(player)
    following = ladder.next_rung(progress)
    context = {
        "progress": progress,
        "rungs": [(rung.number, ladder.odds_of(rung)) for rung in RUNGS],
        "following": following,
    }
    if player:
        context |= _of_a_player(player)
        context["is_under_way"] = ladder.unfinished_room(player, following) is not None
    return render(request, "practice/practice.html", context)


def _of_a_player(player: Player) -> dict[str, object]:
    due = library.due_for(player).count()
    lost = history.entries_of(player).filter(outcome=Outcome.LOST)
    return {
        "solved": Attempt.objects.filter(player=player, was_solved=True).count(),
        "due": due,
        "later": library.queue_of(player).count() - due,
        "losses": history.rows(player, lost[:_LOSSES_SHOWN]),
    }


@require_POST
def play_rung(request: HttpRequest) -> HttpResponse:
    if (rung := _RUNGS.get(request.POST.get("rung", ""))) is None:
        raise BadRequest(f"rung is a number from 1 to {len(RUNGS)}.")
    player = require_player(request)
    limits.spend(limits.ROOMS, request, player)
    return redirect(ladder.room_for(player, rung))


@require_safe
@never_cache
def next_step(request: HttpRequest, code: str) -> HttpResponse:
    """Only for whoever played that game against Master."""
    player = current_player(request)
    games = Game.objects.filter(rooms_against(Opponent.MASTER, "room__"), code=code).exclude(
        ending=""
    )
    game = (
        player and games.filter(room__seats__player=player).select_related("room", "blue").first()
    )
    if not player or not game:
        raise Http404
    return JsonResponse(aftermath.describe(game, player))
