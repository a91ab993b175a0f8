"""A player's own changes."""

from django.contrib import messages
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from rooms.accounts.identity import current_player, require_player
from rooms.chat.services import nickname_rules
from rooms.common import limits
from rooms.common.methods import require_safe_or_post
from rooms.common.refusals import Refusal
from rooms.tournaments.page import Tab
from rooms.tournaments.services import entries
from rooms.tournaments.views.access import action, tournament_named
from rooms.tournaments.views.pages import context_of


@require_safe_or_post
def join(request: HttpRequest, code: str) -> HttpResponse:
    """A refused nickname is shown at this address, which a reload or a sign-in may then GET."""
    tournament = tournament_named(code)
    if request.method != "POST":
        return redirect(tournament)
    limits.spend(limits.ENTRIES, request, current_player(request))
    typed = "" if request.user.is_authenticated else request.POST.get("nickname", "")
    try:
        nickname = nickname_rules.clean(typed)
        entries.join(code, require_player(request), nickname)
    except ValidationError as error:
        return _ask_again(request, code, typed, error.messages[0])
    except Refusal as refusal:
        if refusal.retry_after:
            raise
        if refusal.code in {"nickname_needed", "name_taken", "muted"}:
            return _ask_again(request, code, typed, str(refusal))
        messages.error(request, str(refusal))
    return redirect(tournament)


def _ask_again(request: HttpRequest, code: str, typed: str, fault: str) -> HttpResponse:
    context = context_of(request, code, Tab.STANDINGS) | {"typed": typed, "fault": fault}
    return render(request, "tournaments/tournament.html", context, status=400)


@action()
def sit_out(request: HttpRequest, code: str) -> None:
    if player := current_player(request):
        entries.sit_out(code, player)


@action()
def withdraw(request: HttpRequest, code: str) -> None:
    if player := current_player(request):
        entries.withdraw(code, player)
