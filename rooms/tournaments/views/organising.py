"""Making a tournament, and the organiser's pages and changes."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from rooms.accounts.identity import require_player
from rooms.common import limits
from rooms.common.methods import require_safe_or_post
from rooms.common.refusals import Refusal
from rooms.services.refusals import refused
from rooms.tournaments.forms import ResultForm, TournamentForm
from rooms.tournaments.models import Tournament
from rooms.tournaments.services import organising, table
from rooms.tournaments.views.access import action, organised_by_visitor


@require_safe_or_post
@login_required
def new(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        return render(request, "tournaments/new.html", {"form": TournamentForm()})
    form, player = TournamentForm(request.POST), require_player(request)
    if form.is_valid() and player.is_suspended:
        form.add_error(None, str(refused("suspended")))
    if not form.is_valid():
        return render(request, "tournaments/new.html", {"form": form}, status=400)
    limits.spend(limits.TOURNAMENTS, request, player)
    return redirect(Tournament.objects.create(organiser=player, **form.cleaned_data))


@require_safe
@never_cache
def manage(request: HttpRequest, code: str) -> HttpResponse:
    loaded = table.load(organised_by_visitor(request, code))
    named = [(loaded.names[person.pk], person) for person in loaded.everyone]
    people = sorted(named, key=lambda each: each[0].casefold())
    context = {"tournament": loaded.tournament, "people": people}
    return render(request, "tournaments/manage.html", context)


@require_safe_or_post
@never_cache
def result(request: HttpRequest, code: str, number: int, board: int) -> HttpResponse:
    tournament = organised_by_visitor(request, code)
    games = tournament.pairings.exclude(game=None)
    pairing = get_object_or_404(games, round=number, board=board)
    if request.method != "POST":
        names = table.load(tournament).names
        blue, orange = names[pairing.blue_id], names[pairing.orange_id or 0]
        context = {"tournament": tournament, "pairing": pairing, "blue": blue, "orange": orange}
        return render(request, "tournaments/result.html", context)
    form = ResultForm(request.POST)
    if not form.is_valid():
        messages.error(request, gettext("Choose a result."))
        return redirect(request.path)
    try:
        organising.set_result(code, pairing.pk, **form.cleaned_data)
    except Refusal as refusal:
        messages.error(request, str(refusal))
        return redirect(request.path)
    earlier = f"&round={number}" if number < tournament.round else ""
    return redirect(f"{tournament.get_absolute_url()}?tab=rounds{earlier}")


@action(for_organiser=True)
def start(request: HttpRequest, code: str) -> None:
    organising.start(code)


@action(for_organiser=True)
def start_round(request: HttpRequest, code: str, number: int) -> None:
    organising.start_round(code, number)


@action(for_organiser=True)
def end(request: HttpRequest, code: str) -> None:
    organising.end(code, at_once="after_round" not in request.POST)


@action(for_organiser=True, then="manage-tournament")
def remove(request: HttpRequest, code: str, entrant: int) -> None:
    organising.remove(code, entrant)


@action(for_organiser=True, then="manage-tournament")
def let_back_in(request: HttpRequest, code: str, entrant: int) -> None:
    organising.let_back_in(code, entrant)
