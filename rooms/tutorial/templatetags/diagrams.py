"""The rules' diagrams. Their dots and their crossed-out walls come from the rules themselves."""

from dataclasses import dataclass

from django import template

from rooms.templatetags.boards import centre_of, plain_board
from rooms.tutorial.services.positions import Setup

register = template.Library()


@dataclass(frozen=True)
class _Diagram:
    """The five files and five ranks from c5 to g9. With no tried wall, it shows Blue's moves."""

    setup: Setup
    tried_wall: str = ""


_DIAGRAMS = {
    "step": _Diagram(Setup("e7", "g5")),
    "goal": _Diagram(Setup("e8", "g5")),
    "wall": _Diagram(Setup("e7", "g5", {"e7h": "orange", "d6v": "orange"})),
    "jump": _Diagram(Setup("e6", "e7")),
    "diagonal": _Diagram(Setup("e6", "e7", {"e7h": "orange"})),
    "overlap": _Diagram(Setup("c5", "g8", {"d6h": "orange"}), "e6h"),
    "cross": _Diagram(Setup("c5", "g8", {"d6h": "orange"}), "d6v"),
    "seal": _Diagram(Setup("c5", "e7", {"d7v": "blue", "f7v": "blue", "e8h": "blue"}), "e6h"),
}


def _transform(move: str) -> str:
    x, y = centre_of(move)
    return f"translate({x} {y}){' rotate(90)' if move[2:] == 'v' else ''}"


@register.inclusion_tag("tutorial/_diagram.html")
def diagram(name: str, caption: str) -> dict[str, object]:
    drawn = _DIAGRAMS[name]
    setup, tried = drawn.setup, drawn.tried_wall
    return {
        "caption": caption,
        "board": plain_board(setup.picture),
        "dots": [_transform(to) for to in setup.position.pawn_moves() if not tried],
        "refused": _transform(tried) if tried in setup.position.illegal_walls() else None,
    }
