"""A template filter for every date and time that a player sees."""

from datetime import UTC, datetime

from django import template
from django.utils.formats import date_format
from django.utils.html import format_html
from django.utils.safestring import SafeString

register = template.Library()

# js/lib/dates.js has the same names.
_FORMATS = {"month": "YEAR_MONTH_FORMAT", "day": "j M Y", "minute": "j M Y, H:i", "clock": "H:i"}


@register.filter
def local_time(moment: datetime, shown: str = "day") -> SafeString:
    """A `<time>` in UTC, which the page's script moves to the reader's time zone."""
    utc = moment.astimezone(UTC)
    return format_html(
        '<time datetime="{}" data-local="{}">{} UTC</time>',
        utc.isoformat(timespec="seconds"),
        shown,
        date_format(utc, _FORMATS[shown]),
    )
