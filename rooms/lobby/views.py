"""The friends page with its buttons, the quick-match page, and the way to the next game."""

from collections.abc import Callable

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import BadRequest
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect, JsonResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from rooms.accounts import friends
from rooms.accounts.adapter import is_own_url
from rooms.accounts.identity import current_player, require_player, signed_in_user
from rooms.accounts.models import User
from rooms.common import limits
from rooms.common.methods import require_safe_or_post
from rooms.common.refusals import Refusal
from rooms.lobby.services import challenges, matching, overview
from rooms.services import commands, listing, seating
from rooms.views.forms import TermsForm

_LONGEST_QUERY = 40


def _signed_in_post(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """Signing in cannot return to an address that only takes a POST."""
    return require_POST(login_required(view, redirect_field_name=None))


@require_safe
@login_required
def friends_page(request: HttpRequest, template: str) -> HttpResponse:
    query = request.GET.get("q", "").replace("\0", "").strip().lstrip("@")[:_LONGEST_QUERY]
    context = overview.friends_page(signed_in_user(request), query, request.GET)
    return render(request, template, context)


@_signed_in_post
def change_relation(
    request: HttpRequest, username: str, change: Callable[[User, User], None]
) -> HttpResponse:
    try:
        change(signed_in_user(request), friends.named(username))
    except Refusal as refusal:
        return _refuse(request, refusal)
    return _redirect_to_next(request)


@_signed_in_post
def challenge(request: HttpRequest, username: str) -> HttpResponse:
    terms = TermsForm(request.POST)
    if not terms.is_valid():
        raise BadRequest(terms.errors.as_text())
    limits.spend(limits.CHALLENGES, request, require_player(request))
    try:
        friend = friends.named(username)
        return redirect(challenges.send(signed_in_user(request), friend, **terms.cleaned_data))
    except Refusal as refusal:
        return _refuse(request, refusal)


@_signed_in_post
def cancel_challenge(request: HttpRequest, code: str) -> HttpResponse:
    """Decline or withdraw. The header's button sends JSON, and its page stays as it is."""
    problem, player = None, require_player(request)
    try:
        commands.run(seating.close_room, code, player.pk)
    except Refusal as refusal:
        problem = None if refusal.code == "no_room" else str(refusal)
    if request.content_type == "application/json":
        return HttpResponse(status=409 if problem else 204)
    if problem:
        messages.error(request, problem)
    return _redirect_to_next(request)


@require_safe_or_post
def quick_match(request: HttpRequest) -> HttpResponse:
    """The page POSTs here before it opens its socket, which could not make a guest."""
    if request.method == "POST":
        player = require_player(request)
        try:
            matching.check_may_seek(player)
        except Refusal as refusal:
            return JsonResponse({"error": str(refusal), "code": refusal.code}, status=403)
        limits.spend(limits.ROOMS, request, player)
        matching.forget_match(player)
        if request.content_type == "application/json":
            return HttpResponse(status=204)
        return redirect("quick-match")
    return render(request, "lobby/quick_match.html", {"time_control": matching.TIME_CONTROL})


@require_safe
@never_cache
def next_game(request: HttpRequest) -> HttpResponse:
    """To the most urgent game in which it is the player's move."""
    player = current_player(request)
    if player and (game := listing.waiting_for(player.pk).select_related("room").first()):
        return redirect(game.room)
    messages.info(request, gettext("No game is waiting for your move."))
    return redirect("home")


def _refuse(request: HttpRequest, refusal: Refusal) -> HttpResponse:
    messages.error(request, str(refusal))
    is_from_list = request.POST.get("next", "").startswith(reverse("friends"))
    if refusal.code == "no_player" and not is_from_list:  # Their profile has gone with them.
        return redirect("friends")
    return _redirect_to_next(request)


def _redirect_to_next(request: HttpRequest) -> HttpResponse:
    target = request.POST.get("next", "")
    return HttpResponseRedirect(target if is_own_url(request, target) else reverse("friends"))
