import unicodedata
from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from games.pairing import POINTS
from rooms.accounts.names import validate_name
from rooms.chat.services.text import one_line
from rooms.models import TIME_CONTROLS
from rooms.tournaments.models import (
    LONGEST_PAUSE_SECONDS,
    MOST_ROUNDS,
    USUAL_PAUSE_SECONDS,
    System,
)


class TournamentForm(forms.Form):
    """Its `cleaned_data` are a new tournament's fields."""

    name = forms.CharField(label=_("Name"), max_length=60, validators=[validate_name])
    system = forms.ChoiceField(choices=System.choices, initial=System.SWISS)
    rounds = forms.IntegerField(
        label=_("Rounds"),
        min_value=1,
        max_value=MOST_ROUNDS,
        initial=5,
        required=False,
        help_text=_(
            "Five rounds find a winner among 32 players. With fewer than two players for each "
            "round, a Swiss may end early, and a round robin is better."
        ),
    )
    time_control = forms.ChoiceField(choices=[(it, it) for it in TIME_CONTROLS], initial="5+3")
    # A checkbox's own widget would take "0" for yes.
    rated = forms.BooleanField(required=False, widget=forms.HiddenInput)
    pause_seconds = forms.IntegerField(
        label=_("Seconds between rounds"),
        min_value=0,
        max_value=LONGEST_PAUSE_SECONDS,
        initial=USUAL_PAUSE_SECONDS,
        required=False,
    )
    manual = forms.BooleanField(required=False)

    def clean_name(self) -> str:
        name = one_line(" ".join(self.cleaned_data["name"].split()))
        if not any(unicodedata.category(each)[0] in "LNS" for each in name):
            raise forms.ValidationError(self.fields["name"].error_messages["required"], "required")
        return name

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        if data.get("system") == System.ROUND_ROBIN:  # Its rounds follow from its players.
            self.errors.pop("rounds", None)
            data["rounds"] = 0
        elif "rounds" in data and data["rounds"] is None:
            self.add_error("rounds", gettext("Say how many rounds there are."))
        if data.pop("manual", False):
            self.errors.pop("pause_seconds", None)
            data["pause_seconds"] = None
        elif data.get("pause_seconds") is None:
            data["pause_seconds"] = USUAL_PAUSE_SECONDS
        return data


class ResultForm(forms.Form):
    result = forms.ChoiceField(choices=[(it, it) for it in POINTS])
    seen = forms.CharField(required=False)
