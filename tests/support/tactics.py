"""The shipped tactics, read once."""

from functools import cache

from games.tactics import Tactic, shipped_rows


@cache
def shipped():
    return {row["id"]: Tactic.from_json(row) for row in shipped_rows()}


def of_turns(turns):
    """The first that takes so many moves and begins with a wall."""
    return next(
        t for t in shipped().values() if len(t.answers) == turns and len(t.solution[0]) == 3
    )


def with_another_win():
    """A tactic of two moves, and a second move that is not the solution's but wins a longer way."""
    return next(
        (tactic, move)
        for tactic in shipped().values()
        if len(tactic.answers) == 2 and len(tactic.solution[0]) == 3
        for move, known in tactic.answers[1].items()
        if known.wins and known.line and move != tactic.solution[2]
    )
