"""The play screen, and the one address through which an attempt is read and changed."""

import json
from contextlib import suppress
from datetime import date
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from puzzles import days
from puzzles.models import Attempt, Daily, Level, Puzzle, Version
from puzzles.services import attempts, progress, serializers
from puzzles.services.play_context import PlayContext
from rooms.accounts import merging
from rooms.accounts.identity import current_player, require_player
from rooms.common import limits
from rooms.common.links import shareable_url


@require_safe
@never_cache
def play(request: HttpRequest, slug: str) -> HttpResponse:
    puzzle = get_object_or_404(Puzzle, slug=slug, live__isnull=False)
    if puzzle.daily_only:
        today = days.today(days.zone_of(request))
        if last := Daily.objects.filter(version__puzzle=puzzle, date__lte=today).first():
            return redirect("puzzles:day", last.date)
        raise Http404
    version = attempts.version_to_play(current_player(request), puzzle)
    return play_screen(request, version, Attempt.LIST)


def play_screen(
    request: HttpRequest, version: Version, scope: str, day: date | None = None
) -> HttpResponse:
    context = _context(request, version, scope)
    puzzle, actions = version.puzzle, (version.solution or {}).get("actions", [])
    is_lesson = puzzle.level == Level.LESSON
    page = {
        "puzzle": puzzle,
        "version": version,
        "day": day,
        "zone": context.zone,
        "is_test": scope == Attempt.TEST,
        "is_archive": scope == Attempt.ARCHIVE,
        "is_lesson": is_lesson,
        "next": progress.next_puzzle(progress.listing(context.player), after=puzzle),
        "data": {
            "url": reverse("puzzles:attempt", args=[version.pk, scope]),
            "teams": version.teams,
            "teachesHigh": is_lesson and any(action.startswith("high ") for action in actions),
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
        context = PlayContext(player, version, scope, days.zone_of(request))
        reply = attempts.run_command(context, command)
        if player.user_id is None:
            merging.merge_late_changes(player)
    return JsonResponse({**reply, "state": _state(request, _context(request, version, scope))})


def _context(request: HttpRequest, version: Version, scope: str) -> PlayContext:
    return PlayContext(current_player(request), version, scope, days.zone_of(request))


def _state(request: HttpRequest, context: PlayContext) -> dict[str, Any]:
    return serializers.state(context, shareable_url(request, reverse("puzzles:daily")))


def _may_play(request: HttpRequest, version: Version, scope: str) -> bool:
    if scope == Attempt.TEST:
        rights = ("puzzles.view_puzzle", "puzzles.change_puzzle")
        return request.user.is_staff and any(map(request.user.has_perm, rights))
    return attempts.is_open_to_players(_context(request, version, scope))


def _command(request: HttpRequest) -> dict[str, Any] | None:
    with suppress(ValueError, RecursionError):
        match json.loads(request.body):
            case {"command": str(name), "revision": int()} as command if name in attempts.COMMANDS:
                return dict(command)
    return None
