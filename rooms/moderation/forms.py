"""What a player says in a report."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from rooms.moderation.models import LONGEST_NOTE, Topic
from rooms.moderation.services.subjects import Subject

_TOPICS = [
    (Topic.PLAYER, _("How they behave: abuse, cheating or stalling")),
    (Topic.NAME, _("Their name is offensive")),
]


class _NoteField(forms.CharField):
    def to_python(self, value: Any) -> str:
        """A browser counts a line break as one character, and sends it as two."""
        return (super().to_python(value) or "").replace("\r\n", "\n")


class ReportForm(forms.Form):
    """It asks for the topic only where there is a choice."""

    topic = forms.ChoiceField(choices=_TOPICS, initial=Topic.PLAYER, widget=forms.RadioSelect)
    note = _NoteField(
        label=_("What happened? (optional)"),
        required=False,
        max_length=LONGEST_NOTE,
        widget=forms.Textarea({"rows": 3}),
    )

    def __init__(self, subject: Subject, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self._only_topic = Topic.MESSAGE if subject.message else Topic.PLAYER
        if subject.message or not subject.chose_their_name:
            del self.fields["topic"]

    @property
    def chosen_topic(self) -> Topic:
        return Topic(self.cleaned_data.get("topic", self._only_topic))
