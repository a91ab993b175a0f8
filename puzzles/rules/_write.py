"""From a `Puzzle` to canonical JSON: fixed key order, and defaults left out."""

import hashlib
import json
from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from puzzles.rules import _model as model
from puzzles.rules._pitch import DIRECTIONS, LANES, TARGETS, THIRDS

Json = dict[str, Any]


def to_data(puzzle: model.Puzzle) -> Json:
    """The puzzle as JSON values, which `parse_puzzle` reads back unchanged."""
    keeper, listing = puzzle.goalkeeper, puzzle.listing
    data = _given(
        format=2 if listing else 1, slug=puzzle.slug, title=puzzle.title, hint=puzzle.hint
    )
    if listing:
        data |= _given(difficulty=listing.difficulty) | {"order": listing.order}
        data |= _given(daily_only=listing.daily_only)
    return data | _given(
        attackers=[_attacker(card) for card in puzzle.attackers],
        goalkeeper=_given(square=keeper.square, covers=_ordered(keeper.covers, TARGETS)),
        defenders=[_defender(card) for card in puzzle.defenders],
    )


def dump_puzzle(puzzle: model.Puzzle) -> str:
    """One JSON object, with a line for each player."""
    members = []
    for key, value in to_data(puzzle).items():
        if isinstance(value, list):
            cards = ",\n".join(f"    {_json(card)}" for card in value)
            members.append(f'  "{key}": [\n{cards}\n  ]')
        else:
            members.append(f'  "{key}": {_json(value)}')
    return "{\n" + ",\n".join(members) + "\n}\n"


def dump_puzzles(puzzles: Iterable[model.Puzzle]) -> str:
    """A JSON array."""
    return "[\n" + ",\n".join(dump_puzzle(puzzle).rstrip() for puzzle in puzzles) + "\n]\n"


def content_hash(puzzle: model.Puzzle) -> str:
    """64 hex digits over the cards alone. Names count: attempts refer to them."""
    members = to_data(replace(puzzle, listing=None)).items()
    data = {k: v for k, v in members if k not in ("slug", "title", "hint")}
    return hashlib.sha256(json.dumps(data, sort_keys=True).encode()).hexdigest()


def _json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False)


def _given(**members: object) -> Json:
    return {key: value for key, value in members.items() if value}


def _ordered(words: Iterable[str], order: Iterable[str]) -> list[str]:
    return sorted(words, key=list(order).index)


def _area(area: model.Area) -> Json:
    return _given(
        lanes=len(area.lanes) < len(LANES) and _ordered(area.lanes, LANES),
        thirds=len(area.thirds) < len(THIRDS) and _ordered(area.thirds, THIRDS),
    )


def _ranges(ranges: model.Ranges) -> Json:
    reach = dict(ranges)
    return {direction: reach[direction] for direction in _ordered(reach, DIRECTIONS)}


def _attacker(card: model.Attacker) -> Json:
    start = card.start if isinstance(card.start, str) else _area(card.start)
    return {"name": card.name, "start": start} | _given(
        passes=_ranges(card.passes),
        runs=_ranges(card.runs),
        badges=_ordered(card.badges, model.BADGES),
        shot_range=card.shot_range != model.DEFAULT_SHOT_RANGE and card.shot_range,
    )


def _defender(card: model.Defender) -> Json:
    reactions = [
        {"when": _when(reaction.when), "then": _then(reaction.then)} | _given(once=reaction.once)
        for reaction in card.reactions
    ]
    return _given(name=card.name, square=card.square, reactions=reactions)


def _when(when: model.When) -> Json:
    areas = {"from": when.from_area, "to": when.to_area}
    return (
        _given(passer=when.passer, receiver=when.receiver)
        | {key: _area(area) for key, area in areas.items() if area}
        | _given(ball=when.ball)
    )


def _then(then: model.Then) -> Json:
    match then:
        case model.Move(square):
            return {"move": square}
        case model.Shift(direction, squares):
            return _given(shift=direction, squares=squares > 1 and squares)
        case model.Press(whom):
            return {"press": whom}
        case model.Cut(reach):
            return {"cut": reach}
