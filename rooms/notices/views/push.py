"""The requests with which a browser turns its pushes on and off."""

from django import forms
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext, gettext_noop
from django.views.decorators.http import require_POST

from rooms.accounts.identity import browser_key, current_player, require_player
from rooms.common import limits
from rooms.notices.services import push_hosts, push_keys, subscriptions

SUBSCRIPTIONS = limits.Limit(
    "subscriptions", 30, 600, gettext_noop("Notifications have been changed too often.")
)


class SubscriptionForm(forms.Form):
    endpoint = forms.CharField(max_length=2000)
    p256dh = forms.RegexField(r"^[A-Za-z0-9_-]{87}=?\Z")
    auth = forms.RegexField(r"^[A-Za-z0-9_-]{22}(==)?\Z")
    # From the answer to the press that turned pushes on. A page sends it when it registers again.
    consent = forms.CharField(required=False)


@require_POST
def subscribe(request: HttpRequest) -> HttpResponse:
    form = SubscriptionForm(request.POST)
    fields = form.cleaned_data if form.is_valid() else None
    if not fields or not push_keys.are_usable(fields["p256dh"], fields["auth"]):
        return _refuse("bad_subscription", gettext("Notifications could not be turned on."))
    if not push_hosts.is_allowed(fields["endpoint"]):
        sentence = gettext("This site cannot send notifications to this browser.")
        return _refuse("unknown_push_host", sentence)
    key = browser_key(request.COOKIES) or ""
    # Signing out changes the browser's key, so the next person does not inherit the consent.
    consent = salted_hmac("push consent", key, "no secret").hexdigest()[:16]
    if (given := fields.pop("consent")) and (given != consent or not current_player(request)):
        return _refuse("signed_out", gettext("Notifications are off."), status=409)
    player = require_player(request)
    registration = subscriptions.Registration(key, **fields, language=request.LANGUAGE_CODE)
    is_new = False
    if not subscriptions.is_current(player, registration):
        limits.spend(SUBSCRIPTIONS, request, player)
        is_new = subscriptions.register(player, registration)
    answer = {"consent": consent, "key": push_keys.public_key()}
    return JsonResponse(answer, status=201 if is_new else 200)


@require_POST
def unsubscribe(request: HttpRequest) -> HttpResponse:
    subscriptions.signed_out(browser_key(request.COOKIES))
    return HttpResponse(status=204)


def _refuse(code: str, sentence: str, status: int = 400) -> HttpResponse:
    return JsonResponse({"code": code, "message": sentence}, status=status)
