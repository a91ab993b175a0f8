"""Round brackets: they hold a variation, or a remark in words."""

from games._i18n import gettext_noop
from games.records._errors import RecordError
from games.records._prose import is_near_move
from games.records._record import RESULTS
from games.records._tokens import Kind, Token

MAX_DEPTH = 20
_SCORES = set(RESULTS.values())

Item = Token | list["Item"]


def nest(tokens: list[Token], text: str) -> list[Item]:
    """Each variation becomes a list, and each remark a comment."""
    items: list[Item] = []
    outer: list[tuple[Token, list[Item]]] = []
    for token in tokens:
        if token.kind is Kind.OPEN:
            if len(outer) == MAX_DEPTH:
                raise RecordError(
                    gettext_noop("Variations may be nested only %(limit)s deep."), limit=MAX_DEPTH
                )
            outer.append((token, items))
            items = []
        elif token.kind is Kind.CLOSE and outer:
            (opening, around), inside = outer.pop(), items
            remark = Token(Kind.COMMENT, text[opening.start + 1 : token.start], opening.start)
            inside = [
                it
                for it in inside
                if not (isinstance(it, Token) and it.kind is Kind.WORD and it.text in _SCORES)
            ]
            around.append(inside if _is_variation(inside) else remark)
            items = around
        elif token.text in ("{", "}", ")") and token.kind is not Kind.COMMENT:
            raise _unmatched(token)
        else:
            items.append(token)
    if outer:
        raise _unmatched(outer[-1][0])
    return items


def _is_variation(items: list[Item]) -> bool:
    tokens = [item for item in items if isinstance(item, Token)]
    words = [it for it in tokens if it.kind in (Kind.WORD, Kind.LINK) and not it.text.isdecimal()]
    return any(token.kind is Kind.MOVE for token in tokens) and all(map(is_near_move, words))


def _unmatched(bracket: Token) -> RecordError:
    return RecordError(
        gettext_noop("A comment or a variation has a “%(bracket)s” with no bracket to match it."),
        bracket=bracket.text,
    )
