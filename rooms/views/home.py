"""The main screen, and the rooms that it starts."""

from datetime import timedelta
from typing import Any

from django.contrib import messages
from django.core.exceptions import BadRequest
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from games.rules import Position, Side
from rooms.accounts.identity import current_player, require_player
from rooms.accounts.models import Player, Portrait
from rooms.common import limits
from rooms.common.refusals import Refusal
from rooms.models import Mode, Room
from rooms.services import listing, seating, starts
from rooms.views.forms import NewRoomForm

_OFFERED = 6
_TUTORIAL_COOKIE = "wallpass_tutorial"


@require_safe
@never_cache
def home(request: HttpRequest) -> HttpResponse:
    player = current_player(request)
    offers_tutorial = _TUTORIAL_COOKIE not in request.COOKIES
    unfinished = _offered(player) if player else []
    pressing = [entry for entry in unfinished if entry.is_pressing]
    context = {
        "offers_tutorial": offers_tutorial,
        "portraits": Portrait.choices,
        "pressing": pressing,
        "is_all_my_move": all(entry.my_turn for entry in pressing),
        "others": [entry for entry in unfinished if not entry.is_pressing],
        "invitations": listing.invitations(player)[:_OFFERED] if player else [],
    }
    response = render(request, "rooms/home.html", context)
    if offers_tutorial:
        response.set_cookie(
            _TUTORIAL_COOKIE,
            "offered",
            max_age=timedelta(days=400),
            secure=request.is_secure(),
            httponly=True,
            samesite="Lax",
        )
    return response


def _offered(player: Player) -> list[listing.Unfinished]:
    return listing.rows(player, listing.unfinished_games(player, pressing_first=True)[:_OFFERED])


@require_POST
def new_room(request: HttpRequest) -> HttpResponse:
    form = NewRoomForm(request.POST)
    if not form.is_valid():
        raise BadRequest(form.errors.as_text())
    choices, player = form.cleaned_data, require_player(request)
    limits.spend(limits.ROOMS, request, player)
    if choices["portrait"] not in {"", player.portrait}:
        player.portrait = choices["portrait"]
        player.save(update_fields=["portrait"])
    try:
        room = _open_room(player, choices, starts.read(request.POST.get("fen")))
    except Refusal as refusal:
        messages.error(request, str(refusal))
        return redirect("home")
    return redirect(room)


def _open_room(player: Player, choices: dict[str, Any], start: Position | None) -> Room:
    if choices["mode"] == Mode.COMPUTER:
        side = Side.ORANGE if choices["side"] == "orange" else Side.BLUE
        return seating.open_computer_room(player, side, start=start)
    if choices["mode"] == Mode.LOCAL:
        return seating.open_local_room(player, start=start)
    return seating.open_online_room(
        player, time_control=choices["time_control"], rated=choices["rated"], start=start
    )
