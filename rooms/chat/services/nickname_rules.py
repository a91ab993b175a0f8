"""Which nicknames a guest may have.

Letters are of the Latin alphabet, with any accents. Every nickname therefore has a spelling in
A to Z, which can be compared with the accounts' names, the reserved ones and the obscene ones.
"""

import re
import unicodedata

from django.core.exceptions import ValidationError
from django.db.models import Func, Value
from django.db.models.functions import Lower, Replace
from django.utils.translation import gettext

from rooms.accounts.models import User, refuse_reserved_name
from rooms.accounts.names import validate_name

SHORTEST, LONGEST = 2, 20

_PUNCTUATION = " -_.'"
_LETTER = re.compile(r"LATIN (?:CAPITAL|SMALL) LETTER ([A-Z])(?: WITH .+)?")
_OTHER_LETTERS = {"ß": "ss", "æ": "ae", "œ": "oe", "ð": "d", "þ": "th", "\u0131": "i", "ə": "e"}
# What a reader could take for each other. They are replaced in this order.
_LOOK_ALIKES = {"-": "", "_": "", "i": "l", "1": "l", "0": "o", "rn": "m", "vv": "w"}
_DIGITS_AS_LETTERS = str.maketrans("345789", "eastbg")
_RESERVED_WORDS = (
    *("master", "wallpass", "guest", "invitado", "invitada", "visitante"),
    *("admin", "administrator", "administrador", "administradora", "staff", "system", "sistema"),
    *("mod", "moderator", "moderador", "moderadora", "official", "oficial"),
    *("support", "soporte", "suporte"),
)


def clean(typed: str) -> str:
    """The nickname as it is stored, or a `ValidationError`. Nothing typed gives no nickname."""
    # A pasted name may bring marks that cannot be seen, and so could not be deleted by hand.
    visible = "".join(each for each in typed if unicodedata.category(each) != "Cf")
    nickname = " ".join(unicodedata.normalize("NFKC", visible).replace("\u2019", "'").split())
    if not nickname:
        return ""
    if not SHORTEST <= len(nickname) <= LONGEST:
        raise ValidationError(gettext("A nickname has 2 to 20 characters."), "length")
    plain = "".join(map(_in_ascii, nickname))
    words = re.findall(r"[a-z0-9]+", plain)
    if not words:
        raise _bad_characters()
    refuse_reserved_name("".join(words))
    if _is_reserved(words):
        raise ValidationError(gettext("The game uses that name itself. Pick another."), "reserved")
    validate_name(nickname)
    validate_name(plain)
    if _is_like_an_account("".join(words)):
        sentence = gettext("An account has that name, or one very like it. Pick another.")
        raise ValidationError(sentence, "taken")
    return nickname


def _in_ascii(character: str) -> str:
    if character in _PUNCTUATION or character in "0123456789":
        return character
    if letter := _LETTER.fullmatch(unicodedata.name(character, "")):
        return letter[1].lower()
    if character.lower() in _OTHER_LETTERS:
        return _OTHER_LETTERS[character.lower()]
    raise _bad_characters()


def _bad_characters() -> ValidationError:
    sentence = gettext("Use letters (A to Z, with or without accents), digits and spaces.")
    return ValidationError(sentence, "characters")


def _is_reserved(words: list[str]) -> bool:
    """Any run of words counts, so that "The Master 2" and "M a s t e r" do, but not "Masters"."""
    reserved = "|".join(map(_shape, _RESERVED_WORDS))
    runs = ("".join(words[start:end]) for end in range(1, len(words) + 1) for start in range(end))
    return any(
        re.fullmatch(f"(?:{reserved})+", _shape(spelling.translate(_DIGITS_AS_LETTERS)))
        for run in runs
        for spelling in [*re.findall(r"[a-z]+", run), run, run.rstrip("0123456789")]
    )


def _shape(name: str) -> str:
    for old, new in _LOOK_ALIKES.items():
        name = name.replace(old, new)
    return name


def _is_like_an_account(name: str) -> bool:
    shape: Func = Lower("username")
    for old, new in _LOOK_ALIKES.items():
        shape = Replace(shape, Value(old), Value(new))
    return User.objects.alias(shape=shape).filter(shape=_shape(name)).exists()
