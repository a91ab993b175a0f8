"""Saving a guest's nickname."""

from django.contrib import messages
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect, JsonResponse
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext, gettext_noop
from django.views.decorators.http import require_POST

from rooms.accounts.identity import current_player, require_player
from rooms.chat.services import nickname_rules, nicknames
from rooms.common import limits
from rooms.common.refusals import Refusal

NICKNAMES = limits.Limit("nicknames", 30, 1200, gettext_noop("Too many nicknames have been tried."))


@require_POST
def save_nickname(request: HttpRequest) -> HttpResponse:
    """Answers in JSON, unless a form that no script has taken over names its page in `next`."""
    try:
        limits.spend(NICKNAMES, request, current_player(request))
        nickname = nickname_rules.clean(request.POST.get("nickname", ""))
        nicknames.rename(require_player(request), nickname)
    except ValidationError as error:
        return _answer(request, 400, error.messages[0], code=error.code)
    except Refusal as refusal:
        if not refusal.retry_after:
            return _answer(request, 403, str(refusal), code=refusal.code)
        response = _answer(request, 429, str(refusal), limit=refusal.code)
        response["Retry-After"] = refusal.retry_after
        return response
    return _answer(request, 200, gettext("Saved."), nickname=nickname)


def _answer(request: HttpRequest, status: int, sentence: str, **fields: object) -> HttpResponse:
    is_saved = status == 200
    if (page := request.POST.get("next")) is None:
        return JsonResponse({"message" if is_saved else "error": sentence, **fields}, status=status)
    (messages.success if is_saved else messages.error)(request, sentence)
    is_ours = page.isprintable() and url_has_allowed_host_and_scheme(page, allowed_hosts=None)
    return HttpResponseRedirect(page if is_ours else "/")
