"""The list of puzzles, with today's daily at its head."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from puzzles import days
from puzzles.services import archive, daily, list_page, progress, streaks
from rooms.accounts.identity import current_player


@require_safe
@never_cache
def puzzle_list(request: HttpRequest) -> HttpResponse:
    player, zone = current_player(request), days.zone_of(request)
    today = days.today(zone)
    context = {
        **list_page.context(player, request.GET.dict()),
        "zone": zone,
        "daily": daily.puzzle_of(today),
        "next_daily_at": days.start_of(today + days.DAY, zone),
        "unfinished": archive.can_finish_yesterday(player, today),
        "week": progress.week(player, today),
        "streak": streaks.streak(player, zone),
    }
    return render(request, "puzzles/list.html", context)
