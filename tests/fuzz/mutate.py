"""Spoiling sound inputs: as text, as bytes, and as JSON values."""

import copy
import json
import re

from games.rules import Position

AWKWARD = [
    *"\0\t\n\r \x0b\x1c\x7f\x85\xa0\"'\\%{}[]<>&.,;:#*-+/()",
    *"\ud800\udfff\ufeff\u200b\u202e\u2028\u0301\uffff\U0001f600",
    *"\u00df\u0130\u0131\u017f\u212a\ufdfa\u00b2\u00bd\u0663\uff45\uff12",  # they fold, or count
    *["", "%s", "%(name)s", "{0}", "\\u0000", "\\ud800", "../", "<img src=x>", "' OR 1 --"],
    *["0", "-1", "1e999", "NaN", "Infinity", "null", "true", "2147483648", "9" * 30, "9" * 5000],
]
VALUES = [
    None,
    True,
    False,
    0,
    1,
    2,
    -1,
    0.5,
    1.0,
    2**31,
    2**63,
    10**40,
    float("nan"),
    [],
    {},
    [[]],
]
_ENCODINGS = ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-be", "cp1252"]


def text(random, source, words=(), longest=100_000):
    for _change in range(random.choice([1, 1, 1, 2, 3, 8])):
        parts = re.split(r"(\W)", source) if random.random() < 0.5 else source
        start = random.randint(0, len(parts))
        end = start + random.choice([0, 0, 1, 1, 2, 5, len(parts)])
        head, cut, tail = ("".join(p) for p in (parts[:start], parts[start:end], parts[end:]))
        new = random.choice(words if words and random.random() < 0.5 else AWKWARD)
        new = random.choice([new, new, new, "", cut * 2, cut.swapcase(), _any_letter(random)])
        if random.random() < 0.01:  # Long runs are what make a pattern backtrack.
            unit = new + random.choice(["", " ", *AWKWARD[:40]])
            new = unit * (random.choice([100, 1000, longest]) // max(1, len(unit)))
        source = (head + new + tail)[:longest]
    return source


def _any_letter(random):
    return chr(random.randrange(random.choice([0x80, 0x3000, 0x110000])))


def encoded(random, source):
    roll = random.random()
    if roll < 0.02:
        return random.randbytes(random.randrange(200))
    if roll < 0.15:
        data = bytearray(source.encode(random.choice(_ENCODINGS), "replace"))
        if data and random.random() < 0.5:
            data[random.randrange(len(data))] = random.randrange(256)
        return bytes(data[: -1 if random.random() < 0.2 else None])
    return source.encode(errors="surrogatepass")


def value(random, sound, words=()):
    """A copy with one member replaced, removed, repeated or renamed, at any depth."""
    root = [copy.deepcopy(sound)]
    places = list(_places(root))
    holder, key = random.choice(places)
    other, other_key = random.choice(places)
    match random.randrange(7):
        case 0 if holder is not root:
            del holder[key]
        case 1 if isinstance(holder, dict):
            holder[random.choice([*words, *AWKWARD])] = holder.pop(key)
        case 1 if holder is not root:
            holder.extend([holder[key]] * random.choice([1, 20]))
        case 2:
            holder[key] = copy.deepcopy(other[other_key])
        case 3 | 4 if isinstance(holder[key], str):
            holder[key] = text(random, holder[key], words, 2000)
        case _:
            holder[key] = copy.deepcopy(random.choice(random.choice([VALUES, words or AWKWARD])))
    return root[0]


def _places(holder):
    for key in list(holder) if isinstance(holder, dict) else range(len(holder)):
        yield holder, key
        if isinstance(holder[key], dict | list):
            yield from _places(holder[key])


def document(random, sound, words=(), longest=100_000):
    """JSON text, spoilt in its values, in its syntax, or both."""
    changes = random.choice([0, 1, 1, 1, 2, 4])
    for _change in range(changes):
        sound = value(random, sound, words)
    source = json.dumps(sound, ensure_ascii=random.random() < 0.7)
    return text(random, source, words, longest) if not changes or random.random() < 0.1 else source


def game(random, length):
    """The moves of a legal game."""
    position, moves = Position(), []
    while len(moves) < length and not position.is_over:
        moves.append(random.choice(sorted(position.legal_moves())))
        position = position.play(moves[-1])
    return moves
