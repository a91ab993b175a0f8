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
from rooms.models import Room
from rooms.tutorial.services import attempts
from rooms.tutorial.services.lessons import LESSONS, Lesson

_MOST_TRIES = 10


@require_safe
@never_cache
def tutorial(request: HttpRequest) -> HttpResponse:
    """With `?room=CODE` it leads back to that room."""
    context: dict[str, object] = {"lessons": [_lesson_data(lesson) for lesson in LESSONS.values()]}
    player = current_player(request)
    first = next(iter(LESSONS.values())).setup.picture
    context["picture"] = replace(first, blue_portrait=player.portrait) if player else first
    code = request.GET.get("room", "")
    context["room"] = Room.objects.filter(code=code).first() if code.isalnum() else None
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
