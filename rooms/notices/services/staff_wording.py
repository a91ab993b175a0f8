"""What staff have done to a player, in words."""

from collections.abc import Mapping
from datetime import UTC, datetime
from typing import Any

from django.utils.formats import date_format
from django.utils.translation import gettext


def describe(details: Mapping[str, Any]) -> tuple[str, str]:
    """The title and the body, from a notice's `action`, `name`, `until` and `reason`."""
    titles = {
        "renamed": gettext("Staff have changed your name"),
        "muted": gettext("Staff have muted you in chat"),
        "unmuted": gettext("You can chat again"),
        "suspended": gettext("Staff have suspended you from online games"),
        "unsuspended": gettext("You can play online again"),
        "voided": gettext("Staff have voided one of your games"),
    }
    sentences = []
    if details["action"] == "voided":
        sentences.append(gettext("It has no winner, and counts in no rating."))
    if name := details.get("name"):
        sentences.append(gettext("Your name is now %(name)s.") % {"name": name})
    if until := details.get("until"):
        time = date_format(datetime.fromisoformat(until).astimezone(UTC), "j M Y, H:i")
        sentences.append(gettext("This lasts until %(time)s UTC.") % {"time": time})
    if reason := details.get("reason"):
        sentences.append(gettext("Reason: %(reason)s") % {"reason": reason})
    return titles[details["action"]], " ".join(sentences)
