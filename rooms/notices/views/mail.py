"""Mail reminders: the account's page for them, and the two links that a mail carries."""

from allauth.core import ratelimit
from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_POST, require_safe

from rooms.accounts.identity import signed_in_user
from rooms.common import links
from rooms.common.mail import is_usable_address
from rooms.common.methods import require_safe_or_post
from rooms.notices.services import mailboxes, reminders
from rooms.notices.services.mailboxes import Status


@require_safe
@login_required
def page(request: HttpRequest) -> HttpResponse:
    user = signed_in_user(request)
    mailbox = mailboxes.mailbox_of(user)
    context = {
        "status": mailboxes.status_of(user),
        "hours": int(reminders.REMIND_AFTER.total_seconds() // 3600),
        "is_confirmed": mailbox and mailbox.confirmed_at,
        "is_delayed": mailbox and mailbox.owed.filter(tries__gt=1).exists(),
        "other_language": mailbox and mailbox.language != request.LANGUAGE_CODE,
    }
    return render(request, "notices/mail.html", context)


@require_POST
@login_required
def turn_on(request: HttpRequest) -> HttpResponse:
    """It also sends the link again, and changes the mail's language to that of the page."""
    user = signed_in_user(request)
    if not (settings.SENDS_MAIL and user.email):
        return redirect("mail")
    if not is_usable_address(user.email):
        messages.error(request, gettext("Mail cannot be sent to that address. Give another."))
    elif mailboxes.needs_link(mailboxes.mailbox_of(user)) and not ratelimit.consume(
        request, action="confirm_address", key=user.email.lower()
    ):
        messages.error(request, gettext("Too many links have been sent. Try again in an hour."))
    else:
        is_repeat = mailboxes.status_of(user) is Status.UNCONFIRMED
        mailboxes.turn_on(user, request.LANGUAGE_CODE, links.site_url(request, ""))
        if is_repeat:
            messages.success(request, gettext("The link is on its way."))
    return redirect("mail")


@require_POST
@login_required
def turn_off(request: HttpRequest) -> HttpResponse:
    mailboxes.turn_off(signed_in_user(request))
    return redirect("mail")


@require_safe_or_post
def confirm(request: HttpRequest, key: str) -> HttpResponse:
    """Mail programs open links by themselves, so it takes a press. It signs nobody in."""
    mailbox = mailboxes.find_to_confirm(key)
    if mailbox and request.method == "POST":
        mailboxes.confirm(mailbox)
        return redirect(request.path)
    status = 200 if mailbox else 404
    return render(request, "notices/confirm.html", {"mailbox": mailbox}, status=status)


@csrf_exempt  # A mail program posts here with no cookies, and may not be redirected: RFC 8058.
@require_safe_or_post
def unsubscribe(request: HttpRequest, key: str) -> HttpResponse:
    mailbox = mailboxes.find_to_unsubscribe(key)
    if mailbox and request.method == "POST":
        mailboxes.turn_off(mailbox.user)
        mailbox.is_wanted = False
    status = 200 if mailbox else 404
    return render(request, "notices/unsubscribe.html", {"mailbox": mailbox}, status=status)
