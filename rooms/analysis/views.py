from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.translation import gettext
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from games.records import MAX_DEPTH, MAX_MOVES, Record
from games.rules import WALLS_PER_SIDE
from rooms.accounts.identity import current_player
from rooms.analysis import services
from rooms.archive.forms import submitted_text
from rooms.archive.services import reading
from rooms.common import links
from rooms.common.refusals import Refusal
from rooms.services import pictures

_ROUTES = {
    "read": "analysis-read",
    "position": "review-position",
    "lines": "review-lines",
    "walls": "review-walls",
}


@require_safe
@never_cache
def page(request: HttpRequest) -> HttpResponse:
    """An address that names nothing sound gives an empty board, and the reason."""
    player, query, problem = current_player(request), request.GET.dict(), ""
    own_game = services.game_over_days(query["room"], player) if "room" in query else None
    try:
        record, line = services.opening(query, own_game)
    except Refusal as refusal:
        record, line, problem = Record(()), (), str(refusal)
    flipped = bool(
        own_game and player and player.my_side_at_bottom and own_game.orange.player == player
    )
    start = {
        "record": services.as_json(record),
        "line": line,
        "problem": problem,
        "is_named": bool({"room", "game", "fen", "moves"} & query.keys()),
        "own_game": own_game and {"code": own_game.code},
        "link": links.shareable_url(request, request.path),
        "limits": {"moves": MAX_MOVES, "depth": MAX_DEPTH, "size": reading.MAX_GAME_CHARACTERS},
        "urls": {name: reverse(route) for name, route in _ROUTES.items()},
    }
    blue, orange = record.players
    context = {
        "start": start,
        "own_game": own_game,
        "picture": pictures.after(line, start=record.start),
        "names": [blue or gettext("Blue"), orange or gettext("Orange")],
        "flipped": flipped,
        "hands": range(WALLS_PER_SIDE + 1),
    }
    return render(request, "analysis/analysis.html", context)


@require_POST
def read(request: HttpRequest) -> HttpResponse:
    """Pasted text, or the record in a link, as the board needs it. Nothing is saved."""
    try:
        record = reading.read(*submitted_text(request))
    except Refusal as refusal:
        return JsonResponse({"error": str(refusal)}, status=429 if refusal.retry_after else 400)
    notice = reading.convention_notice(record.convention)
    return JsonResponse({"record": services.as_json(record), "notice": notice})
