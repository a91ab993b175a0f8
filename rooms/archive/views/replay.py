"""A game's lasting link: its replay, and its record as a file."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.templatetags.static import static
from django.utils.http import content_disposition_header
from django.views.decorators.http import require_safe

from games.records import write_record
from games.rules import Position
from rooms.accounts.identity import current_player
from rooms.archive.services.replays import board_data, find_replay
from rooms.common import links
from rooms.models import Game


@require_safe
def replay(request: HttpRequest, code: str) -> HttpResponse:
    found = find_replay(code)
    if found is None:
        return render(request, "archive/no_replay.html", status=404)
    player = current_player(request)
    visitor_id = player.pk if player else 0
    start = found.record.start or (Position() if found.record.tags.get("FEN") else None)
    context: dict[str, object] = {
        "replay": found,
        "record": write_record(found.record),
        "link": links.shareable_url(request, request.path),
        "preview_image": links.shareable_url(request, static("img/preview.png")),
        "start": board_data(found),
        "picture": found.picture(),
        "can_play_start": start is not None and not start.is_over,
        "names": [found.blue.name, found.orange.name],
        "flipped": found.is_flipped_for(player),
    }
    if isinstance(found.source, Game):
        is_seated = visitor_id in {found.blue.player_id, found.orange.player_id}
        context |= {"game": found.source, "is_seated": is_seated}
    else:
        context["is_owner"] = found.source.owner_id == visitor_id
    return render(request, "archive/replay.html", context)


@require_safe
def download(request: HttpRequest, code: str) -> HttpResponse:
    found = find_replay(code)
    if found is None:
        raise Http404
    disposition = content_disposition_header(True, f"wallpass-{found.code}.txt")
    return HttpResponse(
        write_record(found.record),
        content_type="text/plain; charset=utf-8",
        headers={"Content-Disposition": disposition},
    )
