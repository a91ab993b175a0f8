"""A player's own lists: games going on, finished and imported."""

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from rooms.accounts.identity import current_player
from rooms.archive.models import ImportedGame
from rooms.archive.services import history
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
    rows = [(game, pictures.after(game.record.moves, start=game.record.start)) for game in page]
    return render(request, "archive/imported_games.html", {"page": page, "rows": rows})
