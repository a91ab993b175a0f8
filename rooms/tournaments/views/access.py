"""Finding the tournament of a request, and what its POSTs have in common."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.http import require_POST

from rooms.accounts.identity import current_player
from rooms.common import limits
from rooms.common.refusals import Refusal
from rooms.tournaments.models import Tournament


def tournament_named(code: str) -> Tournament:
    return get_object_or_404(Tournament, code=code)


def organised_by_visitor(request: HttpRequest, code: str) -> Tournament:
    tournament = tournament_named(code)
    if not tournament.is_organised_by(current_player(request)):
        raise PermissionDenied
    return tournament


def action(
    *, for_organiser: bool = False, then: str = "tournament"
) -> Callable[[Callable[..., None]], Callable[..., HttpResponse]]:
    """Makes a view of a change. It leads to the page `then`, which explains any refusal."""

    def decorate(change: Callable[..., None]) -> Callable[..., HttpResponse]:
        @require_POST
        @wraps(change)
        def view(request: HttpRequest, code: str, **arguments: Any) -> HttpResponse:
            if for_organiser:
                organised_by_visitor(request, code)
            else:
                tournament_named(code)
                limits.spend(limits.ENTRIES, request, current_player(request))
            try:
                change(request, code, **arguments)
            except Refusal as refusal:
                messages.error(request, str(refusal))
            return redirect(then, code)

        return view

    return decorate
