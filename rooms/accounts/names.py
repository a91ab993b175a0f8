"""Refusing obscene names. docs/running/moderation.md gives the rules, and what they refuse."""

import re
import unicodedata
from collections.abc import Iterator
from functools import cache

from django.core.exceptions import ValidationError
from django.utils.translation import gettext

_LANGUAGES = ("english", "spanish", "portuguese")
# The lists are made for sentences. As a name, each of these is somebody's, or an everyday word.
_INNOCENT = """
    aborto amador aranha ariano asesinato asno bareback bastinado biscate bissexual bs burro butt
    caca cerveja chupeton comer concha cona consolo coon coons cornhole cu cumming dick domination
    drogas escort grope guro hardcore heroina heterosexual hoe homosexual hooker inferno infierno
    kike lesbica lolita maciza maldito mama marica martillo mf negro orina pau pinche pinto pis
    playboy poon quim saco santorum scat semen shota shrimping simp skeet snatch snowballing spunk
    suck sucks tit torneira trio veado xana xx xxx
"""
_UNLISTED = "buceta dickhead fag kikes pendejo puto wanker whore"
# A shorter word counts only by itself, or Hancock and Yamashita could not play.
_SHORTEST_INSIDE = 7
_ALSO_INSIDE = (
    "fuck|bitch|faggot|hitler|mierda|(?<!s)nigger|(?<!s)cunt|pussy(?!cat|foot)"
    "|(big|my)(dick|cock)|dicksuck"
)
# These are inside "trimming", "thumping", "cebollera" and other everyday words.
_NEVER_INSIDE = "bollera esperma humping racista rimming transar travesti vibrador vibrator"
# A short entry also counts with only these before and after it.
_BEFORE = ("", "big", "cum", "dumb", "eat", "my", "your")
_AFTER = ("", "s", "bag", "face", "head", "hole", "lover", "madre", "sucker")
_SURNAMES_LIKE_PLURALS = {"porras", "smuts"}
_DIGITS_AS_LETTERS = str.maketrans("013457", "oieast")


def validate_name(name: str) -> None:
    """Raise `ValidationError` for an obscene name."""
    if is_obscene(name):
        raise ValidationError(gettext("That name may offend. Pick another."), "obscene")


def is_obscene(name: str) -> bool:
    listed, inside = _word_lists()
    words = set(_readings(_unaccented(name))) - _SURNAMES_LIKE_PLURALS
    return any(_cores(word) & listed or inside.search(word) for word in words)


def _cores(word: str) -> set[str]:
    return {word.removeprefix(start).removesuffix(end) for start in _BEFORE for end in _AFTER}


def _readings(name: str) -> Iterator[str]:
    """Each word of the name, as it is written and with the usual disguises taken off."""
    parts = re.findall(r"[A-Za-z0-9]+", name)
    humps = re.findall(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])", name)
    for word in {*parts, *humps, *re.findall(r"[A-Za-z]+", name), *_spelt_out(parts)}:
        word = word.lower()
        for spelling in {word, word.rstrip("0123456789")}:
            plain = spelling if spelling.isdecimal() else spelling.translate(_DIGITS_AS_LETTERS)
            yield from (re.sub(r"(.)\1\1+", kept, plain) for kept in (r"\1", r"\1\1"))


def _spelt_out(parts: list[str]) -> list[str]:
    """Single letters make one word, and so do the parts of a long entry. "Ana_L" does not."""
    whole = "".join(parts)
    is_one_word = len(whole) == len(parts) or (
        len(whole) >= _SHORTEST_INSIDE and whole.lower() in _word_lists()[0]
    )
    return [whole] if is_one_word else []


def _unaccented(text: str) -> str:
    """Ñ is a letter of its own: "coño" is not "cono"."""
    spelt = text.replace("ñ", "ny").replace("Ñ", "NY")
    return unicodedata.normalize("NFKD", spelt).encode("ascii", "ignore").decode()


@cache
def _word_lists() -> tuple[frozenset[str], re.Pattern[str]]:
    """The words that are refused by themselves, and those that are refused inside another too."""
    from glin_profanity.data.dictionary import dictionary  # slow to import, and seldom needed

    entries = [entry for language in _LANGUAGES for entry in dictionary.get_words(language)]
    plain = {_unaccented(entry).lower() for entry in [*entries, *_UNLISTED.split()]}
    words = {word for word in plain - set(_INNOCENT.split()) if word.isalpha()}
    phrases = {entry.replace(" ", "") for entry in plain if entry.count(" ") >= 2}
    long = {word for word in words if len(word) >= _SHORTEST_INSIDE} - set(_NEVER_INSIDE.split())
    return frozenset(words | phrases), re.compile("|".join([_ALSO_INSIDE, *long]))
