"""The queue of reports, the form for acting, and the log of what was done."""

from typing import Any

from django.contrib import admin
from django.core.exceptions import PermissionDenied
from django.db.models import Case, QuerySet, When
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from rooms.accounts.identity import signed_in_user
from rooms.accounts.models import Player
from rooms.chat.services.phrases import PHRASES
from rooms.common.checked_admin import CheckedAdmin, ReadOnly
from rooms.moderation.action_form import ActionForm, kinds_allowed
from rooms.moderation.models import Action, Report, Status
from rooms.moderation.services import reports

_LATEST_ACTIONS = 10


@admin.register(Report)
class ReportAdmin(ReadOnly, CheckedAdmin[Report]):
    list_display = ["name", "topic", "short_note", "status", "created_at"]
    list_filter = ["status", "topic"]
    search_fields = ["name", "player__user__username"]
    actions = ["dismiss"]

    def get_ordering(self, request: HttpRequest) -> list[Any]:
        """The open ones first, and of those the one that has waited longest."""
        return [Case(When(status=Status.OPEN, then="pk")).asc(nulls_last=True), "-pk"]

    @admin.display(description=_("note"))
    def short_note(self, report: Report) -> str:
        return report.note[:80]

    def has_dismiss_permission(self, request: HttpRequest) -> bool:
        return request.user.has_perm("moderation.dismiss_report")

    @admin.action(description=_("Dismiss the selected reports"), permissions=["dismiss"])
    def dismiss(self, request: HttpRequest, queryset: QuerySet[Report]) -> None:
        count = reports.dismiss(queryset, signed_in_user(request))
        self.message_user(request, gettext("Reports dismissed: %(count)s.") % {"count": count})

    def change_view(self, request: HttpRequest, object_id: str, *_: Any, **__: Any) -> HttpResponse:
        if not self.has_view_permission(request):
            raise PermissionDenied
        report = _find(self, request, object_id)
        chat = [
            line | {"words": line["text"] or PHRASES.get(line["phrase"])} for line in report.chat
        ]
        context = {"chat": chat, "may_dismiss": self.has_dismiss_permission(request)}
        return _acting_page(self, request, report.player, report, title=str(report), **context)


@admin.register(Action)
class ActionAdmin(ReadOnly, CheckedAdmin[Action]):
    list_display = ["player", "kind", "reason", "until", "staff", "created_at"]
    list_filter = ["kind"]
    list_select_related = ["player__user", "staff"]
    search_fields = ["player__user__username", "old_name", "=game__code"]

    def has_add_permission(self, request: HttpRequest, obj: object = None) -> bool:
        user = request.user
        return user.is_authenticated and bool(kinds_allowed(signed_in_user(request)))

    def add_view(self, request: HttpRequest, *_: Any, **__: Any) -> HttpResponse:
        if not self.has_add_permission(request):
            raise PermissionDenied
        return _acting_page(self, request, None, title=gettext("Act on a player or a game"))

    def change_view(self, request: HttpRequest, object_id: str, *_: Any, **__: Any) -> HttpResponse:
        if not self.has_view_permission(request):
            raise PermissionDenied
        action = _find(self, request, object_id)
        return _acting_page(self, request, action.player, title=str(action), action=action)


def _find(model_admin: admin.ModelAdmin[Any], request: HttpRequest, object_id: str) -> Any:
    if row := model_admin.get_object(request, object_id):
        return row
    raise Http404


def _acting_page(
    model_admin: admin.ModelAdmin[Any],
    request: HttpRequest,
    player: Player | None,
    report: Report | None = None,
    **context: object,
) -> HttpResponse:
    """What is known of the player, and the form. After acting, staff stay and can do more."""
    staff, player = signed_in_user(request), player and (player.merged_into or player)
    form = ActionForm(staff, player, report, request.POST if request.method == "POST" else None)
    if form.act():
        model_admin.message_user(request, gettext("Done. The player has been told."))
        return redirect(request.path)
    history = Action.objects.filter(player=player).select_related("game", "staff")
    context |= {
        "opts": model_admin.opts,
        "player": player,
        "report": report,
        "form": form if kinds_allowed(staff) else None,
        "history": history.order_by("-pk")[:_LATEST_ACTIONS],
        "report_count": Report.objects.filter(player=player).count(),
    }
    page = model_admin.admin_site.each_context(request) | context
    return render(request, "admin/moderation/acting.html", page)
