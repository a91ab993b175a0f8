"""A room's page: the board for players and spectators, the invitation for everyone else."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.templatetags.static import static
from django.utils.translation import gettext
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from rooms.accounts.identity import current_player, require_player
from rooms.accounts.models import Player, Portrait
from rooms.common import links
from rooms.common.refusals import Refusal
from rooms.models import Opponent
from rooms.services import commands, loading, pictures, seating, state, steps


@require_safe
@never_cache
def room(request: HttpRequest, code: str) -> HttpResponse:
    try:
        loaded = loading.load(code)
    except Refusal:
        return render(request, "rooms/gone.html", status=404)
    player = current_player(request)
    seats = [seat.number for seat in loaded.seats_of(player.pk)] if player else []
    link = links.shareable_url(request, loaded.room.get_absolute_url())
    context: dict[str, object] = {"room": loaded.room, "link": link, "host": loaded.seats[0]}
    if not seats and loaded.game is None:
        if player and player.pk == loaded.room.reserved_for_id:
            steps.invitation_seen.run(loaded.room)
        context |= {
            "refusal": seating.refusal_to_seat(loaded, player),
            "portrait": Portrait(loaded.seats[0].portrait).other,
            "preview_image": links.shareable_url(request, static("img/preview.png")),
        }
        if start := loaded.room.start:
            context |= {"start": start, "picture": pictures.after((), start=start)}
        return render(request, "rooms/invitation.html", context)
    if loaded.game is None:
        context |= {
            "qr_code": links.qr_code(link),
            "link_travels": links.reaches_other_devices(request),
        }
    if seats and loaded.room.policy.opponent is Opponent.PERSON:
        context["plays_a_person"] = True
    snapshot = state.snapshot(loaded)
    context["start"] = {"code": code, "seats": seats, "snapshot": snapshot}
    context["picture"] = pictures.of_snapshot(snapshot)
    return render(request, "rooms/room.html", context | _first_sight(loaded, player, seats))


def _first_sight(
    loaded: loading.LoadedRoom, player: Player | None, seats: list[int]
) -> dict[str, object]:
    """What the page shows before its scripts have loaded."""
    game = loaded.game
    if game is None:
        return {"names": [loaded.seats[0], gettext("Empty seat")], "flipped": False}
    return {
        "names": [game.blue.shown_name, game.orange.shown_name],
        "flipped": bool(player and player.my_side_at_bottom and seats == [game.orange.number]),
        "is_playing": bool(seats) and not game.is_over,
    }


@require_POST
def join(request: HttpRequest, code: str) -> HttpResponse:
    player = require_player(request)
    try:
        commands.run(seating.join, code, player.pk)
    except Refusal as refusal:
        if refusal.code == "unavailable":  # The room's page explains every other refusal.
            messages.error(request, str(refusal))
    return redirect("room", code)


@require_POST
def close(request: HttpRequest, code: str) -> HttpResponse:
    player = require_player(request)
    try:
        commands.run(seating.close_room, code, player.pk)
    except Refusal as refusal:
        if refusal.code != "no_room":
            messages.error(request, str(refusal))
            return redirect("room", code)
    return redirect("home")
