"""Today's daily, a day's result, and the archive."""

from datetime import date

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from puzzles import days
from puzzles.models import Attempt, Daily, DailyResult
from puzzles.services import archive, daily, daily_results, progress, streaks
from puzzles.views.play import play_screen
from rooms.accounts.identity import current_player
from rooms.common.links import shareable_url


@require_safe
@never_cache
def play_today(request: HttpRequest) -> HttpResponse:
    todays = daily.puzzle_of(days.today(days.zone_of(request)))
    if todays is None:
        raise Http404
    return play_screen(request, todays.version, todays.date.isoformat(), todays.date)


@require_safe
@never_cache
def finish_yesterday(request: HttpRequest) -> HttpResponse:
    """Unlike the archive, this counts for the day."""
    today = days.today(days.zone_of(request))
    day = today - days.DAY
    if not archive.can_finish_yesterday(current_player(request), today):
        return redirect("puzzles:archive")
    return play_screen(request, get_object_or_404(Daily, date=day).version, day.isoformat(), day)


@require_safe
@never_cache
def play_day(request: HttpRequest, day: date) -> HttpResponse:
    today = days.today(days.zone_of(request))
    # A link from further east leads to the reader's own puzzle.
    if today <= day <= days.last_begun():
        return redirect("puzzles:daily")
    past = get_object_or_404(archive.dailies(today), date=day)
    return play_screen(request, past.version, Attempt.ARCHIVE, day)


@require_safe
@never_cache
def result(request: HttpRequest, day: date) -> HttpResponse:
    player, zone = current_player(request), days.zone_of(request)
    own = DailyResult.objects.filter(player=player, date=day).first()
    if own is None:
        return redirect("puzzles:day", day)
    streak, bars = streaks.streak(player, zone), daily_results.bars(own)
    friends = sorted(daily_results.with_friends(own), key=daily_results.rank_of)
    link = shareable_url(request, reverse("puzzles:daily"))
    context = {
        "zone": zone,
        "result": own,
        "verdict": daily_results.verdict(own),
        "comparison": daily_results.comparison(own),
        "bars": bars,
        "players": sum(bar.players for bar in bars),
        "friends": [(each, progress.mark(each, each.par)) for each in friends],
        "streak": streak,
        "share": daily_results.share_text(own, streak.current, link),
        "next_daily_at": days.start_of(day + days.DAY, zone),
    }
    return render(request, "puzzles/result.html", context)


@require_safe
@never_cache
def past_days(request: HttpRequest) -> HttpResponse:
    zone = days.zone_of(request)
    context = archive.context(current_player(request), days.today(zone), request.GET.get("month"))
    return render(request, "puzzles/archive.html", {**context, "zone": zone})
