"""The list of puzzles and the editor's page."""

from typing import Any

from django.contrib import admin, messages
from django.contrib.admin.models import CHANGE, LogEntry
from django.contrib.admin.views.main import ChangeList
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.urls import URLPattern
from django.utils.translation import gettext, ngettext
from django.utils.translation import gettext_lazy as _

from puzzles import days
from puzzles.admin import calendar, pages, workflow
from puzzles.admin.common import routes
from puzzles.admin.forms import PuzzleForm
from puzzles.models import Attempt, Daily, Puzzle, Score, Version
from puzzles.services import authoring, bulk, library, schedule, statistics
from rooms.common.checked_admin import CheckedAdmin
from rooms.common.refusals import Refusal

_NAMED_REFUSALS = 10
_HISTORY_BATCH = 100


class _StateFilter(admin.SimpleListFilter):
    title = _("state")
    parameter_name = "state"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        return [("published", gettext("Published")), ("draft", gettext("Draft"))]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Puzzle]) -> QuerySet[Puzzle]:
        return queryset.filter(live__isnull=self.value() == "draft") if self.value() else queryset


def _rate(count: int, attempts: int) -> str | None:
    return f"{count / attempts:.0%}" if attempts else None


def _count(name: str, heading: Any) -> Any:
    """A column for one of the counts that `statistics` adds."""
    return admin.display(description=heading, ordering=name)(lambda _admin, it: getattr(it, name))


class PuzzleAdmin(CheckedAdmin[Puzzle]):
    form = PuzzleForm
    fields = [("title", "slug"), "hint", ("level", "order"), "daily_only"]
    prepopulated_fields = {"slug": ["title"]}
    list_display = [
        *("title", "state", "difficulty", "par", "attempts", "solve_rate", "par_rate"),
        *("tried", "scored", "made_par", "took_hints", "commonest_failure"),
    ]
    list_filter = [_StateFilter, "daily_only"]
    list_max_show_all = 1000
    list_select_related = ["latest", "live"]
    ordering = ["order", "pk"]
    search_fields = ["title", "slug"]
    actions = ["publish", "unpublish", "schedule", "duplicate", "export", "export_listed"]
    view_on_site = False

    def get_queryset(self, request: HttpRequest) -> QuerySet[Puzzle]:
        return statistics.with_counts(super().get_queryset(request))

    def get_changelist_instance(self, request: HttpRequest) -> ChangeList:
        listed = super().get_changelist_instance(request)
        failures = statistics.failures(listed.result_list)
        for puzzle in listed.result_list:
            puzzle.failures = failures.get(puzzle.pk, [])
        return listed

    @admin.display(description=_("state"))
    def state(self, puzzle: Puzzle) -> str:
        return workflow.state_of(puzzle)

    @admin.display(description=_("difficulty"))
    def difficulty(self, puzzle: Puzzle) -> str:
        return str(puzzle.difficulty.label)

    @admin.display(description=_("par"), ordering="latest__par")
    def par(self, puzzle: Puzzle) -> int | None:
        return puzzle.latest.par if puzzle.latest else None

    attempts = _count("attempt_count", _("attempts"))
    tried = _count("tried", _("tried"))
    scored = _count("scored", _("scored"))
    made_par = _count("made_par", _("made par"))
    took_hints = _count("took_hints", _("took hints"))

    @admin.display(description=_("commonest failure"))
    def commonest_failure(self, puzzle: Any) -> str | None:
        return next(map(str, puzzle.failures), None)

    @admin.display(description=_("solve rate"))
    def solve_rate(self, puzzle: Any) -> str | None:
        return _rate(puzzle.goal_count, puzzle.attempt_count)

    @admin.display(description=_("par rate"))
    def par_rate(self, puzzle: Any) -> str | None:
        return _rate(puzzle.par_count, puzzle.attempt_count)

    def get_urls(self) -> list[URLPattern]:
        views: dict[str, Any] = {
            "import/": pages.import_file,
            "export/": pages.export_all,
            "generate/": pages.generate,
            "<int:pk>/download/": pages.export_one,
            "<int:pk>/test/": pages.test_play,
            "<int:pk>/do/<slug:step>/": workflow.take_step,
        }
        return routes(views) + super().get_urls()

    def render_change_form(
        self, request: HttpRequest, context: dict[str, Any], *args: Any, **kwargs: Any
    ) -> HttpResponse:
        context["show_save_and_continue"] = False
        if puzzle := kwargs.get("obj"):
            # The form has written what was typed into its own copy.
            context["panel"] = workflow.panel(Puzzle.objects.get(pk=puzzle.pk))
        return super().render_change_form(request, context, *args, **kwargs)

    def save_model(self, request: HttpRequest, obj: Puzzle, form: Any, change: bool) -> None:
        if not change:
            obj.save()
        # First, so that published teams keep the title and the hint that were written for them.
        authoring.set_teams(obj, form.cleaned_data["teams"])
        obj.save(update_fields=PuzzleForm.Meta.fields)

    def response_post_save_add(self, request: HttpRequest, obj: Puzzle) -> Any:
        """Stay, to see what the solver finds."""
        return workflow.redirect_to_editor(obj)

    response_post_save_change = response_post_save_add

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        """Counts, where Django would load every attempt. Past dailies go with their puzzle."""
        puzzles = list(objs)
        versions = Version.objects.filter(puzzle__in=bulk.ids(puzzles))
        rows: list[QuerySet[Any]] = [versions]
        rows += [model.objects.filter(version__in=versions) for model in (Attempt, Score, Daily)]
        counts = {self.opts.verbose_name_plural: len(puzzles)}
        counts |= {it.model._meta.verbose_name_plural: n for it in rows if (n := it.count())}
        protected = Daily.objects.filter(version__in=versions, date__in=days.under_way())
        freed = schedule.days_to_come(Puzzle.objects.filter(pk__in=bulk.ids(puzzles)))
        named = [*puzzles, *freed.select_related("version__puzzle")]
        return [str(it) for it in named], counts, set(), [str(it) for it in protected]

    def delete_model(self, request: HttpRequest, obj: Puzzle) -> None:
        authoring.delete_all([obj])

    def delete_queryset(self, request: HttpRequest, queryset: QuerySet[Puzzle]) -> None:
        authoring.delete_all(list(queryset))

    @admin.action(description=_("Publish selected puzzles"), permissions=["change"])
    def publish(self, request: HttpRequest, queryset: QuerySet[Puzzle]) -> None:
        puzzles = list(queryset)
        published = authoring.publish_all(puzzles)
        refused = [puzzle for puzzle in puzzles if puzzle.pk not in published]
        for puzzle in refused[:_NAMED_REFUSALS]:
            messages.error(request, authoring.no_par_message(puzzle))
        if more := len(refused[_NAMED_REFUSALS:]):
            text = ngettext("%d more has no proven par.", "%d more have no proven par.", more)
            messages.error(request, text % more)
        self._report(request, [puzzle for puzzle in puzzles if puzzle.pk in published], "publish")

    @admin.action(description=_("Unpublish selected puzzles"), permissions=["change"])
    def unpublish(self, request: HttpRequest, queryset: QuerySet[Puzzle]) -> HttpResponse | None:
        try:
            authoring.unpublish_all(list(queryset), request.POST.getlist("agreed"))
        except authoring.WouldFreeDays as question:
            return workflow.ask_to_free_days(request, question.dailies)
        self._report(request, list(queryset), "unpublish")
        return None

    @admin.action(description=_("Schedule selected puzzles as dailies"), permissions=["schedule"])
    def schedule(self, request: HttpRequest, queryset: QuerySet[Puzzle]) -> HttpResponse:
        return calendar.schedule_page(request, list(queryset))

    def has_schedule_permission(self, request: HttpRequest) -> bool:
        return all(request.user.has_perm(f"puzzles.{right}") for right in calendar.SCHEDULING)

    @admin.action(description=_("Duplicate selected puzzles"), permissions=["add"])
    def duplicate(self, request: HttpRequest, queryset: QuerySet[Puzzle]) -> None:
        try:
            library.duplicate_all(list(queryset))
        except Refusal as refusal:
            messages.error(request, str(refusal))
        else:
            self._report(request, list(queryset), "duplicate")

    @admin.action(description=_("Export selected puzzles"), permissions=["view"])
    def export(self, request: HttpRequest, queryset: QuerySet[Puzzle]) -> HttpResponse:
        return pages.download(list(queryset), 1)

    @admin.action(description=_("Export selected puzzles in format 2"), permissions=["view"])
    def export_listed(self, request: HttpRequest, queryset: QuerySet[Puzzle]) -> HttpResponse:
        return pages.download(list(queryset), 2)

    def _report(self, request: HttpRequest, puzzles: list[Puzzle], step: str) -> None:
        """Add the step to each puzzle's history, in batches that other writers can get between."""
        for start in range(0, len(puzzles), _HISTORY_BATCH):
            batch = puzzles[start : start + _HISTORY_BATCH]
            LogEntry.objects.log_actions(request.user.pk or 0, batch, CHANGE, step)
        if done := len(puzzles):
            messages.success(
                request, ngettext("Done: %d puzzle.", "Done: %d puzzles.", done) % done
            )
