"""Draws a puzzle's pitch as a small inline SVG. css/puzzles/list.css paints it."""

from collections.abc import Iterable

from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString

from puzzles import rules

register = template.Library()

_CELL = 20
# From a square's upper left corner.
_SHIRT = "m6 2q4 4 8 0l6 4-2 5-3-1v8h-10v-8l-3 1-2-5z"


@register.simple_tag
def small_pitch(puzzle: rules.Puzzle) -> SafeString:
    """Only what stands there before anyone is placed, so it gives nothing away."""
    alex = next(card.start for card in puzzle.attackers if isinstance(card.start, str))
    x, y = _corner(alex)
    return format_html(
        '<svg class="pz-picture" viewBox="-5 5 150 160" aria-hidden="true">'
        '<path class="pz-picture__grass" d="M70 20V160"/>'
        '<path class="pz-picture__stripes" d="M70 20V160"/>'
        '<path class="pz-picture__chalk" d="M0 20H140V160H0zM30 20V53h80V20'
        'M52 160a18 18 0 0 1 36 0"/>'
        '<path class="pz-picture__goal" d="M40 20V11h60v9"/>'
        '<path class="pz-picture__defenders" d="{}"/><path class="pz-picture__keeper" d="{}"/>'
        '<path class="pz-picture__attacker" d="{}"/><circle cx="{}" cy="{}" r="4"/></svg>',
        _shirts(defender.square for defender in puzzle.defenders),
        _shirts([puzzle.goalkeeper.square]),
        _shirts([alex]),
        x + 18,
        y + 16,
    )


def _corner(square: str) -> tuple[int, int]:
    return rules.COLUMNS.index(square[0]) * _CELL, int(square[1]) * _CELL


def _shirts(squares: Iterable[str]) -> str:
    return "".join(f"M{x} {y}{_SHIRT}" for x, y in map(_corner, squares))
