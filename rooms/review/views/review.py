"""A game's review: its page, asking for it, and how far it has got."""

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.translation import gettext
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from games.rules import Position
from rooms.accounts.identity import current_player, require_player
from rooms.archive.services.replays import Replay, board_data, find_replay
from rooms.common import limits
from rooms.common.refusals import Refusal
from rooms.review.models import Review
from rooms.review.services import jobs
from rooms.review.services.explanations import explain
from rooms.services.state import colour


@require_safe
@never_cache
def page(request: HttpRequest, code: str) -> HttpResponse:
    """Starts nothing, so that a link's preview costs no search. The page's script asks."""
    replay = find_replay(code)
    if replay is None:
        return render(request, "review/no_review.html", status=404)
    urls = {
        "start": reverse("start-review", args=[code]),
        "progress": reverse("review-progress", args=[code]),
        "position": reverse("review-position"),
        "opinion": reverse("review-opinion"),
    }
    review = None if _refusal(request, replay) else jobs.find_review(replay)
    start = {
        **board_data(replay),
        "is_played_out": Position.after(replay.record.moves, replay.record.start).is_over,
        "urls": urls,
        "own_sides": [colour(side) for side in replay.sides_of(current_player(request))],
        "review": _state(review, replay),
    }
    # A finished review opens at its turning point.
    is_done = review and review.status == Review.Status.DONE
    ply = review.analysis.get("turning_point") if review and is_done else None
    context = {
        "replay": replay,
        "start": start,
        "picture": replay.picture(ply or 0),
        "names": [replay.blue.name, replay.orange.name],
        "flipped": replay.is_flipped_for(current_player(request)),
    }
    return render(request, "review/review.html", context)


@require_POST
def start(request: HttpRequest, code: str) -> HttpResponse:
    replay = find_replay(code)
    if replay is None:
        return _no_game()
    if refusal := _refusal(request, replay):
        return refusal
    review = jobs.find_review(replay)
    if review is None or review.status == Review.Status.FAILED:
        asker = require_player(request)
        limits.spend(limits.REVIEWS, request, asker)
        review = jobs.ask_for_review(replay, asker)
    elif review.status == Review.Status.WAITING:
        jobs.ask_again(review, require_player(request))
    return JsonResponse(_state(review, replay))


@require_safe
@never_cache
def progress(request: HttpRequest, code: str) -> HttpResponse:
    replay = find_replay(code)
    if replay is None:
        return _no_game()
    return _refusal(request, replay) or JsonResponse(_state(jobs.find_review(replay), replay))


def _refusal(request: HttpRequest, replay: Replay) -> HttpResponse | None:
    try:
        jobs.refuse_if_live(replay, current_player(request))
    except Refusal as refusal:
        return JsonResponse({"error": str(refusal)}, status=400)
    return None


def _no_game() -> HttpResponse:
    sentence = gettext("Only a game that has ended can be reviewed, and there is none here.")
    return JsonResponse({"error": sentence}, status=404)


def _state(review: Review | None, replay: Replay) -> dict[str, object]:
    is_waiting = review and review.status == Review.Status.WAITING
    is_done = review and review.status == Review.Status.DONE
    return {
        "status": review.status if review else "new",
        "percent": review.percent if review else 0,
        "ahead": jobs.reviews_ahead_of(review) if review and is_waiting else 0,
        "positions": [],
        "marks": [],
        "turning_point": None,
        "summary": None,
        **(review.analysis if review else {}),
        **(explain(review.analysis, replay.record) if review and is_done else {}),
    }
