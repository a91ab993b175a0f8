"""Saving a player's portrait, theme and sound."""

from django import forms
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.views.decorators.http import require_POST

from rooms.accounts.identity import require_player
from rooms.accounts.models import PREFERENCES, Player


@require_POST
def save_preferences(request: HttpRequest) -> HttpResponse:
    """Change the preferences that the request names, and no others."""
    fields = [name for name in PREFERENCES if name in request.POST]
    form = forms.modelform_factory(Player, fields=fields)(request.POST)
    if not form.is_valid():
        return JsonResponse({"errors": form.errors}, status=400)
    Player.objects.filter(pk=require_player(request).pk).update(**form.cleaned_data)
    return HttpResponse(status=204)
