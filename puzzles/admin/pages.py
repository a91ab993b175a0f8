"""The admin's pages for import, export, generation and test play."""

import secrets

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.http import content_disposition_header
from django.utils.translation import gettext
from django.views.decorators.http import require_safe

from puzzles.admin.common import page, require_permissions
from puzzles.admin.forms import GenerateForm, ImportForm
from puzzles.models import Attempt, Job, Puzzle
from puzzles.services import authoring, library
from puzzles.views.play import play_screen
from rooms.common.refusals import Refusal


def import_file(request: HttpRequest) -> HttpResponse:
    require_permissions(request, "add_puzzle")
    form = ImportForm(request.POST, request.FILES) if request.method == "POST" else ImportForm()
    if form.is_valid():
        replace = form.cleaned_data["replace"]
        if replace:
            require_permissions(request, "change_puzzle")
        try:
            contents = library.read(form.cleaned_data["file"])
            outcomes = library.import_puzzles(contents, replace=replace)
        except Refusal as refusal:
            for line in (gettext("Nothing was imported."), *str(refusal).splitlines()):
                form.add_error("file", line)
            if refusal.code == "slug_taken" and not replace:
                form.add_error(
                    "replace", gettext("Tick this to replace them, or change the slugs.")
                )
        else:
            messages.success(request, library.summary(outcomes))
            return redirect("admin:puzzles_puzzle_changelist")
    return page(request, "import", form=form, title=gettext("Import puzzles"))


def download(puzzles: list[Puzzle], file_format: int) -> HttpResponse:
    name = puzzles[0].slug if len(puzzles) == 1 else "puzzles"
    headers = {"Content-Disposition": content_disposition_header(True, f"{name}.json")}
    text = library.export(puzzles, file_format)
    return HttpResponse(text, content_type="application/json", headers=headers)


def _format_asked(request: HttpRequest) -> int:
    return 2 if request.GET.get("format") == "2" else 1


@require_safe
def export_all(request: HttpRequest) -> HttpResponse:
    require_permissions(request, "view_puzzle")
    return download(list(Puzzle.objects.select_related("latest")), _format_asked(request))


@require_safe
def export_one(request: HttpRequest, pk: int) -> HttpResponse:
    require_permissions(request, "view_puzzle")
    return download([get_object_or_404(Puzzle, pk=pk)], _format_asked(request))


def generate(request: HttpRequest) -> HttpResponse:
    require_permissions(request, "add_puzzle")
    form = GenerateForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        seed, par, theme = (form.cleaned_data[key] for key in ("seed", "par", "theme"))
        authoring.generate(secrets.randbelow(10**6) if seed is None else seed, par, theme or None)
        return redirect("admin:puzzles_generate")
    jobs = list(Job.objects.filter(kind=Job.Kind.GENERATE).order_by("-pk")[:10])
    owed = sum(job.is_owed for job in jobs)
    title = gettext("Generate a draft")
    return page(request, "generate", form=form, jobs=jobs, owed=owed, title=title)


@require_safe
def test_play(request: HttpRequest, pk: int) -> HttpResponse:
    require_permissions(request, "view_puzzle")
    version = get_object_or_404(Puzzle, pk=pk).latest
    assert version is not None
    return play_screen(request, version, Attempt.TEST)
