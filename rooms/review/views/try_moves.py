"""Trying moves in a review or an analysis: the legal ones, Master's opinion, and playing on."""

from collections.abc import Mapping

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect
from django.utils.translation import gettext
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from games.analysis.routes import wall_effects
from games.rules import Side
from rooms.accounts.identity import current_player, require_player
from rooms.common import limits
from rooms.common.json_body import json_fields
from rooms.common.refusals import Refusal
from rooms.models import Mode
from rooms.review.services import jobs
from rooms.review.services.lines import Line, facts_of
from rooms.services import advice, seating
from rooms.services.state import colour

_SIDES = {colour(side): side for side in Side}
_BEST_LINES = 3


@require_safe
def position(request: HttpRequest) -> HttpResponse:
    try:
        line = Line.read(request.GET.get("moves", ""), request.GET.get("fen"))
    except Refusal as error:
        return JsonResponse({"error": str(error)}, status=400)
    return JsonResponse(facts_of(line.position))


@require_safe
@never_cache
def walls(request: HttpRequest) -> HttpResponse:
    """It points to the best walls, so it counts as advice."""
    try:
        line = _line_to_ask_about(request, {"moves": "", **request.GET.dict()})
    except Refusal as error:
        return JsonResponse({"error": str(error)}, status=400)
    effects = wall_effects(line.position).items()
    return JsonResponse(
        {"walls": {wall: dict(zip(_SIDES, it, strict=True)) for wall, it in effects}}
    )


@require_POST
def opinion(request: HttpRequest) -> HttpResponse:
    return _ask_master(request, "appraisal")


@require_POST
def best_lines(request: HttpRequest) -> HttpResponse:
    return _ask_master(request, "lines", _BEST_LINES)


def _ask_master(request: HttpRequest, key: str, line_count: int = 0) -> HttpResponse:
    """The answer is null until the worker has given it. Asking again is free."""
    try:
        line = _line_to_ask_about(request, json_fields(request))
    except Refusal as error:
        return JsonResponse({"error": str(error)}, status=400)
    return JsonResponse({key: jobs.opinion_of(request, line.moves, line.start, line_count)})


@require_POST
def play_on(request: HttpRequest) -> HttpResponse:
    fields = request.POST
    is_local = fields.get("mode") == Mode.LOCAL
    side = None if is_local else _SIDES.get(fields.get("side", ""))
    try:
        line = (
            Line.read(fields.get("moves"), fields.get("fen"))
            if is_local
            else _line_to_ask_about(request, fields)
        )
        if line.position.is_over:
            sentence = gettext("The game is over in that position. Choose an earlier one.")
            raise Refusal("game_over", sentence)
        if side is None and not is_local:
            raise Refusal("no_side", gettext("Choose Blue or Orange."))
    except Refusal as error:
        messages.error(request, str(error))
        return redirect("home")
    player = require_player(request)
    limits.spend(limits.ROOMS, request, player)
    if side is None:
        return redirect(seating.open_local_room(player, line.moves, start=line.start))
    return redirect(seating.open_computer_room(player, side, line.moves, start=line.start))


def _line_to_ask_about(request: HttpRequest, fields: Mapping[str, object]) -> Line:
    line, player = Line.read(fields.get("moves"), fields.get("fen")), current_player(request)
    advice.refuse_if_live(player.pk if player else None, line.moves, line.start)
    return line
