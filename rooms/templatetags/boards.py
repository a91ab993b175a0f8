"""Draws a position as inline SVG, in the measures of js/board/geometry.js.

Pages are not compressed, so shapes share paths: a row of squares is a dashed line, and a wall is
the stroke around a thin box. css/board/picture.css gives the dashes and the strokes.
"""

from collections.abc import Iterable

from django import template
from django.templatetags.static import static
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString

from rooms.accounts.models import Portrait
from rooms.services.pictures import SIDES, Picture

register = template.Library()

_STEP, _CELL, _SIZE = 100, 82, 882
_FILES = "abcdefghi"
_CHALK = (
    "M0 441H882M341 441a100 100 0 1 0 200 0a100 100 0 1 0-200 0M241 82V141H641V82"
    "M381 141a75 75 0 0 0 120 0M241 800V741H641V800M381 741a75 75 0 0 1 120 0"
)
# Each side's mark on its goal row: how far above a square's centre it starts, and its outline.
_MARKS = {"blue": (11, "a11 11 0 1 0 .1 0z"), "orange": (14, "l14 14-14 14-14-14z")}
_PAWNS = {
    "blue": SafeString('<circle r="40"/>'),
    "orange": SafeString(
        '<rect x="-36.8" y="-36.8" width="73.6" height="73.6" rx="8" transform="rotate(45)"/>'
    ),
}


@register.simple_tag
def small_board(picture: Picture, flipped: bool = False) -> SafeString:
    """For a list, whose words say all that a screen reader needs."""
    return format_html(
        '<svg class="picture picture--small" viewBox="-34 -34 950 950" aria-hidden="true">{}</svg>',
        plain_board(picture, flipped),
    )


@register.simple_tag
def full_board(picture: Picture, flipped: bool = False) -> SafeString:
    """What js/board/drawing.js will draw in its place, for the inside of the board's SVG."""
    blue = Portrait(picture.blue_portrait)
    faces = [
        format_html(
            '<image href="{}" x="-29" y="-29" width="58" height="58"/>', static(f"img/{name}.svg")
        )
        for name in (blue, blue.other)
    ]
    return format_html(
        '<g class="picture" aria-hidden="true">{}{}{}{}{}</g>',
        _turf(flipped),
        _scenery(flipped),
        _trail(picture, flipped),
        _walls(picture, flipped),
        _pawns(picture, flipped, faces),
    )


def plain_board(picture: Picture, flipped: bool = False) -> SafeString:
    """The squares, the walls and the pawns, for the inside of an SVG."""
    return _turf(flipped) + _walls(picture, flipped) + _pawns(picture, flipped)


def centre_of(move: str, flipped: bool = False) -> tuple[int, int]:
    offset = _CELL // 2 + (_STEP // 2 if move[2:] else 0)
    x, y = _FILES.index(move[0]) * _STEP + offset, (int(move[1]) - 1) * _STEP + offset
    return (_SIZE - x, y) if flipped else (x, _SIZE - y)


def _turf(flipped: bool) -> SafeString:
    """Thin lines with round ends, along the top and the foot of a row, round its corners."""
    ranks = {"blue": "9", "orange": "1", "grass": "357", "stripe": "2468"}
    rows = {paint: [centre_of(f"a{it}", flipped)[1] for it in its] for paint, its in ranks.items()}
    return format_html_join(
        "",
        '<g class="squares--{}"><path d="{}"/><path d="{}"/></g>',
        (
            (
                paint,
                "".join(f"M0 {y}H882" for y in middles),
                "".join(f"M9 {y - 32}H873M9 {y + 32}H873" for y in middles),
            )
            for paint, middles in rows.items()
        ),
    )


def _scenery(flipped: bool) -> SafeString:
    order = -1 if flipped else 1
    top, bottom = SIDES[::order]
    return format_html(
        '<path class="chalk" d="{}"/>{}{}<g class="coordinate">'
        '<text x="{}" y="875">{}</text><text x="{}" y="{}">{}</text></g>',
        _CHALK,
        _goal(top, row=41, net=-16),
        _goal(bottom, row=841, net=898),
        " ".join(map(str, range(70, _SIZE, _STEP))),
        _FILES[::order],
        " ".join(["12"] * 9),
        " ".join(map(str, range(22, _SIZE, _STEP))),
        "987654321"[::order],
    )


def _goal(side: str, row: int, net: int) -> SafeString:
    rise, outline = _MARKS[side]
    return format_html(
        '<g class="picture__net side--{}" transform="translate(8 {})">'
        '<rect x="-8" y="-9" width="882" height="18" rx="4"/><path d="M0 0H870"/>'
        '<path d="M0 0H870"/></g><path class="goal__mark" d="M41 {}{}"/>',
        side,
        net,
        row - rise,
        "m100 0".join([outline] * 9),
    )


def _trail(picture: Picture, flipped: bool) -> SafeString:
    centres = (centre_of(move, flipped) for move in picture.last if not move[2:])
    return format_html_join(
        "",
        '<rect class="trail" x="{}" y="{}" width="82" height="82" rx="9"/>',
        ((x - _CELL // 2, y - _CELL // 2) for x, y in centres),
    )


def _walls(picture: Picture, flipped: bool) -> SafeString:
    """Each group is stroked twice: widely for the edge, and then in the side's colour."""
    groups: dict[str, str] = {}
    for wall, side in picture.walls.items():
        x, y = centre_of(wall, flipped)
        box = f"M{x - 84} {y - 4}h168v8h-168z" if wall[2] == "h" else f"M{x - 4} {y - 84}h8v168h-8z"
        classes = f"side--{side} picture__last" if wall in picture.last else f"side--{side}"
        groups[classes] = groups.get(classes, "") + box
    return format_html_join(
        "", '<g class="picture__walls {0}"><path d="{1}"/><path d="{1}"/></g>', groups.items()
    )


def _pawns(picture: Picture, flipped: bool, faces: Iterable[str] = ("", "")) -> SafeString:
    return format_html_join(
        "",
        '<g class="picture__pawn side--{}" transform="translate({} {})">{}{}</g>',
        (
            (side, *centre_of(square, flipped), _PAWNS[side], face)
            for side, square, face in zip(SIDES, picture.pawns, faces, strict=True)
        ),
    )
