"""Which date it is. Each player's day turns at their own midnight."""

from datetime import UTC, date, datetime, time, timedelta, timezone, tzinfo
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

from django.http import HttpRequest
from django.utils import timezone as clock

DAY = timedelta(days=1)
# js/lib/zone.js writes it.
COOKIE = "wallpass_zone"
_FIRST_ZONE, _LAST_ZONE = timezone(timedelta(hours=14)), timezone(timedelta(hours=-12))


@cache
def _zone_names() -> set[str]:
    return available_timezones()


def zone_named(name: str) -> tzinfo:
    """UTC, unless the name is one of IANA's."""
    return ZoneInfo(name) if name in _zone_names() else UTC


def zone_of(request: HttpRequest) -> tzinfo:
    return zone_named(request.COOKIES.get(COOKIE, ""))


def today(zone: tzinfo = UTC) -> date:
    return clock.now().astimezone(zone).date()


def last_begun() -> date:
    """The latest date that has begun anywhere."""
    return today(_FIRST_ZONE)


def under_way() -> list[date]:
    """The two or three dates that are today somewhere, in order."""
    return span(today(_LAST_ZONE), last_begun())


def span(first: date, last: date) -> list[date]:
    return [first + DAY * number for number in range((last - first).days + 1)]


def start_of(day: date, zone: tzinfo) -> datetime:
    """Where daylight saving skips midnight, this is the moment of the skip."""
    return datetime.combine(day, time.min, zone).astimezone(UTC)
