"""The stored dailies as a list, and the routes of their calendar."""

from django.contrib import admin
from django.http import HttpRequest
from django.urls import URLPattern, reverse
from django.utils.html import format_html
from django.utils.translation import gettext_lazy as _

from puzzles import days
from puzzles.admin import calendar
from puzzles.admin.common import routes
from puzzles.models import Daily
from rooms.common.checked_admin import CheckedAdmin


class DailyAdmin(CheckedAdmin[Daily]):
    list_display = ["date", "puzzle"]
    fields = ["date", "puzzle"]
    list_select_related = ["version__puzzle"]

    @admin.display(description=_("puzzle"))
    def puzzle(self, daily: Daily) -> str:
        url = reverse("admin:puzzles_puzzle_change", args=[daily.version.puzzle_id])
        return format_html('<a href="{}">{}</a>', url, daily.version)

    def get_urls(self) -> list[URLPattern]:
        views = {
            "calendar/": calendar.calendar,
            "schedule/": calendar.schedule_many,
            "preview/<date:day>/": calendar.preview,
        }
        return routes(views) + super().get_urls()

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Daily | None = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Daily | None = None) -> bool:
        can_change = obj is None or obj.date > days.last_begun()
        return super().has_delete_permission(request, obj) and can_change
