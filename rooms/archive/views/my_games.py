"""A player's own lists: games going on, finished and imported."""

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.records import write_records
from rooms.accounts.identity import current_player
from rooms.archive.models import ImportedGame
from rooms.archive.services import export, history
from rooms.common import limits
from rooms.common.downloads import attachment
from rooms.services import listing, pictures

PAGE_SIZE = 24  # It fills a grid of two columns, or of three.
_INVITATIONS = 6


@require_safe
@never_cache
def my_games(request: HttpRequest) -> HttpResponse:
    player = current_player(request)
    page = Paginator(history.entries_of(player), PAGE_SIZE).get_page(request.GET.get("page"))
    context: dict[str, object] = {"page": page, "rows": player and history.rows(player, page)}
    if player and page.number == 1:
        games = listing.unfinished_games(player)
        going_on = Paginator(games, PAGE_SIZE).get_page(request.GET.get("unfinished"))
        shown = listing.rows(player, list(going_on))
        rooms = list(listing.invitations(player))  # counting would repeat the search
        context |= {
            "going_on": going_on,
            "my_turn": [entry for entry in shown if entry.my_turn],
            "their_turn": [entry for entry in shown if not entry.my_turn],
            "invitations": Paginator(rooms, _INVITATIONS).get_page(request.GET.get("invitations")),
        }
    return render(request, "archive/my_games.html", context)


@require_safe
@never_cache
def imported_games(request: HttpRequest) -> HttpResponse:
    player = current_player(request)
    games = player.imported_games.all() if player else ImportedGame.objects.none()
    page = Paginator(games.order_by("-pk"), PAGE_SIZE).get_page(request.GET.get("page"))
    records = [(game, game.record) for game in page]
    rows = [(game, it, pictures.after(it.moves, start=it.start)) for game, it in records]
    return render(request, "archive/imported_games.html", {"page": page, "rows": rows})


@require_safe
@never_cache
def download_games(request: HttpRequest) -> HttpResponseBase:
    if player := current_player(request):
        limits.spend(limits.DOWNLOADS, request, player)
    records = write_records(export.records_of(player) if player else ())
    return attachment(records, "wallpass-games.txt", "text/plain; charset=utf-8")
