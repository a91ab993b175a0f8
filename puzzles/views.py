"""The list, the play screen, and the one address through which an attempt is read and changed."""

import json
from contextlib import suppress
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse
from django.utils.translation import gettext
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from puzzles.models import Attempt, Level, Puzzle, Version
from puzzles.services import attempts, daily, list_page, progress, serializers
from puzzles.services.play_context import PlayContext
from rooms.accounts import merging
from rooms.accounts.identity import current_player, require_player
from rooms.common import limits
from rooms.common.links import shareable_url


@require_safe
@never_cache
def puzzle_list(request: HttpRequest) -> HttpResponse:
    player = current_player(request)
    context = {
        **list_page.context(player, request.GET.get("level"), request.GET.get("page")),
        "daily": daily.todays_puzzle(),
        "next_daily_at": daily.next_at(),
        "week": progress.week(player),
        "streak": progress.streak(player),
    }
    return render(request, "puzzles/list.html", context)


@require_safe
@never_cache
def play(request: HttpRequest, slug: str) -> HttpResponse:
    puzzle = get_object_or_404(Puzzle, slug=slug, live__isnull=False)
    version = attempts.version_to_play(current_player(request), puzzle)
    return play_screen(request, version, Attempt.LIST)


@require_safe
@never_cache
def play_daily(request: HttpRequest) -> HttpResponse:
    todays = daily.todays_puzzle()
    if todays is None:
        raise Http404
    return play_screen(request, todays.version, todays.date.isoformat())


def play_screen(request: HttpRequest, version: Version, scope: str) -> HttpResponse:
    context = PlayContext(current_player(request), version, scope)
    puzzle = version.puzzle
    page = {
        "puzzle": puzzle,
        "version": version,
        "day": context.day,
        "is_test": scope == Attempt.TEST,
        "is_lesson": puzzle.level == Level.LESSON,
        "next": progress.next_puzzle(progress.listing(context.player), after=puzzle),
        "data": {
            "url": reverse("puzzles:attempt", args=[version.pk, scope]),
            "teams": version.teams,
            "state": _state(request, context),
        },
    }
    return render(request, "puzzles/play.html", page)


@require_http_methods(["GET", "POST"])
@never_cache
def attempt(request: HttpRequest, version_id: int, scope: str) -> HttpResponse:
    version = get_object_or_404(Version.objects.select_related("puzzle"), pk=version_id)
    if not _may_play(request, version, scope):
        raise Http404
    reply: dict[str, Any] = {}
    if request.method == "POST":
        command = _command(request)
        if command is None:
            return JsonResponse({"error": gettext("That is not a command.")}, status=400)
        player = require_player(request)
        if command["command"] == "hint":
            limits.spend(limits.HINTS, request, player)
        reply = attempts.run_command(PlayContext(player, version, scope), command)
        if player.user_id is None:
            merging.merge_late_changes(player)
    context = PlayContext(current_player(request), version, scope)
    return JsonResponse({**reply, "state": _state(request, context)})


def _state(request: HttpRequest, context: PlayContext) -> dict[str, Any]:
    return serializers.state(context, shareable_url(request, reverse("puzzles:daily")))


def _may_play(request: HttpRequest, version: Version, scope: str) -> bool:
    if scope == Attempt.TEST:
        rights = ("puzzles.view_puzzle", "puzzles.change_puzzle")
        return request.user.is_staff and any(map(request.user.has_perm, rights))
    return attempts.is_open_to_players(version, scope)


def _command(request: HttpRequest) -> dict[str, Any] | None:
    with suppress(ValueError, RecursionError):
        match json.loads(request.body):
            case {"command": str(name), "revision": int()} as command if name in attempts.COMMANDS:
                return dict(command)
    return None
