"""What anyone with a tournament's link may see and download."""

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.http.response import HttpResponseBase
from django.shortcuts import render
from django.utils.text import slugify
from django.utils.translation import get_language
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.records import write_records
from rooms.accounts.identity import current_player
from rooms.common import limits, links
from rooms.common.downloads import attachment
from rooms.tournaments import page
from rooms.tournaments.models import Tournament
from rooms.tournaments.services import exports, table
from rooms.tournaments.services.player_data import tournaments_of
from rooms.tournaments.views.access import tournament_named

_PAGE_SIZE = 20


@require_safe
@never_cache
def mine(request: HttpRequest) -> HttpResponse:
    player = current_player(request)
    found = tournaments_of(player) if player else Tournament.objects.none()
    shown = Paginator(found.order_by("-pk"), _PAGE_SIZE).get_page(request.GET.get("page"))
    return render(request, "tournaments/mine.html", {"page": shown})


@require_safe
@never_cache
def tournament(request: HttpRequest, code: str) -> HttpResponse:
    tab, number = page.read_query(request.GET)
    is_a_tab = tab not in {page.Tab.PROJECTOR, page.Tab.ROOM}
    context = context_of(request, code, tab if is_a_tab else page.Tab.STANDINGS, number)
    return render(request, "tournaments/tournament.html", context)


@require_safe
@never_cache
def projector(request: HttpRequest, code: str) -> HttpResponse:
    context = context_of(request, code, page.Tab.PROJECTOR)
    return render(request, "tournaments/projector.html", context)


def context_of(
    request: HttpRequest, code: str, tab: page.Tab, number: int = 0
) -> dict[str, object]:
    found, player = tournament_named(code), current_player(request)
    link = links.shareable_url(request, found.get_absolute_url())
    reader = page.Reader(code, tab, number, player, get_language())
    return {
        "tournament": found,
        "tab": tab.value,
        "number": number,
        "live": page.Drawer(table.load(found)).draw(reader),
        "organises": found.is_organised_by(player),
        "link": link,
        "qr_code": links.qr_code(link),
        "link_travels": links.reaches_other_devices(request),
    }


@require_safe
@never_cache
def state(request: HttpRequest, code: str) -> HttpResponse:
    return JsonResponse(exports.state(table.load(tournament_named(code))))


@require_safe
@never_cache
def download_results(request: HttpRequest, code: str) -> HttpResponseBase:
    found = _to_download(request, code)
    text = exports.results_csv(table.load(found))
    return attachment([text], f"{_file_name(found)}.csv", "text/csv; charset=utf-8")


@require_safe
@never_cache
def download_games(request: HttpRequest, code: str) -> HttpResponseBase:
    found = _to_download(request, code)
    records = write_records(exports.records(found))
    return attachment(records, f"{_file_name(found)}.txt", "text/plain; charset=utf-8")


def _to_download(request: HttpRequest, code: str) -> Tournament:
    found = tournament_named(code)
    limits.spend(limits.RESULTS, request, current_player(request))
    return found


def _file_name(found: Tournament) -> str:
    return slugify(f"wallpass {found.name}")
