"""The shipped puzzles' titles and hints in the reader's language."""

from functools import cache

from django.utils.translation import pgettext

from puzzles import catalogue

CONTEXT = "shipped puzzle"


def translated(slug: str, text: str) -> str:
    """A puzzle's title or hint. What staff have written or changed stays as they wrote it."""
    return pgettext(CONTEXT, text) if (slug, text) in _shipped() else text


@cache
def _shipped() -> frozenset[tuple[str, str]]:
    puzzles = [entry.puzzle for entry in catalogue.entries()]
    return frozenset(
        (each.slug, text) for each in puzzles for text in (each.title, each.hint) if text
    )
