"""A notice in words, for the inbox and for a push."""

from typing import NamedTuple

from rooms.notices.models import Notice


class Words(NamedTuple):
    title: str
    body: str
    url: str


def describe(notice: Notice) -> Words:
    url = notice.room.get_absolute_url() if notice.room else "/"
    return Words(notice.get_kind_display(), "", url)
