"""Why a record is refused."""

from games._i18n import gettext_noop
from games._text import quotable
from games.rules import MoveError, PositionError, Side


class RecordError(ValueError):
    """A record that cannot be read. `template % params` is the sentence, in English.

    In a text of several games, `game` is the number of the one at fault.
    """

    def __init__(self, template: str, **params: str | int) -> None:
        super().__init__(template % params)
        self.template = template
        self.params = params
        self.game: int | None = None

    def __str__(self) -> str:
        sentence = self.template % self.params
        return sentence if self.game is None else f"Game {self.game}: {sentence}"


class BadRecordMove(RecordError):
    """A move of a record is malformed or illegal. `number` counts both sides' moves from 1.

    `side` is whose move it is, and `pair` its number in the standard form.
    """

    def __init__(self, number: int, text: str, error: MoveError, first: Side = Side.BLUE) -> None:
        super().__init__(
            gettext_noop("Move %(number)s, “%(text)s”: %(rule)s"),
            number=number,
            text=quotable(text),
            rule=error.reason.sentence,
        )
        self.number = number
        self.text = text
        self.reason = error.reason
        self.pair, self.side = (number + first + 1) // 2, Side((number + first - 1) % 2)


class BadRecordPosition(RecordError):
    """A record's starting position is malformed or impossible."""

    def __init__(self, error: PositionError) -> None:
        super().__init__(error.template, **error.params)
        self.reason = error.reason


class SeveralGames(RecordError):
    """One game was expected, and the text holds `count`."""

    def __init__(self, count: int) -> None:
        super().__init__(gettext_noop("That text holds %(count)s games, not one."), count=count)
        self.count = count


class AmbiguousRecord(RecordError):
    """The moves are illegal as they stand, and legal under more than one other convention."""

    def __init__(self) -> None:
        super().__init__(
            gettext_noop(
                "These moves are not in the standard notation, and fit more than one other "
                "convention. Choose how to read them."
            )
        )
