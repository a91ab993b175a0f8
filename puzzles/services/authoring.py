"""What staff do to a puzzle: edit, prove, publish, duplicate and generate."""

from dataclasses import replace
from itertools import count
from typing import Any

from django.db import transaction
from django.db.models import Max
from django.utils import timezone
from django.utils.translation import gettext

from puzzles import rules
from puzzles.models import Daily, Job, Puzzle, Version, today
from puzzles.services import jobs

Json = dict[str, Any]


class Refused(Exception):
    """Something that staff asked for cannot be done. The message says why."""


def teams_of(content: rules.Puzzle) -> Json:
    data = rules.to_data(content)
    return {key: data[key] for key in ("attackers", "goalkeeper", "defenders") if key in data}


def content_of(puzzle: Puzzle) -> rules.Puzzle:
    """The puzzle as the editor shows it, and as a file holds it."""
    assert puzzle.latest is not None
    return replace(puzzle.latest.parsed, slug=puzzle.slug, title=puzzle.title, hint=puzzle.hint)


def _locked(puzzle: Puzzle) -> Puzzle:
    return Puzzle.objects.select_for_update().get(pk=puzzle.pk)


@transaction.atomic
def set_teams(puzzle: Puzzle, teams: Json) -> None:
    """Make these the puzzle's latest teams, and have them solved. Players see no change."""
    previous = _locked(puzzle).latest
    versions = list(puzzle.versions.all())
    version = next((known for known in versions if known.teams == teams), None)
    if version is None:
        number = (puzzle.versions.aggregate(last=Max("number"))["last"] or 0) + 1
        version = puzzle.versions.create(number=number, teams=teams)
    puzzle.latest = version
    puzzle.save(update_fields=["latest"])
    if previous and previous != version and not previous.published_at:
        # Nobody but staff has played it. Its solve goes with it, and the child is stopped.
        previous.delete()
    prove(version)


def prove(version: Version) -> None:
    """Queue the solver, unless it is at work or has left nothing to find out."""
    is_complete = version.solved and (not version.par or "points" in (version.report or {}))
    job = Job.objects.filter(version=version).first()
    if is_complete or (job and job.is_owed):
        return
    Job.objects.filter(version=version).delete()
    question = {"puzzle": rules.to_data(version.parsed)}
    jobs.submit(Job(kind=Job.Kind.SOLVE, version=version, question=question))


def deliver_proof(job: Job, answer: Json) -> None:
    if not jobs.finish(job, answer) or "plan" not in answer:
        return
    version, plan = Version.objects.filter(pk=job.version_id or 0), answer["plan"]
    version.filter(solved=False).update(
        solved=True, par=len(plan["actions"]) if plan else None, solution=plan
    )
    if report := {key: answer[key] for key in ("lines", "points") if key in answer}:
        version.update(report=report)


@transaction.atomic
def publish(puzzle: Puzzle) -> None:
    """Put the latest version before players. Days still to come follow it; today's does not."""
    version = _locked(puzzle).latest
    if version is None or not version.par:
        raise Refused(
            gettext("“%(title)s” has no proven par for its present content.")
            % {"title": puzzle.title}
        )
    version.published_at = version.published_at or timezone.now()
    version.save(update_fields=["published_at"])
    puzzle.live = version
    puzzle.save(update_fields=["live"])
    Daily.objects.filter(version__puzzle=puzzle, date__gt=today()).update(version=version)


@transaction.atomic
def unpublish(puzzle: Puzzle) -> None:
    puzzle.live = None
    puzzle.save(update_fields=["live"])
    Daily.objects.filter(version__puzzle=puzzle, date__gt=today()).delete()


@transaction.atomic
def create_draft(content: rules.Puzzle) -> Puzzle:
    """A new puzzle, under the nearest slug that is free."""
    room = rules.MAX_LENGTHS["slug"] - 6
    slugs = (f"{content.slug[:room]}-{n}" if n > 1 else content.slug for n in count(1))
    slug = next(slug for slug in slugs if not Puzzle.objects.filter(slug=slug).exists())
    puzzle = Puzzle.objects.create(slug=slug, title=content.title, hint=content.hint)
    set_teams(puzzle, teams_of(content))
    return puzzle


def duplicate(puzzle: Puzzle) -> Puzzle:
    title = gettext("Copy of %(title)s") % {"title": puzzle.title}
    return create_draft(replace(content_of(puzzle), title=title[: rules.MAX_LENGTHS["title"]]))


def generate(seed: int, par: int | None) -> Job:
    job = Job(kind=Job.Kind.GENERATE, question={"seed": seed, "par": par})
    jobs.submit(job)
    return job


def deliver_generated(job: Job, answer: Json) -> None:
    if jobs.finish(job, answer) and "puzzle" in answer:
        draft = create_draft(rules.parse_puzzle(answer["puzzle"]))
        Job.objects.filter(pk=job.pk).update(answer={"draft": draft.pk})
