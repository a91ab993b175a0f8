"""The forms that change the calendar of dailies."""

from datetime import date
from typing import Any, cast

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from puzzles.models import Puzzle
from puzzles.services import daily
from puzzles.services.schedule import Seen
from rooms.common.refusals import Refusal


def _date_field(**options: Any) -> forms.DateField:
    return forms.DateField(
        input_formats=["%Y-%m-%d"],
        widget=forms.DateInput({"type": "date"}, "%Y-%m-%d"),
        error_messages={"invalid": _("Give the date as year-month-day, such as 2031-04-28.")},
        **options,
    )


class ScheduleForm(forms.Form):
    date = _date_field()


class DaysForm(forms.Form):
    """A ticked day comes with the id of the puzzle that was shown on it: "2031-04-28 17"."""

    days = forms.Field(
        widget=forms.MultipleHiddenInput, error_messages={"required": _("Tick a day first.")}
    )
    to = _date_field(label=_("New date"), required=False)

    def clean_days(self) -> list[Seen]:
        try:
            pairs = (value.split() for value in self.cleaned_data["days"])
            return sorted({date.fromisoformat(day): int(pk) for day, pk in pairs}.items())
        except ValueError:
            raise forms.ValidationError(gettext("Tick a day first.")) from None

    def ticked(self, count: int, otherwise: str) -> list[Seen]:
        if len(self.cleaned_data["days"]) != count:
            raise Refusal("wrong_count", otherwise)
        return list(self.cleaned_data["days"])


class ScheduleManyForm(forms.Form):
    puzzles = forms.TypedMultipleChoiceField(
        label=_("Puzzles"),
        coerce=int,
        widget=forms.SelectMultiple({"size": 16}),
        help_text=_("Only published puzzles are listed. They take their days in this order."),
    )
    first = _date_field(
        label=_("First day"), help_text=_("Days that are already scheduled are passed over.")
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self._published = daily.last_dates()
        field = cast(forms.ChoiceField, self.fields["puzzles"])
        field.choices = [(it.pk, _label(it, last)) for it, last in self._published.items()]

    def clean_puzzles(self) -> list[Puzzle]:
        chosen = set(self.cleaned_data["puzzles"])
        return [puzzle for puzzle in self._published if puzzle.pk in chosen]


def _label(puzzle: Puzzle, last: date | None) -> str:
    notes = [str(puzzle.difficulty.label)]
    if puzzle.daily_only:
        notes.append(gettext("daily only"))
    if last:
        notes.append(gettext("the daily on %(date)s") % {"date": last})
    return f"{puzzle.title} ({', '.join(notes)})"
