"""What staff do to a puzzle: edit, prove, publish, delete and generate."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager

from django.db import transaction
from django.db.models import F, OuterRef, QuerySet, Subquery
from django.utils import timezone
from django.utils.translation import gettext

from puzzles import days, rules
from puzzles.models import Daily, Job, Puzzle, Version
from puzzles.services import Json, bulk, drafts, jobs, schedule
from puzzles.services.drafts import Draft
from rooms.common.refusals import Refusal


def teams_of(content: rules.Puzzle) -> Json:
    return Draft.from_data(rules.to_data(content)).teams


def create_draft(content: rules.Puzzle) -> Puzzle:
    [slug] = drafts.add([Draft.from_data(rules.to_data(content))])
    return Puzzle.objects.get(slug=slug)


def set_teams(puzzle: Puzzle, teams: Json) -> None:
    """Make these the puzzle's latest teams, and have them solved. Players see no change."""
    with _locked([puzzle]) as chosen:
        stored = chosen.get()
        drafts.store([], [(Draft(stored.slug, stored.title, stored.hint, teams), stored)])
    puzzle.refresh_from_db(fields=["latest"])


def queue_solve(puzzle: Puzzle) -> None:
    """Storing it as it is queues the solver, unless that is at work or has nothing to find out."""
    with _locked([puzzle]) as chosen:
        drafts.store([], [(Draft.of(stored), stored) for stored in chosen])


def store_solution(job: Job, answer: Json) -> None:
    if not job.store_answer(answer) or "plan" not in answer:
        return
    version, plan = Version.objects.filter(pk=job.version_id or 0), answer["plan"]
    version.filter(solved=False).update(
        solved=True, par=len(plan["actions"]) if plan else None, solution=plan
    )
    if report := {key: answer[key] for key in ("lines", "points") if key in answer}:
        version.update(report=report)
    if measures := {key: answer[key] for key in ("ideas", "rating") if key in answer}:
        version.update(**measures)


def publish(puzzle: Puzzle) -> None:
    if not publish_all([puzzle]):
        raise Refusal("no_par", no_par_message(puzzle))
    puzzle.refresh_from_db(fields=["live"])


def no_par_message(puzzle: Puzzle) -> str:
    text = gettext("“%(title)s” has no proven par for its present content.")
    return text % {"title": puzzle.title}


def publish_all(puzzles: list[Puzzle]) -> set[int]:
    """Put the latest versions before players, where they have a par. Returns those puzzles' ids.

    Days still to come follow the new version; those that have begun do not.
    """
    with _locked(puzzles) as chosen:
        done = list(chosen.filter(latest__par__gt=0).values_list("pk", flat=True))
        # The solver may prove another meanwhile, so the same filter could match more next time.
        ready = Puzzle.objects.filter(pk__in=bulk.id_list(done))
        unpublished = Version.objects.filter(pk__in=ready.values("latest"), published_at=None)
        unpublished.update(published_at=timezone.now())
        ready.update(live=F("latest"))
        live = Version.objects.filter(pk=OuterRef("version")).values("puzzle__live")
        schedule.days_to_come(ready).update(version=Subquery(live))
    return set(done)


class WouldFreeDays(Exception):
    """Unpublishing would take these `dailies` off the calendar."""

    def __init__(self, dailies: list[Daily]) -> None:
        self.dailies = dailies


def unpublish_all(puzzles: list[Puzzle], agreed: Collection[str] = ()) -> None:
    """Raises `WouldFreeDays` unless the ISO date of each of their days to come is `agreed` to."""
    with _locked(puzzles) as chosen:
        to_come = schedule.days_to_come(chosen)
        if any(day.isoformat() not in agreed for day in to_come.values_list("date", flat=True)):
            raise WouldFreeDays(list(to_come.select_related("version__puzzle")))
        chosen.update(live=None)
        to_come.delete()


@contextmanager
def _locked(puzzles: list[Puzzle]) -> Iterator[QuerySet[Puzzle]]:
    """One transaction in which nobody else changes these puzzles."""
    chosen = Puzzle.objects.filter(pk__in=bulk.ids(puzzles))
    with transaction.atomic():
        list(chosen.select_for_update().order_by("pk").values_list("pk"))
        yield chosen


def delete_all(puzzles: list[Puzzle]) -> None:
    """Delete these with all that was played on them. For a day under way, the database refuses."""
    with _locked(puzzles) as chosen:
        bulk.delete(
            Daily.objects.filter(version__puzzle__in=chosen).exclude(date__in=days.under_way())
        )
        bulk.delete_cascading(chosen)


def generate(seed: int, par: int | None, theme: str | None = None) -> None:
    Job.objects.create(kind=Job.Kind.GENERATE, question={"seed": seed, "par": par, "theme": theme})
    jobs.AUTHORING.wake()


def store_generated(job: Job, answer: Json) -> None:
    if job.store_answer(answer) and "puzzle" in answer:
        draft = create_draft(rules.parse_puzzle(answer["puzzle"]))
        Job.objects.filter(pk=job.pk).update(answer={"draft": draft.pk})
