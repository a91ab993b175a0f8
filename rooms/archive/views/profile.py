"""An account's public page."""

from django.core.paginator import Paginator
from django.db.models import Value
from django.db.models.functions import Lower
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_safe

from rooms.accounts import steps
from rooms.accounts.identity import current_player, player_of
from rooms.accounts.models import User
from rooms.archive.services import history
from rooms.models import Mode
from rooms.ratings.services import standings
from rooms.ratings.services.chart import chart_of

PAGE_SIZE = 10


@require_safe
def profile(request: HttpRequest, username: str) -> HttpResponse:
    owner = _account_named(username)
    # An account that the operator made has no Player until it first signs in.
    player = player_of(owner)
    visitor = current_player(request)
    page = Paginator(history.public_entries_of(player), PAGE_SIZE).get_page(request.GET.get("page"))
    context: dict[str, object] = {
        "owner": owner,
        "player": player,
        "is_mine": visitor == player,
        "online": history.tally(player, Mode.ONLINE),
        "against_master": history.tally(player, Mode.COMPUTER),
        "page": page,
        "rows": history.rows(player, page),
        "fragments": [card(request, player) for card in steps.profile_cards],
        "standing": standings.standing_of(player),
        "chart": chart_of(player),
    }
    if visitor != player:
        met = history.tally(player, Mode.ONLINE, visitor) if visitor else history.Tally()
        context["against_visitor"] = met
    return render(request, "archive/profile.html", context)


def _account_named(username: str) -> User:
    if "\0" in username:
        raise Http404
    # The expression of the unique index on usernames, which `iexact` would not use.
    accounts = User.objects.alias(lowered=Lower("username")).filter(is_active=True)
    return get_object_or_404(accounts, lowered=Lower(Value(username)))
