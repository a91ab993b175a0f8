"""Django's admin hands a list's parameters to the database unchecked."""

import re
from typing import Any, TypeVar

from django.contrib import admin
from django.contrib.admin.helpers import ACTION_CHECKBOX_NAME
from django.core.exceptions import BadRequest
from django.db.models import Model, QuerySet
from django.http import HttpRequest, HttpResponse

_M = TypeVar("_M", bound=Model)
# Longer than any title. Each word adds a level to the query, and SQLite allows a thousand.
_LONGEST_SEARCH = 300


class CheckedAdmin(admin.ModelAdmin[_M]):
    """Takes only the parameters that its own pages make."""

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        field = re.sub("(__id)?__(exact|isnull)$", "", lookup)
        offered = {getattr(it, "parameter_name", it) for it in self.list_filter}
        return field in offered and value.isprintable()

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[_M], search_term: str
    ) -> tuple[QuerySet[_M], bool]:
        if len(search_term) > _LONGEST_SEARCH or "\0" in search_term:
            return queryset.none(), False
        return super().get_search_results(request, queryset, search_term)

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        chosen = request.POST.getlist(ACTION_CHECKBOX_NAME)
        if not all(re.fullmatch("[0-9]{1,18}", pk) for pk in chosen):
            raise BadRequest("An action was asked for on something that is not an id.")
        return super().changelist_view(request, extra_context)


class ReadOnly:
    """For the admin of rows that only the services may change."""

    def has_add_permission(self, request: HttpRequest, obj: object = None) -> bool:
        return False

    has_change_permission = has_delete_permission = has_add_permission
