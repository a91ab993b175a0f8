"""One month of a calendar, as the archive and the admin page through them."""

import calendar
import re
from dataclasses import dataclass
from datetime import date

from puzzles.days import DAY, span


@dataclass(frozen=True)
class Month:
    first: date
    previous: date | None
    next: date | None

    @property
    def days(self) -> list[date]:
        length = calendar.monthrange(self.first.year, self.first.month)[1]
        return span(self.first, self.first.replace(day=length))


def chosen(text: str | None, usual: date, earliest: date, latest: date) -> Month:
    """The month that `text` names, as in "2031-04", or the nearest to it between the two dates."""
    found = re.fullmatch(r"([1-9][0-9]{3})-(0[1-9]|1[0-2])", text or "")
    wanted = date(int(found[1]), int(found[2]), 1) if found else usual
    first = max(earliest, min(wanted, latest)).replace(day=1)
    before, after = first - DAY, (first + DAY * 31).replace(day=1)
    return Month(first, before if before >= earliest else None, after if after <= latest else None)
