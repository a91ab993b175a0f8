"""Learning from a reviewed game: one page for each of the player's own mistakes."""

from contextlib import suppress

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from games.tactics import ideas_of
from rooms.accounts.identity import current_player, require_player
from rooms.archive.services.replays import find_replay
from rooms.common import limits
from rooms.common.refusals import Refusal
from rooms.practice.services import hints, judging, missed_wins
from rooms.practice.services.judging import Mistake
from rooms.practice.views import exercise
from rooms.practice.views.exercise import Json
from rooms.review.services import jobs
from rooms.review.services.explanations import why_bad
from rooms.services import advice


@require_POST
def begin(request: HttpRequest, code: str) -> HttpResponse:
    """It also has the missed wins among them examined, for the player's own tactics."""
    try:
        mistakes = _mistakes(request, code, 1)
    except Refusal as refusal:
        return _back_to_the_review(request, code, refusal)
    player = require_player(request)
    if missed := missed_wins.unexamined(player, mistakes):
        # The mistakes themselves need no worker. Another press will have these examined.
        with suppress(Refusal):
            limits.spend(limits.MISSED_WINS, request, player, amount=len(missed))
            missed_wins.examine(player, missed)
    return redirect("mistake", code, 1)


@require_safe
@never_cache
def page(request: HttpRequest, code: str, number: int) -> HttpResponse:
    try:
        mistakes = _mistakes(request, code, number)
    except Refusal as refusal:
        return _back_to_the_review(request, code, refusal)
    mistake = mistakes[number - 1]
    context = exercise.page_context(request, mistake.start, mistake.moves, ())
    context["exercise"] |= {
        "urls": {
            name: reverse(f"mistake-{name}", args=[code, number]) for name in ("move", "hint")
        },
        "played": mistake.played,
    }
    context |= {"code": code, "mistake": mistake, "number": number, "count": len(mistakes)}
    return render(request, "practice/mistake.html", context)


@exercise.answers_in_json
def move(request: HttpRequest, fields: Json, code: str, number: int) -> Json:
    mistake = _mistakes(request, code, number)[number - 1]
    position, better = mistake.position, mistake.mark["better"]
    played = exercise.read_move(fields, position)
    advice.refuse_if_live(require_player(request).pk, [played], position)
    answer = judging.for_a_mistake(exercise.asking_master(request), mistake, played)
    if not answer.wins:
        says = gettext("That is the move from your game.") if played == mistake.played else ""
        turn = exercise.turn(position, [played, *answer.line])
        return {"verdict": "wrong", "turn": turn, "says": says}
    praise = gettext("That is as good as Master's %(move)s.") % {"move": better}
    why = why_bad(position, mistake.played, better, mistake.mark.get("refutation", []))
    return {
        "verdict": "solved",
        "turn": exercise.turn(position, [played]),
        "praise": gettext("That is Master's move too.") if played == better else praise,
        "says": gettext("Your %(move)s: %(reason)s") % {"move": mistake.played, "reason": why},
    }


@exercise.answers_in_json
def hint(request: HttpRequest, fields: Json, code: str, number: int) -> Json:
    mistake = _mistakes(request, code, number)[number - 1]
    position, better = mistake.position, mistake.mark["better"]
    advice.refuse_if_live(require_player(request).pk, [], position)
    ideas = ideas_of(position, mistake.mark.get("better_line", [better]))
    return {"hint": hints.hint(exercise.read_level(fields), position, better, ideas)}


def _mistakes(request: HttpRequest, code: str, number: int) -> list[Mistake]:
    """All of the visitor's in that game, if there is one with that number."""
    replay, player = find_replay(code), current_player(request)
    mistakes = missed_wins.mistakes_in(replay, player) if replay else []
    if replay is None or not 1 <= number <= len(mistakes):
        raise Refusal("no_mistake", gettext("The review has no such mistake of yours."))
    jobs.refuse_if_live(replay, player)
    return mistakes


def _back_to_the_review(request: HttpRequest, code: str, refusal: Refusal) -> HttpResponse:
    messages.error(request, str(refusal))
    return redirect("review", code)
