"""The editor's form, and the small forms of the admin's other pages."""

import json
from contextlib import suppress
from typing import Any

from django import forms
from django.core import signing
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from puzzles import idea_names, rules
from puzzles.admin import stale_edits
from puzzles.models import Level, Puzzle
from puzzles.services import Json, authoring

_SALT = "puzzles.editor"
_FIRST_TEAMS = {
    "attackers": [
        {"name": "Alex", "start": "D6", "passes": {"forward": 4}},
        {"name": "Bo", "start": {"thirds": ["offense"]}, "badges": ["finisher"]},
    ],
    "goalkeeper": {"square": "C1", "covers": ["L"]},
}


class PuzzleForm(forms.ModelForm[Puzzle]):
    """The editor writes `teams` as JSON; its faults go back as `problems`, each with its path."""

    teams = forms.CharField(required=False, max_length=50_000)
    # What the author started from: the whole puzzle, signed, and the id of its version.
    seen = forms.CharField(required=False)
    based_on = forms.IntegerField(required=False)
    level = forms.TypedChoiceField(
        label=_("Difficulty"),
        choices=[("", _("By its rating")), *Level.choices],
        coerce=int,
        empty_value=None,
        required=False,
    )

    class Meta:
        model = Puzzle
        fields = stale_edits.FIELDS
        help_texts = {
            "hint": _("One line. A lesson shows it at the start; otherwise it is the first hint."),
            "daily_only": _(
                "Players see it on its day, and then in the archive. It is never in the list."
            ),
        }

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.problems: list[Json] = []
        self.others_changes: list[stale_edits.Change] = []
        self._stored = stale_edits.snapshot(self.instance)

    def signed_snapshot(self) -> str:
        return signing.dumps(self._stored, salt=_SALT, compress=True)

    def editor_data(self) -> Json:
        """What was typed, valid or not; before that, what is stored."""
        stored = self.instance.latest.teams if self.instance.latest else _FIRST_TEAMS
        return {"teams": self._typed_teams() or stored, "problems": self.problems}

    def _typed_teams(self) -> Json | None:
        with suppress(ValueError, RecursionError):
            match json.loads(self.data.get("teams", "")):
                case {"attackers": list(), "goalkeeper": dict()} as teams:
                    return dict(teams)
        return None

    def clean_slug(self) -> str:
        return str(self.cleaned_data["slug"]).lower()

    def clean(self) -> Json:
        data = super().clean() or {}
        teams = self._typed_teams()
        if teams is None or "teams" not in data:
            raise forms.ValidationError(gettext("The editor sent no teams. It needs JavaScript."))
        texts = {key: data.get(key) or "-" for key in ("slug", "title", "hint")}
        try:
            data["teams"] = authoring.teams_of(rules.parse_puzzle({**teams, **texts, "format": 1}))
        except rules.InvalidPuzzle as error:
            for problem in error.problems:
                self._report(problem)
        if self.instance.pk and self._is_stale(data):
            text = gettext(
                "Someone else has changed this puzzle, so nothing was saved. What you typed is "
                "still here. Save again to replace their work."
            )
            self.add_error(None, text)
        return data

    def _is_stale(self, data: Json) -> bool:
        """The admin saves in this transaction, so the row stays locked until it has."""
        stored = Puzzle.objects.select_for_update().get(pk=self.instance.pk)
        self._stored = stale_edits.snapshot(stored)
        if all(data.get(key) == value for key, value in self._stored.items()):
            return False  # Save was pressed twice, or both made the same change.
        try:
            seen = signing.loads(data.get("seen", ""), salt=_SALT)
        except signing.BadSignature:
            return data.get("based_on") != stored.latest_id
        self.others_changes = stale_edits.changes(seen, self._stored)
        return bool(seen != self._stored)

    def _report(self, problem: rules.Problem) -> None:
        text = gettext(problem.template) % problem.params
        if problem.path in (("slug",), ("title",), ("hint",)):
            self.add_error(problem.field_name, text)
        else:
            self.problems.append({"path": problem.path, "text": text})
            self.add_error("teams", text)


class ImportForm(forms.Form):
    file = forms.FileField(label=_("JSON file"), allow_empty_file=True)
    replace = forms.BooleanField(
        label=_("Replace puzzles that have the same slug"),
        help_text=_("Players keep the published teams until you publish the new ones."),
        required=False,
    )


class GenerateForm(forms.Form):
    theme = forms.ChoiceField(
        label=_("Idea"), choices=[("", _("Any idea")), *idea_names.NAMES.items()], required=False
    )
    par = forms.IntegerField(
        label=_("Par"), min_value=5, max_value=9, required=False, help_text=_("5 to 9, or any.")
    )
    seed = forms.IntegerField(
        label=_("Seed"),
        min_value=0,
        max_value=10**9,
        required=False,
        help_text=_("The same idea, par and seed give the same puzzle. Empty picks one at random."),
    )
