"""Staff can see the tactics that everyone is offered, and withdraw them."""

from collections.abc import Iterable
from typing import Any

from django.contrib import admin
from django.db.models import Avg, Count, QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext

from rooms.common.checked_admin import CheckedAdmin
from rooms.practice.models import Tactic
from rooms.practice.services import hints
from rooms.services import pictures
from rooms.templatetags.boards import small_board


@admin.register(Tactic)
class TacticAdmin(CheckedAdmin[Tactic]):
    list_display = ["code", "themes", "points", "tries", "success", "is_withdrawn"]
    list_filter = ["is_withdrawn"]
    search_fields = ["=code"]
    ordering = ["rating", "pk"]
    actions = ["withdraw", "restore"]
    readonly_fields = ["code", "board", "solution", "themes", "points", "tries", "success"]
    fields = [*readonly_fields, "is_withdrawn"]

    class Media:
        css = {"all": ["css/tokens.css", "css/board/picture.css", "css/practice/admin.css"]}

    def get_queryset(self, request: HttpRequest) -> QuerySet[Tactic]:
        shared = super().get_queryset(request).filter(owner=None)
        return shared.annotate(tries=Count("attempts__score"), success=Avg("attempts__score"))

    def has_add_permission(self, request: HttpRequest, obj: object = None) -> bool:
        """They come from `tactic_load`. A shipped one that was deleted would come back."""
        return False

    has_delete_permission = has_add_permission

    def save_model(self, request: HttpRequest, obj: Tactic, form: Any, change: bool) -> None:
        """Its rating may have moved since it was read."""
        obj.save(update_fields=["is_withdrawn"])

    @admin.display(description=_("Board"))
    def board(self, tactic: Tactic) -> str:
        return small_board(pictures.after(tactic.content.moves, start=tactic.content.start))

    @admin.display(description=_("Solution"))
    def solution(self, tactic: Tactic) -> str:
        return f"{tactic.content.position.fen} → {' '.join(tactic.content.solution)}"

    @admin.display(description=_("Ideas"))
    def themes(self, tactic: Tactic) -> str:
        return ", ".join(str(hints.NAMES[name]) for name in tactic.data["themes"])

    @admin.display(description=_("Rating"), ordering="rating")
    def points(self, tactic: Tactic) -> int:
        return round(tactic.rating)

    @admin.display(description=_("First tries"), ordering="tries")
    def tries(self, tactic: Any) -> int:
        return int(tactic.tries)

    @admin.display(description=_("Solved"), ordering="success")
    def success(self, tactic: Any) -> str:
        return self.get_empty_value_display() if tactic.success is None else f"{tactic.success:.0%}"

    @admin.action(description=_("Withdraw the chosen tactics"), permissions=["change"])
    def withdraw(self, request: HttpRequest, queryset: QuerySet[Tactic]) -> None:
        self._set(request, queryset.values_list("pk", flat=True), is_withdrawn=True)

    @admin.action(description=_("Offer the chosen tactics again"), permissions=["change"])
    def restore(self, request: HttpRequest, queryset: QuerySet[Tactic]) -> None:
        self._set(request, queryset.values_list("pk", flat=True), is_withdrawn=False)

    def _set(self, request: HttpRequest, ids: Iterable[int], *, is_withdrawn: bool) -> None:
        count = Tactic.objects.filter(pk__in=ids).update(is_withdrawn=is_withdrawn)
        text = ngettext("%(count)s tactic was changed.", "%(count)s tactics were changed.", count)
        self.message_user(request, text % {"count": count})
