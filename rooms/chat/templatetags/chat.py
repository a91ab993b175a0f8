from django import template

from rooms.accounts.models import Player
from rooms.chat.services import text
from rooms.chat.services.phrases import PHRASES
from rooms.models import Room

register = template.Library()


@register.simple_tag
def chat_start(room: Room, player: Player) -> dict[str, object]:
    """What the page's script needs. The messages come over the socket."""
    return {
        "phrases": PHRASES,
        "longest": text.LONGEST,
        # Whoever uses this browser next must not get this player's draft.
        "storage_key": f"wallpass:chat:{room.code}:{player.pk}",
    }
