"""Titles and hints for generated puzzles. They are made of parts, so that any can be translated."""

from collections.abc import Callable
from functools import cache
from itertools import product
from random import Random

from puzzles.generator._squad import ATTACKERS, DEFENDERS
from puzzles.rules import Puzzle, gettext_noop
from puzzles.solver import ideas_of, solve

# A title is an occasion and a setting. It says nothing of the solution.
_OCCASIONS = (
    gettext_noop("Derby"),
    gettext_noop("Cup final"),
    gettext_noop("Friendly match"),
    gettext_noop("Extra time"),
    gettext_noop("Semi-final"),
    gettext_noop("Play-off"),
    gettext_noop("Rematch"),
    gettext_noop("Debut"),
    gettext_noop("Warm-up"),
    gettext_noop("Training"),
    gettext_noop("Kickabout"),
    gettext_noop("Quarter-final"),
    gettext_noop("Comeback"),
    gettext_noop("Counter-attack"),
    gettext_noop("Last chance"),
    gettext_noop("Second half"),
    gettext_noop("First leg"),
    gettext_noop("Return leg"),
    gettext_noop("Season opener"),
    gettext_noop("Farewell match"),
    gettext_noop("Title race"),
    gettext_noop("Away day"),
    gettext_noop("Showdown"),
    gettext_noop("Upset"),
    gettext_noop("Late winner"),
    gettext_noop("Equalizer"),
    gettext_noop("Masterclass"),
    gettext_noop("Trial match"),
    gettext_noop("Charity match"),
    gettext_noop("Team goal"),
    gettext_noop("Stoppage time"),
)
_SETTINGS = (
    gettext_noop("%(occasion)s in the rain"),
    gettext_noop("%(occasion)s in the snow"),
    gettext_noop("%(occasion)s in the fog"),
    gettext_noop("%(occasion)s in the mud"),
    gettext_noop("%(occasion)s in the wind"),
    gettext_noop("%(occasion)s in the sun"),
    gettext_noop("%(occasion)s at dawn"),
    gettext_noop("%(occasion)s at dusk"),
    gettext_noop("%(occasion)s at midnight"),
    gettext_noop("%(occasion)s at noon"),
    gettext_noop("%(occasion)s by the sea"),
    gettext_noop("%(occasion)s by the river"),
    gettext_noop("%(occasion)s by the lake"),
    gettext_noop("%(occasion)s on the beach"),
    gettext_noop("%(occasion)s on the island"),
    gettext_noop("%(occasion)s on the rooftop"),
    gettext_noop("%(occasion)s in the park"),
    gettext_noop("%(occasion)s in the valley"),
    gettext_noop("%(occasion)s in the mountains"),
    gettext_noop("%(occasion)s in the desert"),
    gettext_noop("%(occasion)s in the old town"),
    gettext_noop("%(occasion)s in the schoolyard"),
    gettext_noop("%(occasion)s at the harbor"),
    gettext_noop("%(occasion)s under the lights"),
    gettext_noop("%(occasion)s under the stars"),
    gettext_noop("%(occasion)s after the storm"),
    gettext_noop("%(occasion)s behind closed doors"),
    gettext_noop("%(occasion)s before a full house"),
    gettext_noop("%(occasion)s on frozen grass"),
    gettext_noop("%(occasion)s in the village"),
    gettext_noop("%(occasion)s at the border"),
    gettext_noop("%(occasion)s beside the railway"),
)
_HINTS = {
    "trap": (
        gettext_noop(
            "%(name)s has a reaction that fires only once. Set it off while it can do no harm."
        ),
        gettext_noop(
            "The pass that you need fails the first time. Make %(name)s react to another one first."
        ),
        gettext_noop("Waste a pass on %(name)s. Once the reaction is Used, a way opens."),
    ),
    "decoy": (
        gettext_noop(
            "%(name)s stands in the way of the ball. Which pass makes that defender move?"
        ),
        gettext_noop("Play one pass only to draw %(name)s out of position, then use the gap."),
        gettext_noop("You need the lane that %(name)s is guarding. Offer a bait first."),
    ),
    "return": (
        gettext_noop("Passing once is not enough for %(name)s: the ball has to come back."),
        gettext_noop("Give it and get it back. %(name)s has the ball more than once."),
        gettext_noop("The defense looks different the second time that %(name)s has the ball."),
    ),
    "step": (
        gettext_noop("One step with the ball gives %(name)s a new angle."),
        gettext_noop("%(name)s should not pass from the spot where the ball is. Step first."),
        gettext_noop("Look at what %(name)s could reach from a neighbouring square."),
    ),
    "run": (
        gettext_noop("%(name)s has to move without the ball before being of real use."),
        gettext_noop("No starting square is good enough for %(name)s. Plan a run."),
        gettext_noop("A run by %(name)s opens a pass that was not there."),
    ),
    "header": (
        gettext_noop("The last pass goes through the air. Who can cross to %(name)s?"),
        gettext_noop("%(name)s scores with a header. Work backward from the cross."),
        gettext_noop("Get the ball to someone who can lift it onto %(name)s's head."),
    ),
    "long-shot": (
        gettext_noop("There is no need to get close. %(name)s can score from far out."),
        gettext_noop(
            "Look at %(name)s's shot range, and find a clear sight of goal from distance."
        ),
        gettext_noop("Stay onside, and let %(name)s shoot from outside the box."),
    ),
    "finisher": (
        gettext_noop("More than one player can shoot, but the move has to end with %(name)s."),
        gettext_noop("One Finisher is a distraction. Build the move for %(name)s."),
        gettext_noop("Choose your Finisher with care: the quickest goal is %(name)s's."),
    ),
    "bench": (
        gettext_noop("Not everyone should play. Ask whether %(name)s is only in the way."),
        gettext_noop("The team needs room more than it needs %(name)s. Use the bench."),
        gettext_noop("Fewer can be better. Try it without %(name)s."),
    ),
}


def title_for(number: int) -> str:
    """The two lists' lengths share no factor, so every pair comes up before one comes again."""
    return _SETTINGS[number * 5 % len(_SETTINGS)] % {
        "occasion": _OCCASIONS[number * 7 % len(_OCCASIONS)]
    }


def hint_for(rng: Random, puzzle: Puzzle, idea: str) -> str:
    """For a puzzle that needs the idea."""
    solution = solve(puzzle)
    assert solution is not None
    return rng.choice(_HINTS[idea]) % {"name": ideas_of(puzzle, solution)[idea]}


def is_generated(text: str) -> bool:
    return text in _parts()


def translated(text: str, translate: Callable[[str], str]) -> str:
    """A title or a hint that was made here. Any other text stays as it is."""
    if not is_generated(text):
        return text
    template, gap, word = _parts()[text]
    return translate(template) % {gap: word if gap == "name" else translate(word)}


@cache
def _parts() -> dict[str, tuple[str, str, str]]:
    names = ("Alex", *DEFENDERS, *(name for group in ATTACKERS for name in group))
    hints = (hint for group in _HINTS.values() for hint in group)
    parts = (*product(_SETTINGS, ["occasion"], _OCCASIONS), *product(hints, ["name"], names))
    return {template % {gap: word}: (template, gap, word) for template, gap, word in parts}
