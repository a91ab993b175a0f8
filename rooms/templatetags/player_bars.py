"""What a player's bar shows until js/board/player-bar.js takes it over."""

from collections.abc import Sequence

from django import template

from rooms.accounts.models import Portrait
from rooms.services.pictures import SIDES, Picture

register = template.Library()


@register.simple_tag
def bar_at(place: str, picture: Picture, names: Sequence[str], flipped: bool) -> dict[str, object]:
    """`place` is "top" or "bottom", and `names` has Blue's first."""
    index = int((place == "top") != flipped)
    blue = Portrait(picture.blue_portrait)
    return {
        "side": SIDES[index],
        "name": names[index],
        "portrait": (blue, blue.other)[index],
        "walls": picture.walls_at_start[index] - list(picture.walls.values()).count(SIDES[index]),
    }
