"""Compares what the fault run's players were told with what the database holds."""

from collections import Counter
from itertools import pairwise


def audit(bots, stored):
    """How many times each promise was broken."""
    games = stored["games"]
    rows = Counter((g["room"], g["number"], ply) for g in games for ply, _move in g["rows"])
    moves = {(g["room"], g["number"], *row) for g in games for row in g["rows"]}
    latest = {g["room"]: g for g in sorted(games, key=lambda game: game["number"])}
    acknowledged = {(bot.code, *move) for bot in bots for move in bot.acknowledged}
    told = {(bot.code, *move) for bot in bots for move in bot.told}
    return {
        "lost_moves": len((acknowledged | told) - moves),
        "doubled_moves": sum(count - 1 for count in rows.values()),
        "broken_games": sum(not game["is_whole"] for game in games),
        "clients_out_of_step": sum(not _in_step(bot.game, latest[bot.code]) for bot in bots),
        "rating_faults": sum(game["rating_changes"] != 2 * _is_rated(game) for game in games)
        + sum(not _adds_up(rating) for rating in stored["ratings"]),
    }


def activity(bots, stored):
    return {
        "acknowledged_moves": sum(len(bot.acknowledged) for bot in bots),
        "finished_games": sum(bool(game["ending"]) for game in stored["games"]),
        "rated_games": sum(map(_is_rated, stored["games"])),
        **{f"pushes_{how}": sum(bot.mangled[how] for bot in bots) for how in bots[0].mangled},
    }


def _is_rated(game):
    return game["rated"] and game["ending"] not in (None, "aborted")


def _in_step(seen, game):
    moves = [move for _ply, move in game["rows"]]
    return (seen["number"], seen["moves"], seen["ending"]) == (
        game["number"],
        moves,
        game["ending"],
    )


def _adds_up(rating):
    """One change a game, each starting where the one before ended."""
    changes = rating["changes"]
    return (
        len(changes) == rating["games"]
        and all(earlier[1] == later[0] for earlier, later in pairwise(changes))
        and (not changes or changes[-1][1] == rating["points"])
    )
