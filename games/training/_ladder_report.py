"""What `manage.py ladder_bench` prints. The tables are Markdown, to be pasted into the docs."""

from collections.abc import Sequence

from games.training._ladder_fit import Ratings
from games.training._ladder_games import Game, Results


def report(results: Results) -> str:
    """Ratings are counted from the last odds."""
    odds = list(dict.fromkeys(each for each, _ in results))
    players = list(dict.fromkeys(name for _, name in results))
    ratings = Ratings({key: [game.points for game in games] for key, games in results.items()})
    scores = [[each, *(_score(results[each, name]) for name in players)] for each in odds]
    steps = ["", *map(ratings.difference, odds[1:], odds)]
    difficulties = [
        [each, ratings.difference(each, odds[-1]), step]
        for each, step in zip(odds, steps, strict=True)
    ]
    skills = [[name, ratings.difference(name, odds[-1])] for name in players]
    parts = (
        _table(["Odds", *players], scores),
        _table(["Odds", "Difficulty", "Step"], difficulties),
        _table(["Player", "Skill"], skills),
        _conduct([game for games in results.values() for game in games]),
    )
    return "\n\n".join(parts)


def _score(games: Sequence[Game]) -> str:
    return f"{sum(game.points for game in games):g}/{len(games)}"


def _table(heading: Sequence[str], rows: Sequence[Sequence[object]]) -> str:
    rule = ["---", *["--:"] * (len(heading) - 1)]
    return "\n".join(f"| {' | '.join(map(str, row))} |" for row in (heading, rule, *rows))


def _conduct(games: Sequence[Game]) -> str:
    lost = [game for game in games if game.points == 1]
    drawn = sum(game.points == 0.5 for game in games)
    return (
        f"Of {len(games)} games, Master drew {drawn} and lost {len(lost)}. In those that it lost, "
        f"{sum(game.onward_steps for game in lost)} of its {sum(game.steps for game in lost)} pawn "
        f"moves took a shortest way home, and it ended "
        f"{sum(game.walls_left > 0 for game in lost)} with a wall in hand."
    )
