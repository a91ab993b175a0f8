"""Choosing a time control, and spans of time in words."""

import math
from datetime import timedelta

from django import template
from django.utils.translation import gettext, ngettext

from rooms.models.policy import ALL_POLICIES, Origin
from rooms.services import expiry

register = template.Library()


@register.inclusion_tag("rooms/_time_controls.html")
def time_control_picker(chosen: str = "", needs_clock: bool = False) -> dict[str, object]:
    offered = [policy for policy in ALL_POLICIES if policy.origin is Origin.INVITATION]
    return {
        "chosen": chosen,
        "needs_clock": needs_clock,
        "live": [policy for policy in offered if policy.clock],
        "slow": [policy for policy in offered if policy.days_a_move],
    }


@register.simple_tag
def invitation_life() -> str:
    return duration(expiry.INVITATION_LIFE)


@register.filter
def days(count: int) -> str:
    return ngettext("%(count)s day", "%(count)s days", count) % {"count": count}


@register.filter
def duration(span: timedelta) -> str:
    """In the largest unit that gives it exactly: "7 days", "2 minutes", "90 seconds"."""
    seconds = span // timedelta(seconds=1)
    if seconds % 86_400 == 0:
        return days(seconds // 86_400)
    if seconds % 3600 == 0:
        count = seconds // 3600
        return ngettext("%(count)s hour", "%(count)s hours", count) % {"count": count}
    if seconds % 60 == 0:
        count = seconds // 60
        return ngettext("%(count)s minute", "%(count)s minutes", count) % {"count": count}
    return ngettext("%(count)s second", "%(count)s seconds", seconds) % {"count": seconds}


@register.filter
def time_left(span: timedelta) -> str:
    """As `timeLeftText` in js/lib/time.js, which keeps it running on the page."""
    seconds = span // timedelta(seconds=1)
    if seconds < 3600:
        return f"{seconds // 60}:{seconds % 60:02}"
    minutes = math.ceil(seconds / 60)
    parts = {"days": minutes // 1440, "hours": minutes // 60 % 24, "minutes": minutes % 60}
    if not parts["days"]:
        return gettext("%(hours)s h %(minutes)s min") % parts
    return (gettext("%(days)s d %(hours)s h") if parts["hours"] else gettext("%(days)s d")) % parts


@register.filter
def milliseconds(span: timedelta) -> str:
    return str(span // timedelta(milliseconds=1))
