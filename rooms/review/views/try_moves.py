"""Trying moves in a review: the legal ones, Master's opinion, and playing on against it."""

import json
from collections.abc import Mapping

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect
from django.utils.translation import gettext
from django.views.decorators.http import require_POST, require_safe

from games.rules import Side
from rooms.accounts.identity import current_player, require_player
from rooms.common import limits
from rooms.common.refusals import Refusal
from rooms.review.services import jobs
from rooms.review.services.lines import Line
from rooms.services import advice, seating
from rooms.services.state import colour

_SIDES = {colour(side): side for side in Side}


@require_safe
def position(request: HttpRequest) -> HttpResponse:
    try:
        line = Line.read(request.GET.get("moves", ""), request.GET.get("fen"))
    except Refusal as error:
        return JsonResponse({"error": str(error)}, status=400)
    return JsonResponse(line.as_json())


@require_POST
def opinion(request: HttpRequest) -> HttpResponse:
    """`appraisal` is null until the worker has answered. Asking again is free."""
    try:
        line = _line_to_ask_about(request, _json_fields(request))
    except Refusal as error:
        return JsonResponse({"error": str(error)}, status=400)
    found = jobs.find_opinion(line.moves, line.start)
    if found is None:
        player = require_player(request)
        limits.spend(limits.OPINIONS, request, player)
        found = jobs.ask_for_opinion(line.moves, player, line.start)
    return JsonResponse({"appraisal": found.appraisal})


@require_POST
def play_on(request: HttpRequest) -> HttpResponse:
    try:
        line = _line_to_ask_about(request, request.POST)
        if line.position.is_over:
            sentence = gettext("The game is over in that position. Choose an earlier one.")
            raise Refusal("game_over", sentence)
        side = _SIDES.get(request.POST.get("side", ""))
        if side is None:
            raise Refusal("no_side", gettext("Choose Blue or Orange."))
    except Refusal as error:
        messages.error(request, str(error))
        return redirect("home")
    player = require_player(request)
    limits.spend(limits.ROOMS, request, player)
    return redirect(seating.open_computer_room(player, side, line.moves, start=line.start))


def _line_to_ask_about(request: HttpRequest, fields: Mapping[str, object]) -> Line:
    line, player = Line.read(fields.get("moves"), fields.get("fen")), current_player(request)
    advice.refuse_if_live(player.pk if player else None, line.moves, line.start)
    return line


def _json_fields(request: HttpRequest) -> dict[str, object]:
    try:
        body = json.loads(request.body) if request.content_type == "application/json" else None
    except (ValueError, RecursionError):
        return {}
    return body if isinstance(body, dict) else {}
