"""A mark's reason and each side's summary. Every number is counted again here, from the rules."""

import random
import re
from dataclasses import replace

import pytest

from games.analysis import Cause, analyse, reasons_for, summarise
from games.analysis.routes import wall_effects
from games.records import Record
from games.rules import Position, Side
from rooms.archive.services import importing
from rooms.review.models import Review
from rooms.review.services.explanations import sentence_for
from tests.support.notations import wandering_game
from tests.support.searches import Scripted


def to_go(position, side):
    """A plain search, square by square."""
    walls, (rank, file) = set(position.walls), divmod(position.pawns[side], 9)
    edge, seen = {(file, rank)}, set()

    def is_open(x, y, dx, dy):
        low_x, low_y = min(x, x + dx), min(y, y + dy)
        spots = [(low_x - back * abs(dy), low_y - back * abs(dx)) for back in (0, 1)]
        names = {f"{chr(97 + a)}{b + 1}{'h' if dy else 'v'}" for a, b in spots}
        return 0 <= x + dx < 9 and 0 <= y + dy < 9 and not names & walls

    for steps in range(81):
        if any(y == (0 if side else 8) for _, y in edge):
            return steps
        seen |= edge
        ways = [(0, 1), (0, -1), (1, 0), (-1, 0)]
        edge = {(x + a, y + b) for x, y in edge for a, b in ways if is_open(x, y, a, b)} - seen
    raise AssertionError("no route")


def adds(position, move, side):
    return to_go(position.play(move), side) - to_go(position, side)


def worst_wall(position, side):
    theirs = replace(position, ply=0, first=side.other)
    return max((adds(theirs, it, side) for it in theirs.legal_moves() if it[2:]), default=0)


def true_sentence(cause, before, played, better, line):
    """What may be said for that cause, with "step" and "wall" always in the singular."""
    after, instead = before.play(played), before.play(better)
    mover, rival = before.turn, before.turn.other
    me, you, reply = mover.name.title(), rival.name.title(), line[0] if line else None
    was_legal, hands = reply in instead.legal_moves(), after.walls_left
    match cause:
        case Cause.MISSED_GOAL if instead.winner is mover:
            return f"{me} could have reached the far row with {better}."
        case Cause.ALLOWED_GOAL if after.play(reply).winner is rival and not was_legal:
            return f"This let {you} reach the far row with {reply}."
        case Cause.ALLOWED_WALL:
            cost = adds(after, reply, mover)
            assert not was_legal or adds(instead, reply, mover) < cost
            return f"This let {you} play {reply}, which adds {cost} step to {me}'s route."
        case Cause.ALLOWED_JUMP if not was_legal:
            gained = -adds(after, reply, rival)
            return f"This let {you} jump to {reply}, gaining {gained} step in one move."
        case Cause.ANSWERING_WALL:
            cost = adds(after, reply, mover)
            return f"{you} can answer with {reply}, which adds {cost} step to {me}'s route."
        case Cause.ANSWERING_WALLS:
            cost = adds(after, reply, mover) + adds(Position.after(line[:2], after), line[2], mover)
            return f"In the refutation, {reply} and then {line[2]} add {cost} step to {me}'s route."
        case Cause.ANSWERING_SHIELD:
            return (
                f"{you} can answer with {reply}, which cuts the most that one wall can add to "
                f"{you}'s route from {worst_wall(after, rival)} step to "
                f"{worst_wall(after.play(reply), rival)} step."
            )
        case Cause.IDLE_WALL if played[2:] and adds(before, played, rival) == 0:
            return f"This wall added nothing to {you}'s route."
        case Cause.IDLE_LAST_WALL if (
            played[2:] and adds(before, played, rival) == hands[mover] == 0
        ):
            return f"This wall added nothing to {you}'s route, and it was {me}'s last."
        case Cause.OWN_ROUTE if played[2:]:
            own, theirs = (adds(before, played, side) for side in (mover, rival))
            return f"This wall added {own} step to {me}'s own route, and {theirs} step to {you}'s."
        case Cause.LAST_WALL if played[2:] and hands[mover] == 0:
            return (
                f"This spent {me}'s last wall to add {adds(before, played, rival)} step to "
                f"{you}'s route, and {you} still has {hands[rival]} wall."
            )
        case Cause.NEEDLESS_WALL if -adds(before, better, mover) >= adds(before, played, rival):
            return (
                f"This wall added only {adds(before, played, rival)} step to {you}'s route. "
                f"{better} gains as much or more, and keeps the wall."
            )
        case Cause.MISSED_WALL:
            return f"{better} would have added {adds(before, better, rival)} step to {you}'s route."
        case Cause.MISSED_SHIELD:
            return (
                f"One wall can now add {worst_wall(after, mover)} step to {me}'s route. "
                f"After {better}, the most would be {worst_wall(instead, mover)} step."
            )
        case Cause.MISSED_STEP:
            return (
                f"{better} would have taken {-adds(before, better, mover)} step off {me}'s route."
            )
        case Cause.DETOUR:
            return (
                f"This leaves {me} {to_go(after, mover)} step from the far row, where {better} "
                f"leaves {to_go(instead, mover)} step."
            )
        case Cause.RACE:
            return (
                f"This leaves {me} {to_go(after, mover)} step to go with {hands[mover]} wall, "
                f"and {you} {to_go(after, rival)} step with {hands[rival]} wall."
            )


def plausible(dice, position):
    telling = list(wall_effects(position))
    kinds = [position.pawn_moves()] * 2 + [telling or position.pawn_moves(), position.legal_moves()]
    return dice.choice(dice.choice(kinds))


def marked_moves(dice):
    yield Position.after(["e2", "e8", "e3", "e7", "e4", "e6"]), "e5", "d4", ["e4"]
    while True:
        moves = wandering_game(dice, dice.randint(6, 50))
        before = Position.after(moves[: -dice.randint(1, 2)])
        before = replace(
            before, walls_left=tuple(min(n, dice.choice([1, 9])) for n in before.walls_left)
        )
        played, better, line = plausible(dice, before), plausible(dice, before), []
        position = before.play(played)
        while len(line) < 3 and not position.is_over:
            line.append(plausible(dice, position))
            position = position.play(line[-1])
        if played != better and line:
            yield before, played, better, line


def test_every_number_in_every_kind_of_reason_is_what_the_rules_give():
    checked = dict.fromkeys(Cause, 0)
    for number, case in zip(range(500), marked_moves(random.Random(1)), strict=False):
        reason = reasons_for(*case)[-1 if number % 2 else 0]
        if checked[reason.cause] < 5:
            said = re.sub(r"(\d (?:step|wall))s", r"\1", sentence_for(reason, case[0].turn))
            assert said == true_sentence(reason.cause, *case)
            checked[reason.cause] += 1
    assert min(checked.values()) >= 1, checked


def test_the_wall_map_has_every_legal_wall_that_adds_to_a_route():
    dice = random.Random(2)
    for length in range(0, 40, 5):
        position = Position.after(wandering_game(dice, length))
        walls = [move for move in position.legal_moves() if move[2:]]
        effects = {wall: tuple(adds(position, wall, side) for side in Side) for wall in walls}
        assert wall_effects(position) == {wall: it for wall, it in effects.items() if any(it)}


@pytest.fixture
def stored(ann):
    """A review with no lines in its marks."""
    game = importing.store(ann, Record(("e2", "a1h", "e8h", "d9", "e3")))
    chances, best = [50, 50, 85, 79, 98, 99], ["e2", "e8", "e3", "f9", "e3", "d8"]
    positions = [
        {"blue": n, "best": it, "wins_in": None} for n, it in zip(chances, best, strict=True)
    ]
    marks = [
        {"ply": 2, "grade": "blunder", "better": "e8"},
        {"ply": 4, "grade": "mistake", "better": "f9"},
    ]
    analysis = {"positions": positions, "marks": marks, "turning_point": 2}
    Review.objects.create(imported=game, status="done", analysis=analysis)
    return f"/game/{game.code}/review/progress/"


def test_a_review_that_was_stored_without_lines_is_explained_in_the_readers_language(
    client, stored
):
    mark = client.get(stored).json()["marks"][0]
    assert (
        mark["reason"]
        == "This wall added nothing to Blue's route. e8 would have taken 1 step off Orange's route."
    )
    assert (mark["refutation"], mark["better_line"]) == (["e3"], ["e8"])
    assert "Azul" in client.get(stored, HTTP_ACCEPT_LANGUAGE="es").json()["marks"][0]["reason"]


def test_each_side_has_a_summary(client, stored):
    summary = client.get(stored).json()["summary"]
    # Blue's moves score 1 and 0.8, and its last one is not counted. Orange's score 0 and 0.37.
    assert summary == {
        "blue": {
            "accuracy": 90,
            "mistakes": 0,
            "blunders": 0,
            "walls": [{"ply": 3, "move": "e8h", "steps": 0}],
            "steps_per_wall": 0,
        },
        "orange": {
            "accuracy": 18,
            "mistakes": 1,
            "blunders": 1,
            "walls": [{"ply": 2, "move": "a1h", "steps": 0}],
            "steps_per_wall": 0,
        },
    }


def test_a_wall_gains_what_it_adds_to_the_other_route_less_what_it_adds_to_its_own():
    moves = ("d1", "f9", "f8h", "f1h", "c3h")
    positions = [Position.after(moves[:ply]) for ply in range(6)]
    summary = summarise(analyse(Scripted(), moves), moves, positions, Side.BLUE)
    assert [wall["steps"] for wall in summary["walls"]] == [1, -1]
    assert summary["steps_per_wall"] == 0
