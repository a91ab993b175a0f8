"""Text that someone has typed or pasted."""

# For `str.translate`: a byte-order mark, and the other characters that take no space.
INVISIBLE = dict.fromkeys(map(ord, "\ufeff\u200b\u200c\u200d\u200e\u200f\u2060"))
_SHOWN_CHARACTERS = 20


def quotable(text: str) -> str:
    """Short and printable enough to stand in a sentence."""
    shown = text if len(text) <= _SHOWN_CHARACTERS else text[:_SHOWN_CHARACTERS] + "…"
    return "".join(character if character.isprintable() else "\ufffd" for character in shown)
