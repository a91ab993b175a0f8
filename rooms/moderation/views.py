"""The page on which a player, a name or a message is reported."""

import re

from django.contrib import messages
from django.core.exceptions import BadRequest
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext

from rooms.accounts.identity import current_player, require_player
from rooms.common import limits
from rooms.common.methods import require_safe_or_post
from rooms.common.refusals import Refusal
from rooms.moderation.forms import ReportForm
from rooms.moderation.services import reports, subjects


@require_safe_or_post
def report(request: HttpRequest) -> HttpResponse:
    try:
        subject = _subject(request)
    except Refusal as refusal:
        return render(request, "moderation/nobody.html", {"sentence": str(refusal)}, status=404)
    place = subject.place
    back = place.room.get_absolute_url() if place else reverse("profile", args=[subject.name])
    form = ReportForm(subject, request.POST if request.method == "POST" else None)
    context = {"subject": subject, "form": form, "back": back}
    if not form.is_valid():
        return render(request, "moderation/report.html", context)
    try:
        reporter = require_player(request)
        limits.spend(limits.REPORTS, request, reporter)
    except Refusal as refusal:  # The usual page for a limit would lose the note.
        form.add_error(None, str(refusal))
        response = render(request, "moderation/report.html", context, status=429)
        response["Retry-After"] = refusal.retry_after
        return response
    reports.file(reporter, subject, form.chosen_topic, form.cleaned_data["note"])
    messages.success(request, gettext("Thank you. Staff will look at your report."))
    return redirect(back)


def _subject(request: HttpRequest) -> subjects.Subject:
    visitor, number = current_player(request), request.GET.get("message")
    if "room" not in request.GET:
        return subjects.on_profile(visitor, request.GET.get("player", ""))
    if number is not None and not re.fullmatch("[0-9]{1,9}", number):
        raise BadRequest("A message is named by its number.")
    return subjects.in_room(visitor, request.GET["room"], None if number is None else int(number))
