"""Tournaments, to inspect. Staff can change only a name, in case it offends."""

from django.contrib import admin
from django.http import HttpRequest

from rooms.common.checked_admin import CheckedAdmin, ReadOnly
from rooms.tournaments.models import Tournament


@admin.register(Tournament)
class TournamentAdmin(CheckedAdmin[Tournament]):
    list_display = ["name", "organiser", "system", "time_control", "status", "created_at"]
    list_filter = ["status", "system"]
    list_select_related = ["organiser__user"]
    search_fields = ["=code", "name", "organiser__user__username"]
    readonly_fields = ["code", "organiser", "system", "time_control", "rated", "status", "round"]
    fields = ["name", *readonly_fields]

    has_add_permission = has_delete_permission = ReadOnly.has_add_permission

    def save_model(self, request: HttpRequest, obj: Tournament, form: object, change: bool) -> None:
        obj.save(update_fields=["name"])  # The rest may have moved on since it was read.
