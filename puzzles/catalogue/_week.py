"""The dailies' week, which rises from an easy Monday to a hard weekend."""

from bisect import bisect

# The lowest rating of each day from Tuesday on.
_FLOORS = (22, 27, 29, 32, 35, 40)
DAYS = len(_FLOORS) + 1
# An Easy puzzle suits Monday or Tuesday, a Medium one the next three days, a Hard one the weekend.
MEDIUM_RATING, HARD_RATING = _FLOORS[1], _FLOORS[4]


def weekday_of(rating: int) -> int:
    """The day that a puzzle suits. Monday is 0."""
    return bisect(_FLOORS, rating)
