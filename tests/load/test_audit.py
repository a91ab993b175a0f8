"""Each promise that the fault run checks can be seen to break."""

from types import SimpleNamespace

import pytest

from tests.load.audit import audit


def sound():
    game = {"room": "r", "number": 1, "rows": [[0, "e2"], [1, "e8"]], "is_whole": True}
    game |= {"ending": "resignation", "rated": True, "rating_changes": 2}
    seen = {"number": 1, "moves": ["e2", "e8"], "ending": "resignation"}
    bot = SimpleNamespace(code="r", acknowledged={(1, 0, "e2")}, told={(1, 1, "e8")}, game=seen)
    rating = {"games": 2, "changes": [[1500, 1600], [1600, 1550]], "points": 1550}
    return SimpleNamespace(game=game, bot=bot, rating=rating)


@pytest.mark.parametrize(
    ("spoil", "broken"),
    [
        (lambda run: None, set()),
        (lambda run: run.bot.acknowledged.add((1, 2, "e3")), {"lost_moves"}),
        (lambda run: run.bot.told.add((1, 1, "d9")), {"lost_moves"}),
        (lambda run: run.game["rows"].append([1, "e8"]), {"doubled_moves", "clients_out_of_step"}),
        (lambda run: run.game.update(is_whole=False), {"broken_games"}),
        (lambda run: run.bot.game.update(ending=None), {"clients_out_of_step"}),
        (lambda run: run.game.update(rating_changes=4), {"rating_faults"}),
        (lambda run: run.rating.update(games=3), {"rating_faults"}),
        (lambda run: run.rating.update(points=1500), {"rating_faults"}),
    ],
)
def test_the_audit_names_what_was_spoilt(spoil, broken):
    spoil(run := sound())
    found = audit([run.bot], {"games": [run.game], "ratings": [run.rating]})
    assert {promise for promise, count in found.items() if count} == broken
