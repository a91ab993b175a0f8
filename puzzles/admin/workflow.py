"""The panel above the editor: what the solver found, and the steps from draft to daily."""

from collections.abc import Callable
from typing import Any

from django.contrib import messages
from django.contrib.admin.models import CHANGE, LogEntry
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import get_object_or_404
from django.urls import reverse
from django.utils.translation import gettext
from django.views.decorators.http import require_POST

from puzzles import days, idea_names
from puzzles.admin.calendar import SCHEDULING
from puzzles.admin.calendar_forms import ScheduleForm
from puzzles.admin.common import page, require_permissions
from puzzles.models import Daily, Job, Puzzle
from puzzles.services import authoring, frames, library, schedule, statistics
from rooms.common.refusals import Refusal

_FAILURES_SHOWN = 3


def redirect_to_editor(puzzle: Puzzle) -> HttpResponseRedirect:
    return HttpResponseRedirect(reverse("admin:puzzles_puzzle_change", args=[puzzle.pk]))


def state_of(puzzle: Puzzle) -> str:
    if puzzle.live_id is None:
        return gettext("Draft")
    if puzzle.live_id == puzzle.latest_id:
        return gettext("Published")
    return gettext("Published, with unpublished changes")


def panel(puzzle: Puzzle) -> dict[str, Any]:
    version = puzzle.latest
    assert version is not None
    report, dailies = version.report or {}, Daily.objects.filter(version__puzzle=puzzle)
    solution = frames.replay(version.parsed, **version.solution) if version.solution else None
    return {
        "puzzle": puzzle,
        "state": state_of(puzzle),
        "version": version,
        "job": Job.objects.filter(version=version).first(),
        "lines": report.get("lines"),
        "points": [
            (point["met"], gettext(point["template"]) % point["params"])
            for point in report.get("points", [])
        ],
        "replay": {"teams": version.teams, "film": solution} if solution else None,
        "ideas": [idea_names.NAMES[idea] for idea in version.ideas or ()],
        "counts": statistics.with_counts(Puzzle.objects.filter(pk=puzzle.pk)).get(),
        "failures": statistics.failures([puzzle]).get(puzzle.pk, [])[:_FAILURES_SHOWN],
        "days": dailies.filter(date__gte=days.under_way()[0]).order_by("date"),
        "free_day": next(schedule.free_days()),
    }


def _publish(request: HttpRequest, puzzle: Puzzle) -> str:
    if request.POST.get("version") != str(puzzle.latest_id):
        raise Refusal("stale", gettext("The teams have changed since you saw them. Look again."))
    authoring.publish(puzzle)
    return gettext("The puzzle is published.")


def _unpublish(request: HttpRequest, puzzle: Puzzle) -> str:
    authoring.unpublish_all([puzzle], request.POST.getlist("agreed"))
    return gettext("The puzzle is a draft again. Its scores are kept.")


def ask_to_free_days(request: HttpRequest, dailies: list[Daily]) -> HttpResponse:
    """The page sends the same request again, with the days that the author has now agreed to."""
    resent = [
        (name, value)
        for name, values in request.POST.lists()
        for value in values
        if name not in ("agreed", "csrfmiddlewaretoken")
    ]
    title = gettext("Take these dailies off the calendar?")
    return page(request, "unpublish", title=title, dailies=dailies, resent=resent)


def _solve(request: HttpRequest, puzzle: Puzzle) -> str:
    authoring.queue_solve(puzzle)
    return gettext("The solver is queued.")


def _schedule(request: HttpRequest, puzzle: Puzzle) -> str:
    form = ScheduleForm(request.POST)
    if not form.is_valid():
        raise Refusal("bad_date", gettext("Give the date as year-month-day, such as 2031-04-28."))
    schedule.add(puzzle, form.cleaned_data["date"])
    return gettext("It is the daily puzzle on %(date)s.") % form.cleaned_data


_STEPS: dict[str, Callable[[HttpRequest, Puzzle], str]] = {
    "publish": _publish,
    "unpublish": _unpublish,
    "solve": _solve,
    "schedule": _schedule,
}
_RIGHTS = {"duplicate": ("view_puzzle", "add_puzzle"), "schedule": SCHEDULING}


@require_POST
def take_step(request: HttpRequest, pk: int, step: str) -> HttpResponse:
    require_permissions(request, *_RIGHTS.get(step, ["change_puzzle"]))
    puzzle = get_object_or_404(Puzzle, pk=pk)
    if step == "duplicate":
        [slug] = library.duplicate_all([puzzle])
        messages.success(request, gettext("This is the copy. It is a draft."))
        return redirect_to_editor(Puzzle.objects.get(slug=slug))
    if step not in _STEPS:
        raise Http404
    try:
        outcome = _STEPS[step](request, puzzle)
    except authoring.WouldFreeDays as question:
        return ask_to_free_days(request, question.dailies)
    except Refusal as refusal:
        messages.error(request, str(refusal))
    else:
        messages.success(request, outcome)
        LogEntry.objects.log_actions(request.user.pk or 0, [puzzle], CHANGE, outcome)
    return redirect_to_editor(puzzle)
