"""A player's own account: its page, preferences, email address, data and deletion."""

from allauth.core import ratelimit
from django import forms
from django.contrib import auth, messages
from django.contrib.auth.decorators import login_required
from django.db import transaction
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.http.response import HttpResponseBase
from django.shortcuts import redirect, render
from django.utils.translation import gettext
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_POST, require_safe

from rooms.accounts import steps
from rooms.accounts.adapter import is_own_url
from rooms.accounts.allauth_views import too_many_requests
from rooms.accounts.download import data_file
from rooms.accounts.forms import ConfirmPasswordForm, EmailForm
from rooms.accounts.identity import require_player, signed_in_user
from rooms.accounts.models import PREFERENCES, Player, Portrait
from rooms.common import limits
from rooms.common.methods import require_safe_or_post


@require_safe
@login_required
def account(request: HttpRequest) -> HttpResponse:
    return render(request, "accounts/account.html", {"portraits": Portrait.choices})


@require_POST
def save_preferences(request: HttpRequest) -> HttpResponse:
    """Change the preferences that the request names, and no others. Guests have them too."""
    fields = [name for name in PREFERENCES if name in request.POST]
    form = forms.modelform_factory(Player, fields=fields)(request.POST)
    if not form.is_valid():
        return JsonResponse({"errors": form.errors}, status=400)
    Player.objects.filter(pk=require_player(request).pk).update(**form.cleaned_data)
    return HttpResponse(status=204)


@require_safe_or_post
@login_required
@sensitive_post_parameters()
def change_email(request: HttpRequest) -> HttpResponse:
    if _is_rate_limited(request):
        return too_many_requests(request)
    user = signed_in_user(request)
    form = EmailForm(user, request.POST if request.method == "POST" else None)
    if not form.is_valid():
        return render(request, "accounts/email.html", {"form": form})
    user.email = form.cleaned_data["email"].lower()
    with transaction.atomic():
        user.save(update_fields=["email"])
        steps.email_changed.run(user)
    messages.success(request, gettext("Saved."))
    target = request.GET.get("next", "")
    return redirect(target if is_own_url(request, target) else "account")


@require_safe
@login_required
@never_cache
def download_data(request: HttpRequest) -> HttpResponseBase:
    player = require_player(request)
    limits.spend(limits.DOWNLOADS, request, player)
    return data_file(player)


@require_safe_or_post
@login_required
@sensitive_post_parameters()
def delete_account(request: HttpRequest) -> HttpResponse:
    if _is_rate_limited(request):
        return too_many_requests(request)
    user = signed_in_user(request)
    form = ConfirmPasswordForm(user, request.POST if request.method == "POST" else None)
    if not form.is_valid():
        return render(request, "accounts/delete.html", {"form": form})
    user.delete()
    auth.logout(request)
    messages.success(request, gettext("Your account has been deleted."))
    return redirect("home")


def _is_rate_limited(request: HttpRequest) -> bool:
    return request.method == "POST" and not ratelimit.consume(request, action="reauthenticate")
