"""From decoded JSON to a checked `Puzzle`."""

import re

from puzzles.rules import _model as model
from puzzles.rules._errors import InvalidPuzzle, gettext_noop
from puzzles.rules._fields import Field
from puzzles.rules._model import MAX_LENGTHS, MAX_RANGE
from puzzles.rules._pitch import DIRECTIONS, LANES, SIZE, TARGETS, THIRDS

_KEYS = ("format", "slug", "title", "hint", "attackers", "goalkeeper", "defenders")
LISTING_KEYS = ("difficulty", "order", "daily_only")

_FORMAT = gettext_noop("The format must be the number 1 or 2.")
_NEEDS_FORMAT_2 = gettext_noop("This field needs format 2.")
_SLUG = gettext_noop("A slug holds only the letters a to z, digits, hyphens and underscores.")
_SPACES = gettext_noop("A name must not hold spaces.")
_SAME_NAME = gettext_noop("Another player is already called %(name)s.")
_SAME_SQUARE = gettext_noop("Another player already stands on %(square)s.")
_NOT_ALEX = gettext_noop("The first attacker must be named Alex.")
_AREA_START = gettext_noop("Only Alex starts on a square. Give an area, with lanes and thirds.")
_HEADER = gettext_noop("The header badge needs finisher and high_receive too.")
_STEP = gettext_noop("The step badge needs at least one pass direction.")
_SHOT_RANGE = gettext_noop("A shot range needs the finisher badge.")
_ONE_THEN = gettext_noop("Give exactly one of move, shift, press and cut.")
_SQUARES = gettext_noop("Only a shift takes a number of squares.")


def parse_puzzle(data: object) -> model.Puzzle:
    """Check one decoded puzzle. Raises `InvalidPuzzle` with every problem found."""
    root = Field(data, (), [])
    puzzle = _Parser().puzzle(root)
    if puzzle is None or root.problems:
        raise InvalidPuzzle(root.problems)
    return puzzle


class _Parser:
    """Remembers the names and squares seen so far, which later players must not repeat."""

    def __init__(self) -> None:
        self._names: set[str] = set()
        self._squares: set[str] = set()
        self._attackers: list[str] = []

    def puzzle(self, field: Field) -> model.Puzzle | None:
        if (members := field.members(_KEYS + LISTING_KEYS)) is None:
            return None
        listing = _listing(members)
        slug = members["slug"].text(MAX_LENGTHS["slug"]).lower()
        if not re.fullmatch(r"[a-z0-9_-]*", slug):
            members["slug"].fault(_SLUG)
        title = members["title"].text(MAX_LENGTHS["title"])
        hint = members["hint"].text(MAX_LENGTHS["hint"], required=False)
        cards = members["attackers"].items(model.MAX_ATTACKERS, required=True)
        attackers = tuple(filter(None, map(self._attacker, cards)))
        self._attackers = [card.name for card in attackers if card.name]
        keeper = self._goalkeeper(members["goalkeeper"])
        cards = members["defenders"].items(model.MAX_DEFENDERS)
        defenders = tuple(filter(None, map(self._defender, cards)))
        if keeper is None:
            return None
        return model.Puzzle(slug, title, attackers, keeper, defenders, hint, listing)

    def _name(self, field: Field) -> str:
        name = field.text(MAX_LENGTHS["name"])
        if len(name.split()) > 1:
            field.fault(_SPACES)
        elif name and name.casefold() in self._names:
            field.fault(_SAME_NAME, name=name)
        self._names.add(name.casefold())
        return name

    def _own_square(self, field: Field) -> str:
        square = field.square()
        if square and square in self._squares:
            field.fault(_SAME_SQUARE, square=square)
        self._squares.add(square)
        return square

    def _attacker(self, field: Field) -> model.Attacker | None:
        keys = ("name", "start", "passes", "runs", "badges", "shot_range")
        if (members := field.members(keys)) is None:
            return None
        name = self._name(members["name"])
        start: str | model.Area = model.Area()
        if field.path[-1] == 0:
            if name and name.casefold() != "alex":
                members["name"].fault(_NOT_ALEX)
            name, start = "Alex", self._own_square(members["start"])
        elif isinstance(members["start"].value, str):
            members["start"].fault(_AREA_START)
        else:
            start = _area(members["start"])
        passes, runs = _ranges(members["passes"]), _ranges(members["runs"])
        badges = frozenset(members["badges"].choices(model.BADGES))
        if "header" in badges and not {"finisher", "high_receive"} <= badges:
            members["badges"].fault(_HEADER)
        if "step" in badges and not passes:
            members["badges"].fault(_STEP)
        reach = _shot_range(members["shot_range"], badges)
        return model.Attacker(name, start, passes, runs, badges, reach)

    def _goalkeeper(self, field: Field) -> model.Goalkeeper | None:
        if (members := field.members(("square", "covers"))) is None:
            return None
        square = self._own_square(members["square"])
        return model.Goalkeeper(square, members["covers"].choices(TARGETS))

    def _defender(self, field: Field) -> model.Defender | None:
        if (members := field.members(("name", "square", "reactions"))) is None:
            return None
        name, square = self._name(members["name"]), self._own_square(members["square"])
        reactions = map(self._reaction, members["reactions"].items(model.MAX_REACTIONS))
        return model.Defender(name, square, tuple(filter(None, reactions)))

    def _reaction(self, field: Field) -> model.Reaction | None:
        if (members := field.members(("when", "then", "once"))) is None:
            return None
        when, then = self._when(members["when"]), _then(members["then"])
        once = members["once"].flag()
        return model.Reaction(when, then, once) if when and then else None

    def _when(self, field: Field) -> model.When | None:
        if (members := field.members(("passer", "receiver", "from", "to", "ball"))) is None:
            return None
        passer, receiver, start, end, ball = members.values()
        return model.When(
            passer.choice(self._attackers) if passer.given else None,
            receiver.choice(self._attackers) if receiver.given else None,
            _area(start) if start.given else None,
            _area(end) if end.given else None,
            ball.choice(("ground", "high")) if ball.given else None,
        )


def _listing(members: dict[str, Field]) -> model.Listing | None:
    difficulty, order, daily_only = given = [members[key] for key in LISTING_KEYS]
    if members["format"].is_among([1]):
        for field in given:
            if field.given:
                field.fault(_NEEDS_FORMAT_2)
        return None
    if not members["format"].is_among([2]):
        members["format"].fault(_FORMAT)
    is_set = difficulty.given and difficulty.value is not None
    return model.Listing(
        difficulty.choice(model.DIFFICULTIES) if is_set else None,
        order.number(0, model.MAX_ORDER) if order.given else model.Listing.order,
        daily_only.flag(),
    )


def _shot_range(field: Field, badges: frozenset[str]) -> int:
    if not field.given:
        return model.DEFAULT_SHOT_RANGE
    if "finisher" not in badges:
        field.fault(_SHOT_RANGE)
    return field.number(model.DEFAULT_SHOT_RANGE, SIZE)


def _area(field: Field) -> model.Area:
    if (members := field.members(("lanes", "thirds"))) is None:
        return model.Area()
    lanes, thirds = members.values()
    return model.Area(
        lanes.choices(LANES, required=True) if lanes.given else tuple(LANES),
        thirds.choices(THIRDS, required=True) if thirds.given else tuple(THIRDS),
    )


def _ranges(field: Field) -> model.Ranges:
    members = (field.members(DIRECTIONS) if field.given else None) or {}
    return tuple((way, reach.number(1, MAX_RANGE)) for way, reach in members.items() if reach.given)


def _then(field: Field) -> model.Then | None:
    if (members := field.members(("move", "shift", "press", "cut", "squares"))) is None:
        return None
    move, shift, press, cut, squares = members.values()
    if move.given + shift.given + press.given + cut.given != 1:
        field.fault(_ONE_THEN)
        return None
    if shift.given:
        direction = shift.choice(DIRECTIONS)
        return model.Shift(direction, squares.number(1, MAX_RANGE) if squares.given else 1)
    if squares.given:
        squares.fault(_SQUARES)
    if move.given:
        return model.Move(move.square())
    if press.given:
        return model.Press(press.choice(("receiver", "passer")))
    return model.Cut(cut.number(1, MAX_RANGE))
