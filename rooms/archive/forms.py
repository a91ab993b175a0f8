from django import forms
from django.http import HttpRequest

from games.records import Convention
from rooms.accounts.identity import current_player
from rooms.archive.services import reading
from rooms.common import limits
from rooms.common.refusals import Refusal

# Even a short text may take this much work, counted in kilobytes read.
_LEAST_COST = 10


class RecordForm(forms.Form):
    text = forms.CharField(required=False, strip=False)
    file = forms.FileField(required=False)
    convention = forms.ChoiceField(choices=[(it, it) for it in Convention], required=False)


def submitted_text(request: HttpRequest) -> tuple[str, Convention | None]:
    """What the file holds or, with no file, the text; and the convention asked for."""
    form = RecordForm(request.POST, request.FILES)
    if not form.is_valid():
        raise Refusal("bad_form", " ".join(str(it) for each in form.errors.values() for it in each))
    upload, convention = form.cleaned_data["file"], form.cleaned_data["convention"]
    # A browser sends each typed line break as two characters.
    source = upload.read() if upload else form.cleaned_data["text"].replace("\r\n", "\n")
    text = reading.text_of(source)
    spend_on_reading(request, max(min(len(source), reading.HEAD_CHARACTERS) // 1024, _LEAST_COST))
    return text, Convention(convention) if convention else None


def spend_on_reading(request: HttpRequest, kilobytes: int) -> None:
    limits.spend(limits.READING, request, current_player(request), kilobytes)
