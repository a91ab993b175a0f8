"""The tutorial's page, and the answers to the tries made on it."""

from dataclasses import replace

from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.translation import gettext
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.rules import MalformedMove
from rooms.accounts.identity import current_player
from rooms.common.refusals import Refusal
from rooms.services import state
from rooms.services.loading import LoadedRoom, load
from rooms.tutorial.services import attempts
from rooms.tutorial.services.lessons import LESSONS, Lesson

_MOST_TRIES = 10


@require_safe
@never_cache
def tutorial(request: HttpRequest) -> HttpResponse:
    """With `?room=CODE` it leads back to that room, and keeps a player present there."""
    context: dict[str, object] = {"lessons": [_lesson_data(lesson) for lesson in LESSONS.values()]}
    player = current_player(request)
    first = next(iter(LESSONS.values())).setup.picture
    context["picture"] = replace(first, blue_portrait=player.portrait) if player else first
    if loaded := _room_to_return_to(request):
        seats = [seat.number for seat in loaded.seats_of(player.pk)] if player else []
        context["room"] = loaded.room
        if seats:
            start = {"code": loaded.room.code, "seats": seats, "snapshot": state.snapshot(loaded)}
            context["room_start"] = start
    return render(request, "tutorial/tutorial.html", context)


@require_safe
def try_moves(request: HttpRequest, key: str) -> HttpResponse:
    """`?move=` names each of the learner's moves so far, and the new try last."""
    if key not in LESSONS:
        raise Http404
    tries = request.GET.getlist("move")
    if len(tries) > _MOST_TRIES:
        return JsonResponse({"error": gettext("No step takes that many moves.")}, status=400)
    try:
        return JsonResponse(attempts.follow(LESSONS[key], tries).as_json())
    except MalformedMove as error:
        return JsonResponse({"error": gettext(error.reason.sentence)}, status=400)


def _room_to_return_to(request: HttpRequest) -> LoadedRoom | None:
    code = request.GET.get("room", "")
    try:
        return load(code) if code.isalnum() else None
    except Refusal:
        return None


def _lesson_data(lesson: Lesson) -> dict[str, object]:
    return {
        "key": lesson.key,
        "url": reverse("tutorial-try", args=[lesson.key]),
        "title": lesson.title,
        "task": lesson.task,
        "praise": lesson.praise,
        "skill": lesson.skill,
        "setup": lesson.setup.as_json(),
        "start": attempts.follow(lesson).as_json(),
    }
