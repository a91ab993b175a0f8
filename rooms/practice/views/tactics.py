"""A tactic's page, and the answers to its moves and hints. The page holds none of them."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.rules import Position
from games.tactics import ideas_of
from rooms.accounts.identity import current_player, require_player
from rooms.accounts.models import Player
from rooms.common import limits, links
from rooms.common.refusals import Refusal
from rooms.practice.models import Tactic
from rooms.practice.services import attempts, hints, judging, library
from rooms.practice.views import exercise
from rooms.practice.views.exercise import Json
from rooms.services import advice


@require_safe
@never_cache
def next_tactic(request: HttpRequest) -> HttpResponse:
    """`?after=CODE` names one that is not to come again at once."""
    code = request.GET.get("after", "")
    after = Tactic.objects.defer("data").filter(code=code).first() if code.isalnum() else None
    if following := library.next_code(current_player(request), after):
        return redirect("tactic", following)
    messages.info(request, gettext("There is no other tactic to solve."))
    return redirect("practice")


@require_safe
@never_cache
def page(request: HttpRequest, code: str) -> HttpResponse:
    tactic, player = Tactic.objects.filter(code=code).first(), current_player(request)
    if tactic is None or tactic.is_withdrawn:
        status = 410 if tactic else 404
        return render(request, "practice/no_tactic.html", {"tactic": tactic}, status=status)
    content, attempt = tactic.content, attempts.find(player, tactic)
    context = exercise.page_context(
        request, content.start, content.moves, attempts.line_to_resume(attempt)
    )
    context["exercise"] |= {
        "urls": {name: reverse(f"tactic-{name}", args=[code]) for name in ("move", "hint")},
        "rating": _rating(player, tactic),
    }
    return render(
        request,
        "practice/tactic.html",
        {
            **context,
            "tactic": tactic,
            "is_own": player is not None and tactic.owner_id == player.pk,
            "is_repeat": attempt.score is not None,
            "link": links.shareable_url(request, tactic.get_absolute_url()),
        },
    )


@exercise.answers_in_json
def move(request: HttpRequest, fields: Json, code: str) -> Json:
    player, tactic, line = _read(request, fields, code)
    content = tactic.content
    played = exercise.read_move(fields, Position.after(line, content.position))
    advice.refuse_if_live(player.pk, [*line, played], content.position)
    answer = judging.in_a_tactic(exercise.asking_master(request), content, line, played)
    if answer is None:
        return {"verdict": "unclear"}
    attempts.record_move(player, tactic, line, played, answer)
    verdict = "wrong" if not answer.wins else "right" if answer.line else "solved"
    reply: Json = {
        "verdict": verdict,
        "turn": exercise.turn(content.position, [*line, played, *answer.line]),
        "rating": _rating(player, tactic),
    }
    return reply | {"says": _summary(tactic, player)} if verdict == "solved" else reply


@exercise.answers_in_json
def hint(request: HttpRequest, fields: Json, code: str) -> Json:
    player, tactic, line = _read(request, fields, code)
    content, level = tactic.content, exercise.read_level(fields)
    advice.refuse_if_live(player.pk, line, content.position)
    position = Position.after(line, content.position)
    winning = judging.winning_line(exercise.asking_master(request), content, line)
    ideas = ideas_of(position, winning) if line else content.themes
    attempts.record_hint(player, tactic, is_only_the_idea=level == hints.IDEA)
    return {
        "hint": hints.hint(level, position, winning[0], ideas),
        "rating": _rating(player, tactic),
    }


def _read(request: HttpRequest, fields: Json, code: str) -> tuple[Player, Tactic, list[str]]:
    tactic = Tactic.objects.filter(code=code, is_withdrawn=False).first()
    if tactic is None:
        raise Refusal("no_tactic", gettext("This tactic is no longer here. Go on to the next one."))
    line = str(fields.get("line", "")).split()
    if not attempts.has_reached(attempts.find(current_player(request), tactic), line):
        raise Refusal("stale", gettext("This tactic has moved on elsewhere. Reload the page."))
    player = require_player(request)
    limits.spend(limits.TACTICS, request, player)
    return player, tactic, line


def _rating(player: Player | None, tactic: Tactic) -> int | None:
    return None if tactic.owner_id else round(library.progress_of(player).rating)


def _summary(tactic: Tactic, player: Player) -> str:
    parts = [str(hints.NAMES[idea]) for idea in tactic.content.themes]
    tactic.refresh_from_db(fields=["due_at", "rating"])
    if tactic.owner_id is None:
        parts.append(gettext("Rated %(rating)s") % {"rating": round(tactic.rating)})
    elif tactic.owner_id == player.pk and tactic.due_at:
        parts.append(gettext("It will come back in a few days."))
    return " · ".join(parts)
