"""The titles and hints of shipped and generated puzzles, in the reader's language."""

from functools import cache

from django.utils.translation import gettext, pgettext

from puzzles.catalogue._files import open_rows
from puzzles.generator import _texts as generated

CONTEXT = "shipped puzzle"


def translated(slug: str, text: str) -> str:
    """A puzzle's title or hint. What staff have written or changed stays as they wrote it."""
    if (slug, text) in written():
        return pgettext(CONTEXT, text)
    return generated.translated(text, gettext)


@cache
def written() -> dict[tuple[str, str], None]:
    """Each slug with each of its texts, in order, but for those that the generator made."""
    puzzles = [row["puzzle"] for row in open_rows()]
    texts = ((it["slug"], it[key]) for it in puzzles for key in ("title", "hint") if key in it)
    return {(slug, text): None for slug, text in texts if not generated.is_generated(text)}
