"""The calendar of dailies: a month of it, the changes made on it, and a day's preview."""

from collections.abc import Callable
from datetime import date

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext, ngettext
from django.views.decorators.http import require_safe

from puzzles import days, months
from puzzles.admin.calendar_forms import DaysForm, ScheduleManyForm
from puzzles.admin.common import page, require_permissions
from puzzles.models import Attempt, Daily, Puzzle
from puzzles.services import daily, schedule
from puzzles.views.play import play_screen
from rooms.common.methods import require_safe_or_post
from rooms.common.refusals import Refusal

SCHEDULING = ("change_puzzle", "add_daily")


def _swap(form: DaysForm) -> str:
    schedule.swap(*form.ticked(2, gettext("Tick exactly two days to swap them.")))
    return gettext("The two days are swapped.")


def _move(form: DaysForm) -> str:
    [seen] = form.ticked(1, gettext("Tick exactly one day to move its puzzle."))
    if not (to := form.cleaned_data["to"]):
        raise Refusal("no_date", gettext("Give the date to move it to."))
    schedule.move(seen, to)
    return gettext("It is the daily puzzle on %(date)s.") % {"date": to}


def _clear(form: DaysForm) -> str:
    count = schedule.clear(form.cleaned_data["days"])
    return ngettext("%d day is left to the site.", "%d days are left to the site.", count) % count


_CHANGES: dict[str, tuple[Callable[[DaysForm], str], tuple[str, ...]]] = {
    "swap": (_swap, (*SCHEDULING, "delete_daily")),
    "move": (_move, (*SCHEDULING, "delete_daily")),
    "clear": (_clear, ("delete_daily",)),
}


def _month_url(day: date) -> str:
    return f"{reverse('admin:puzzles_calendar')}?month={day:%Y-%m}"


@require_safe_or_post
def calendar(request: HttpRequest) -> HttpResponse:
    if not request.user.has_perm("puzzles.view_daily"):
        require_permissions(request, "view_puzzle")
    daily.fix_days_under_way()
    form = DaysForm(request.POST if request.method == "POST" else None)
    if form.is_bound and _change(request, form):
        return redirect(request.get_full_path())
    today, begun, oldest = days.today(), days.last_begun(), Daily.objects.last()
    earliest = min(oldest.date, today) if oldest else today
    month = months.chosen(request.GET.get("month"), today, earliest, begun + schedule.HORIZON)
    stored = Daily.objects.filter(date__in=month.days).select_related("version__puzzle")
    picks = {it.date: daily.Pick(it.version, daily.Source.STORED) for it in stored}
    picks |= daily.outlook(month.days[-1])
    return page(
        request,
        "calendar",
        title=gettext("Calendar of dailies"),
        month=month,
        cells=[(day, picks.get(day)) for day in month.days],
        today=today,
        begun=begun,
        stock=sum(map(len, daily.stock(daily.last_dates()))),
        form=form,
        ticked=[value[:10] for value in request.POST.getlist("days")],
    )


def _change(request: HttpRequest, form: DaysForm) -> bool:
    if request.POST.get("change") not in _CHANGES:
        raise Http404
    change, rights = _CHANGES[request.POST["change"]]
    require_permissions(request, *rights)
    try:
        if form.is_valid():
            messages.success(request, change(form))
    except Refusal as refusal:
        form.add_error(None, str(refusal))
    return form.is_valid()


def schedule_many(request: HttpRequest) -> HttpResponse:
    require_permissions(request, *SCHEDULING)
    if request.method != "POST":
        return schedule_page(request, [])
    form = ScheduleManyForm(request.POST)
    if form.is_valid():
        puzzles, first = form.cleaned_data["puzzles"], form.cleaned_data["first"]
        try:
            dates = schedule.add_many(puzzles, first)
        except Refusal as refusal:
            form.add_error(None, str(refusal))
        else:
            _report(request, dates, len(puzzles) - len(dates))
            return redirect(_month_url(dates[0] if dates else first))
    return page(request, "schedule", form=form, title=gettext("Schedule dailies"))


def schedule_page(request: HttpRequest, chosen: list[Puzzle]) -> HttpResponse:
    ids = [puzzle.pk for puzzle in chosen]
    form = ScheduleManyForm(initial={"puzzles": ids, "first": next(schedule.free_days())})
    return page(request, "schedule", form=form, title=gettext("Schedule dailies"))


def _report(request: HttpRequest, dates: list[date], skipped: int) -> None:
    if dates:
        text = gettext("Days scheduled: %(count)s, from %(first)s to %(last)s.")
        messages.success(
            request, text % {"count": len(dates), "first": dates[0], "last": dates[-1]}
        )
    if skipped:
        text = ngettext("%d puzzle has a day already.", "%d puzzles have a day already.", skipped)
        messages.warning(request, text % skipped)


@require_safe
def preview(request: HttpRequest, day: date) -> HttpResponse:
    require_permissions(request, "view_puzzle")
    found: Daily | daily.Pick | None = daily.puzzle_of(day)
    if found is None and day <= days.last_begun() + schedule.HORIZON + days.DAY * 31:
        found = daily.outlook(day).get(day)
    if found is None:
        raise Http404
    return play_screen(request, found.version, Attempt.TEST, day)
