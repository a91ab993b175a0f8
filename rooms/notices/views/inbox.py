"""The inbox page, for guests and accounts."""

from django import forms
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.views.decorators.http import require_POST, require_safe

from rooms.accounts.identity import current_player
from rooms.notices.models import Kind, Notice
from rooms.notices.services import inbox, wording

PAGE_SIZE = 30
_ICONS: dict[str, str] = {
    Kind.YOUR_MOVE: "play",
    Kind.JOINED: "people",
    Kind.CHALLENGE: "bolt",
    Kind.CHALLENGE_ACCEPTED: "check",
    Kind.CHALLENGE_DECLINED: "close",
    Kind.REMATCH_OFFER: "rotate",
    Kind.DRAW_OFFER: "draw",
    Kind.TIME_LOW: "clock",
    Kind.GAME_ENDED: "flag",
    Kind.MESSAGE: "chat",
    Kind.MODERATION: "eye",
    Kind.PAIRED: "trophy",
}


@require_safe
def page(request: HttpRequest) -> HttpResponse:
    return render(request, "notices/inbox.html", _list(request))


@require_safe
def rows(request: HttpRequest) -> HttpResponse:
    """The list alone, with which an open page keeps up to date."""
    return render(request, "notices/_list.html", _list(request))


@require_POST
def mark_read(request: HttpRequest) -> HttpResponse:
    """The page names what it has shown, so that a notice which arrives meanwhile stays unread."""
    field = forms.IntegerField(min_value=1, max_value=2**63 - 1)
    try:
        ids = [field.clean(value) for value in request.POST.getlist("notice")]
    except forms.ValidationError as error:
        return JsonResponse({"errors": {"notice": error.messages}}, status=400)
    if player := current_player(request):
        inbox.mark_read(player.pk, ids)
    return HttpResponse(status=204)


def _list(request: HttpRequest) -> dict[str, object]:
    player = current_player(request)
    notices = inbox.notices_of(player.pk) if player else Notice.objects.none().order_by("pk")
    shown = Paginator(notices, PAGE_SIZE).get_page(request.GET.get("page"))
    listed = list(shown)
    icons = [_ICONS[notice.kind] for notice in listed]
    lines = list(zip(listed, wording.describe_all(listed), icons, strict=True))
    return {"page": shown, "lines": lines, "days": inbox.LIFE.days}
