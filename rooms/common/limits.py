"""How often a player, and a network address, may do what costs the server.

The counts are in the cache, which web processes share through Redis. See docs/running/limits.md.
"""

import ipaddress
import math
import time
from dataclasses import dataclass

from django.conf import settings
from django.core.cache import cache
from django.db.models import Model
from django.http import HttpRequest
from django.utils.translation import gettext, gettext_noop, ngettext

from rooms.common.refusals import Refusal

WINDOW_SECONDS = 600


@dataclass(frozen=True)
class Limit:
    """So many in a window. An address gets enough for a class of 40 behind one router."""

    name: str
    per_player: int
    per_address: int
    sentence: str


GUESTS = Limit("guests", 0, 400, gettext_noop("Too many new players have come from your network."))
ROOMS = Limit("rooms", 60, 1200, gettext_noop("Too many games have been started."))
CHALLENGES = Limit("challenges", 60, 1200, gettext_noop("Too many challenges have been sent."))
HINTS = Limit("hints", 120, 2400, gettext_noop("Too many hints have been asked for."))
REVIEWS = Limit("reviews", 20, 400, gettext_noop("Too many reviews have been asked for."))
OPINIONS = Limit("opinions", 300, 6000, gettext_noop("Too many moves have been tried."))
TACTICS = Limit("tactics", 600, 24_000, gettext_noop("Too many moves have been tried."))
MISSED_WINS = Limit("missed_wins", 50, 1000, gettext_noop("Too many reviews have been asked for."))
IMPORTS = Limit("imports", 60, 600, gettext_noop("Too many records have been imported."))
READING = Limit("reading", 8000, 40_000, gettext_noop("Too much text has been sent to be read."))
DOWNLOADS = Limit("downloads", 5, 400, gettext_noop("Too many downloads have been asked for."))
REPORTS = Limit("reports", 10, 400, gettext_noop("Too many reports have been sent."))
TOURNAMENTS = Limit("tournaments", 30, 400, gettext_noop("Too many tournaments have been made."))
ENTRIES = Limit("entries", 60, 6000, gettext_noop("Too many changes have been asked for."))
RESULTS = Limit("results", 20, 400, gettext_noop("Too many downloads have been asked for."))


def spend(limit: Limit, request: HttpRequest, player: Model | None = None, amount: int = 1) -> None:
    """Count so many more, or raise a `Refusal` that says how long to wait.

    The player comes first, so that one who keeps trying uses up nothing of their classmates'.
    """
    if player and (seconds := count(f"{limit.name}:{player.pk}", limit.per_player, amount=amount)):
        raise _refusal(limit, seconds)
    network = network_of(request.META.get("REMOTE_ADDR", ""))
    allowed = limit.per_address * settings.ADDRESS_LIMIT_FACTOR
    if seconds := count(f"{limit.name}:{network}", allowed, amount=amount):
        raise _refusal(limit, seconds)


def _refusal(limit: Limit, seconds: int) -> Refusal:
    minutes = math.ceil(seconds / 60)
    advice = ngettext("Try again in %d minute.", "Try again in %d minutes.", minutes) % minutes
    return Refusal(limit.name, f"{gettext(limit.sentence)} {advice}", retry_after=seconds)


def count(name: str, allowed: int, window: int = WINDOW_SECONDS, *, amount: int = 1) -> int:
    """Count in a window that begins with the first. Returns the seconds to wait, or 0."""
    now = time.time()
    is_first = cache.add(f"limit:{name}", now, window)
    start = now if is_first else cache.get(f"limit:{name}", now)
    counter = f"limit:{name}:{start}"
    if cache.add(counter, amount, 2 * window):
        return 0
    try:
        is_allowed = cache.incr(counter, amount) <= allowed
    except ValueError:  # The cache has been emptied this instant.
        return 0
    return 0 if is_allowed else max(1, math.ceil(start + window - now))


def network_of(address: str) -> str:
    """An IPv6 subscriber has a whole /64 to choose addresses from."""
    try:
        parsed = ipaddress.ip_address(address)
    except ValueError:
        return "unknown"
    if isinstance(parsed, ipaddress.IPv6Address):
        return str(parsed.ipv4_mapped or ipaddress.IPv6Address(int(parsed) >> 64 << 64))
    return str(parsed)
