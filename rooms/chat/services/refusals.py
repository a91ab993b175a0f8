"""The refusals of chat. docs/developing/protocol.md lists the codes."""

from django.utils.translation import gettext_lazy as _

from rooms.common.refusals import Refusal

_SENTENCES = {
    "empty": _("Type a message first."),
    "too_long": _("A message can have up to 300 characters."),
    "too_many_messages": _("That is a lot of messages. Wait a little before you send more."),
    "phrases_only": _("In a quick match, only the ready-made phrases can be sent."),
    # It does not say why, because a player is never told that they have been blocked.
    "blocked": _("This chat is closed."),
    "opponent_deleted": _("Your opponent has deleted their account, so this chat is closed."),
    "muted": _("Staff have muted you, so you cannot write for now."),
    "suspended": _("Staff have suspended you, so you cannot write for now."),
}


def refused(code: str) -> Refusal:
    return Refusal(code, _SENTENCES[code])
