"""The list of puzzles and the editor's page."""

from typing import Any

from django.contrib import admin, messages
from django.db.models import Count, F, Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.urls import URLPattern, path
from django.utils.translation import gettext, ngettext
from django.utils.translation import gettext_lazy as _

from puzzles.admin import pages, workflow
from puzzles.admin.forms import PuzzleForm
from puzzles.models import Attempt, Puzzle
from puzzles.services import authoring


class _StateFilter(admin.SimpleListFilter):
    title = _("state")
    parameter_name = "state"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        return [("published", gettext("Published")), ("draft", gettext("Draft"))]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Puzzle]) -> QuerySet[Puzzle]:
        return queryset.filter(live__isnull=self.value() == "draft") if self.value() else queryset


def _rate(count: int, attempts: int) -> str | None:
    return f"{count / attempts:.0%}" if attempts else None


class PuzzleAdmin(admin.ModelAdmin[Puzzle]):
    form = PuzzleForm
    fields = [("title", "slug"), "hint", ("level", "order")]
    prepopulated_fields = {"slug": ["title"]}
    list_display = ["title", "state", "difficulty", "par", "attempts", "solve_rate", "par_rate"]
    list_filter = [_StateFilter]
    list_select_related = ["latest", "live"]
    ordering = ["order", "pk"]
    search_fields = ["title", "slug"]
    actions = ["publish", "unpublish", "duplicate", "export"]
    view_on_site = False

    def get_queryset(self, request: HttpRequest) -> QuerySet[Puzzle]:
        attempts = "versions__attempts"
        begun = Q(versions__attempts__started_at__isnull=False)
        counted = begun & ~Q(versions__attempts__scope=Attempt.TEST)
        goal = counted & Q(versions__attempts__status="goal")
        at_par = goal & Q(versions__attempts__moves=F("versions__par"))
        return (
            super()
            .get_queryset(request)
            .annotate(
                attempt_count=Count(attempts, filter=counted),
                goal_count=Count(attempts, filter=goal),
                par_count=Count(attempts, filter=at_par),
            )
        )

    @admin.display(description=_("state"))
    def state(self, puzzle: Puzzle) -> str:
        return workflow.state_of(puzzle)

    @admin.display(description=_("difficulty"))
    def difficulty(self, puzzle: Puzzle) -> str:
        return str(puzzle.difficulty.label)

    @admin.display(description=_("par"), ordering="latest__par")
    def par(self, puzzle: Puzzle) -> int | None:
        return puzzle.latest.par if puzzle.latest else None

    @admin.display(description=_("attempts"), ordering="attempt_count")
    def attempts(self, puzzle: Any) -> int:
        return int(puzzle.attempt_count)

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
        own = [
            path(route, self.admin_site.admin_view(view), name=f"puzzles_{view.__name__}")
            for route, view in views.items()
        ]
        return own + super().get_urls()

    def render_change_form(
        self, request: HttpRequest, context: dict[str, Any], *args: Any, **kwargs: Any
    ) -> HttpResponse:
        context["show_save_and_continue"] = False
        if puzzle := kwargs.get("obj"):
            # The form has written what was typed into its own copy.
            context["panel"] = workflow.panel(Puzzle.objects.get(pk=puzzle.pk))
        return super().render_change_form(request, context, *args, **kwargs)

    def save_model(self, request: HttpRequest, obj: Puzzle, form: Any, change: bool) -> None:
        obj.save(update_fields=PuzzleForm.Meta.fields if change else None)
        authoring.set_teams(obj, form.cleaned_data["teams"])

    def response_post_save_add(self, request: HttpRequest, obj: Puzzle) -> Any:
        """Stay, to see what the solver finds."""
        return workflow.back_to(obj)

    def response_post_save_change(self, request: HttpRequest, obj: Puzzle) -> Any:
        return workflow.back_to(obj)

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        """Past dailies cannot be deleted by themselves, but they go with their puzzle."""
        _tree, counts, _rights_needed, protected = super().get_deleted_objects(objs, request)
        return [str(puzzle) for puzzle in objs], counts, set(), protected

    @admin.action(description=_("Publish selected puzzles"), permissions=["change"])
    def publish(self, request: HttpRequest, queryset: QuerySet[Puzzle]) -> None:
        self._each(request, queryset, "publish")

    @admin.action(description=_("Unpublish selected puzzles"), permissions=["change"])
    def unpublish(self, request: HttpRequest, queryset: QuerySet[Puzzle]) -> None:
        self._each(request, queryset, "unpublish")

    @admin.action(description=_("Duplicate selected puzzles"), permissions=["add"])
    def duplicate(self, request: HttpRequest, queryset: QuerySet[Puzzle]) -> None:
        self._each(request, queryset, "duplicate")

    @admin.action(description=_("Export selected puzzles"), permissions=["view"])
    def export(self, request: HttpRequest, queryset: QuerySet[Puzzle]) -> HttpResponse:
        return pages.download(list(queryset))

    def _each(self, request: HttpRequest, puzzles: QuerySet[Puzzle], step: str) -> None:
        done = 0
        for puzzle in puzzles:
            try:
                getattr(authoring, step)(puzzle)
            except authoring.Refused as refusal:
                messages.error(request, str(refusal))
            else:
                self.log_change(request, puzzle, step)
                done += 1
        if done:
            messages.success(
                request, ngettext("Done: %d puzzle.", "Done: %d puzzles.", done) % done
            )
