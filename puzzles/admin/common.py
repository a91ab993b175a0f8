"""What the admin's own puzzle pages share."""

from typing import Any

from django.contrib import admin
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import URLPattern, path

from puzzles.models import Puzzle


def require_permissions(request: HttpRequest, *rights: str) -> None:
    """As everywhere in the admin, the right to change a puzzle includes the right to view it."""
    granted = request.user.has_perm
    for right in rights:
        is_implied = right == "view_puzzle" and granted("puzzles.change_puzzle")
        if not (is_implied or granted(f"puzzles.{right}")):
            raise PermissionDenied


def page(request: HttpRequest, name: str, **context: Any) -> HttpResponse:
    context = {**admin.site.each_context(request), "opts": Puzzle._meta, **context}
    return render(request, f"admin/puzzles/{name}.html", context)


def routes(views: dict[str, Any]) -> list[URLPattern]:
    """For staff only, and each named after its view."""
    return [
        path(route, admin.site.admin_view(view), name=f"puzzles_{view.__name__}")
        for route, view in views.items()
    ]
