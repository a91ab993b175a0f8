"""What a tactic and a mistake share: the page's data, and its requests' fields and answers."""

from collections.abc import Callable, Sequence
from functools import wraps
from typing import Any

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.utils.translation import gettext
from django.views.decorators.http import require_POST

from games.analysis import BestLine
from games.rules import MoveError, Position, Side, parse_move
from rooms.accounts.identity import current_player
from rooms.accounts.models import Portrait
from rooms.common.json_body import json_fields
from rooms.common.refusals import Refusal
from rooms.practice.services import hints
from rooms.practice.services.judging import Ask, Pending
from rooms.review.services import jobs
from rooms.review.services.lines import facts_of
from rooms.services import pictures, state

Json = dict[str, Any]


def answers_in_json(view: Callable[..., Json]) -> Callable[..., HttpResponse]:
    """The view gets the body's fields after the request."""

    @require_POST
    @wraps(view)
    def wrapper(request: HttpRequest, **arguments: object) -> HttpResponse:
        try:
            return JsonResponse(view(request, json_fields(request), **arguments))
        except Pending:
            return JsonResponse({"verdict": "pending"})
        except Refusal as refusal:
            if refusal.retry_after:
                raise
            return JsonResponse({"error": str(refusal), "code": refusal.code}, status=400)

    return wrapper


def asking_master(request: HttpRequest) -> Ask:
    def ask(moves: Sequence[str], start: Position | None, nodes: int) -> list[BestLine] | None:
        lines: list[BestLine] | None = jobs.opinion_of(request, moves, start, 1, nodes)
        return lines

    return ask


def read_move(fields: Json, position: Position) -> str:
    move = str(fields.get("move", ""))
    try:
        position.play(move)
    except MoveError as error:
        raise Refusal("illegal_move", gettext(error.reason.sentence)) from None
    return parse_move(move)


def read_level(fields: Json) -> int:
    if (level := fields.get("level")) not in hints.LEVELS:
        raise Refusal("bad_level", gettext("That did not work. Reload the page."))
    return int(level)


def page_context(
    request: HttpRequest, start: Position | None, moves: Sequence[str], line: Sequence[str]
) -> Json:
    """The exercise is the position after `moves`, and the player has got as far as `line` in it."""
    position, player = Position.after(moves, start), current_player(request)
    side, portrait = position.turn, Portrait(player.portrait if player else Portrait.RONALDO)
    blues = portrait if side is Side.BLUE else portrait.other
    names = [gettext("You"), gettext("Master")][:: 1 if side is Side.BLUE else -1]
    flipped = bool(side is Side.ORANGE and player and player.my_side_at_bottom)
    return {
        "picture": pictures.after([*moves, *line], blues, start),
        "names": names,
        "flipped": flipped,
        "is_orange": side is Side.ORANGE,
        "exercise": {
            "start": state.describe_start(start),
            "moves": moves,
            "side": state.colour(side),
            "names": dict(zip(pictures.SIDES, names, strict=True)),
            "portraits": dict(zip(pictures.SIDES, (blues, blues.other), strict=True)),
            "flipped": flipped,
            "turn": turn(position, line),
        },
    }


def turn(position: Position, line: Sequence[str]) -> Json:
    """All that the board needs after a `line` of moves from the exercise's position."""
    return {"line": list(line), **facts_of(Position.after(line, position))}
