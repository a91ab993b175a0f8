"""Pasting or uploading records, and deleting one again."""

from http import HTTPStatus

from django.contrib import messages
from django.core.exceptions import RequestDataTooBig
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt, csrf_protect
from django.views.decorators.http import require_POST, require_safe

from rooms.accounts.identity import current_player, require_player
from rooms.archive.forms import spend_on_reading, submitted_text
from rooms.archive.models import ImportedGame
from rooms.archive.services import batches, importing, reading
from rooms.archive.services.preview import preview_of
from rooms.common import limits
from rooms.common.methods import require_safe_or_post
from rooms.common.refusals import Refusal
from rooms.services.pictures import Picture

# Room for a file at the limit, beside as much text as Django takes.
_MAX_BODY = 5 * 1024 * 1024


@csrf_exempt
@require_safe_or_post
def import_game(request: HttpRequest) -> HttpResponse:
    """The size comes first: the CSRF check reads the body, and fails obscurely on a huge one."""
    if request.method != "POST":
        return _form(request)
    length = request.META.get("CONTENT_LENGTH") or ""
    try:
        if not length.isdecimal() or float(length) <= _MAX_BODY:
            return _accept(request)
    except RequestDataTooBig:
        pass
    return _form(request, reading.TOO_LARGE, status=HTTPStatus.REQUEST_ENTITY_TOO_LARGE)


@require_POST
def preview(request: HttpRequest) -> HttpResponse:
    """A part of the form's page. Nothing is saved."""
    context: dict[str, object] = {"empty_board": Picture()}
    try:
        text, convention = submitted_text(request)
        context["preview"] = preview_of(reading.head_of(text), convention)
    except Refusal as refusal:
        context["problem"] = refusal
    return render(request, "archive/_preview.html", context)


@require_safe
@never_cache
def progress(request: HttpRequest, upload: str) -> HttpResponse:
    found = batches.progress_of(current_player(request), upload)
    if found is None:
        return redirect("imported-games")
    return render(request, "archive/import_progress.html", {"progress": found})


@require_POST
def delete_import(request: HttpRequest, code: str) -> HttpResponse:
    get_object_or_404(ImportedGame, code=code, owner=current_player(request)).delete()
    messages.success(request, gettext("The imported game is deleted."))
    return redirect("imported-games")


@csrf_protect
def _accept(request: HttpRequest) -> HttpResponse:
    try:
        limits.spend(limits.IMPORTS, request, current_player(request))
        return _save(request)
    except Refusal as refusal:  # On the form, so that what was pasted is not lost.
        status = HTTPStatus.TOO_MANY_REQUESTS if refusal.retry_after else HTTPStatus.BAD_REQUEST
        response = _form(request, refusal, request.POST.get("text", ""), status)
        if refusal.retry_after:
            response["Retry-After"] = refusal.retry_after
        return response


def _save(request: HttpRequest) -> HttpResponse:
    text, convention = submitted_text(request)
    head = reading.head_of(text)
    if not head.is_whole or len(head.games) > 1:
        games = len(head.games) if head.is_whole else reading.MAX_GAMES
        spend_on_reading(request, max(games, len(text) // 1024))
        return redirect(
            "import-progress", batches.begin(require_player(request), text, head, convention)
        )
    record = reading.read_game(text, convention)
    if notice := reading.convention_notice(record.convention):
        messages.info(request, notice)
    return redirect(importing.store(require_player(request), record))


def _form(
    request: HttpRequest, error: object = "", text: str = "", status: int = HTTPStatus.OK
) -> HttpResponse:
    context = {
        "error": str(error),
        "text": text,
        "empty_board": Picture(),
        "max_bytes": reading.MAX_BYTES,
        "too_large": reading.TOO_LARGE,
    }
    return render(request, "archive/import.html", context, status=status)
