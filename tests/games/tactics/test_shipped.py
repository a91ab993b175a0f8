"""What must hold for every shipped tactic, with no search."""

import json
from collections import Counter
from io import StringIO

from django.core.management import call_command

from games.analysis.routes import gain, wall_effects
from games.rules import Position, Side
from games.tactics import EASY, Idea, Seen, Tactic, is_plain_race, onward_steps, shipped_rows
from tests.support.tactics import of_turns, shipped

MIRROR = {2: str.maketrans("abcdefghi", "ihgfedcba"), 3: str.maketrans("abcdefgh", "hgfedcba")}


def test_a_thousand_are_exported_with_no_database():
    call_command("tactic_export", stdout=(out := StringIO()))
    rows = [json.loads(line) for line in out.getvalue().splitlines()]
    assert len({row["id"] for row in rows}) == len(rows) >= 1000
    assert {*rows[0]} == {"id", "moves", "solution", "wins_in", "themes", "rating"}
    assert {theme for row in rows for theme in row["themes"]} == set(Idea)


def test_each_has_one_winning_move_that_is_not_the_next_step_and_ends_in_a_plain_race():
    for code, tactic in shipped().items():
        position, first = tactic.position, tactic.answers[0]
        assert (tactic.id, position.turn) == (code, Side.BLUE)
        assert sorted(first) == position.legal_moves(), code
        assert [move for move in first if first[move].wins] == [tactic.solution[0]], code
        assert tactic.solution[0] not in onward_steps(position), code
        assert is_plain_race(Position.after(tactic.solution, position)), code
        assert len(tactic.answers) == len(tactic.solution[::2]) <= tactic.wins_in, code
        assert tactic.themes, code


def test_the_stored_answers_can_be_played():
    for tactic in list(shipped().values())[::25]:
        for turn, answers in enumerate(tactic.answers):
            position = Position.after(tactic.solution[: 2 * turn], tactic.position)
            for move, answer in answers.items():
                after = Position.after([move, *answer.line], position)
                assert not answer.wins or answer.line or is_plain_race(after), (tactic.id, move)


def test_two_hundred_are_solved_by_the_wall_that_gains_most():
    found = Counter()
    for tactic in (tactic for tactic in shipped().values() if tactic.rating <= EASY):
        position, [wall] = tactic.position, tactic.solution
        gains = [orange - blue for blue, orange in wall_effects(position).values()]
        assert gain(position, wall) == max(gains) > 0
        found[gains.count(max(gains)) == 1] += 1
    assert found[True] >= 200


def test_none_is_a_near_copy_or_a_mirror_of_another():
    seen, one = Seen(), of_turns(1)
    assert all(map(seen.add, shipped().values()))
    mirrored = [move[0].translate(MIRROR[len(move)]) + move[1:] for move in one.moves]
    for moves in (mirrored, one.moves[:-4]):
        assert not seen.add(Tactic.from_json({**one.as_json(), "moves": moves}))


def test_a_tactic_is_written_as_it_was_read():
    row = next(shipped_rows())
    assert Tactic.from_json(row).as_json() == row
