"""Hints, one step at a time, along a plan: a whole attempt that the solver has found.

While the player stays on a known plan the next step is ready. Otherwise a job asks the solver.
Asking again without playing tells one step more.
"""

from django.utils.translation import gettext

from puzzles import rules
from puzzles.models import Attempt, Job, Level
from puzzles.services import Json, hint_steps, jobs
from puzzles.services.hint_steps import Step
from puzzles.services.play_context import PlayContext
from rooms.accounts.locks import lock_players


def request(context: PlayContext) -> None:
    attempt, last = context.attempt, context.hint_job
    if last and last.is_owed:
        return
    attempt.save()
    answer = _known_answer(context, last)
    Job.objects.filter(attempt=attempt).delete()
    question = {
        "revision": attempt.revision,
        "puzzle": rules.to_data(context.version.parsed),
        "placement": attempt.placement,
        "actions": attempt.actions,
    }
    job = Job(kind=Job.Kind.HINT, attempt=attempt, question=question)
    if answer:
        job.answer, job.status = answer, Job.Status.DONE
        job.save()
        context.mark_helped()
    else:
        job.save()
        jobs.HINTS.wake()


def _known_answer(context: PlayContext, last: Job | None) -> Json | None:
    version, answer = context.version, (last and last.answer) or {}
    # A lesson's hint is its text, which everyone sees.
    has_tip = version.shown_hint and version.puzzle.level != Level.LESSON
    if has_tip and not (last or context.score.helped):
        return {"tip": version.shown_hint}
    is_shown = last and _is_shown(context, last)
    if is_shown and "plan" in answer:
        steps = len(hint_steps.steps(context, answer))
        return answer | {"untold": answer.get("untold", steps - 1) - 1, "steps": steps}
    if is_shown and "tip" not in answer:  # The solver found nothing.
        return {"plan": version.solution}
    plans = [answer.get("plan"), version.solution]
    return next(({"plan": plan} for plan in plans if hint_steps.is_on_plan(context, plan)), None)


def cancel(context: PlayContext) -> None:
    """The position is about to change. A hint that never arrived does not count as help."""
    if context.hint_job and context.hint_job.is_owed:
        Job.objects.filter(pk=context.hint_job.pk).delete()


def store_answer(job: Job, answer: Json) -> None:
    """Store the solver's answer and its mark together, unless the player has moved on."""
    attempt = Attempt.objects.filter(pk=job.attempt_id or 0).first()
    if attempt is None:
        return
    lock_players(attempt.player_id)
    if job.store_answer(answer) and "plan" in answer:
        PlayContext(attempt.player, attempt.version, attempt.scope).mark_helped()


def current(context: PlayContext) -> Json | None:
    """The hint that was asked for in this position, or the rest of one that is being followed."""
    job = context.hint_job
    if job is None or not _is_shown(context, job):
        return None
    return {"id": job.pk, **_answer_of(context, job)}


def _is_shown(context: PlayContext, job: Job) -> bool:
    """In the position that it was asked for, and while only some of its steps have been played."""
    if job.question["revision"] == context.attempt.revision:
        return True
    answer = job.answer or {}
    if "untold" not in answer or context.attempt.status != rules.Status.PLAYING:
        return False
    steps = hint_steps.steps(context, answer)
    return not steps[0].goes_back and bool(answer["untold"] < len(steps) < answer["steps"])


def _answer_of(context: PlayContext, job: Job) -> Json:
    answer = job.answer or {}
    if job.is_owed:
        return _hint(Step(gettext("Looking for the best way…"))) | {"pending": True}
    if "plan" in answer:
        return _told(hint_steps.steps(context, answer), answer.get("untold"))
    if "tip" in answer:
        tip = context.version.shown_hint or answer["tip"]
        return _hint(Step(gettext("%(tip)s (Ask again for more.)") % {"tip": tip}))
    if job.status == Job.Status.EXHAUSTED:
        text = gettext("The solver ran out of its budget here. Ask again for the par solution.")
    else:
        text = gettext("The solver failed on this position. Ask again for the par solution.")
    return _hint(Step(text))


def _told(steps: list[Step], untold: int | None) -> Json:
    """The step to play now, and the furthest that has been told. The line has room for no more."""
    told = 1 if untold is None else len(steps) - untold
    hint: Json = _hint(steps[0]) | {"isLast": told == len(steps)}
    if told > 1:
        text = gettext("Then: %(step)s") if told == 2 else gettext("Hint %(number)s: %(step)s")
        hint["text"] += " " + text % {"number": told, "step": steps[told - 1].text}
    return hint


def _hint(step: Step) -> Json:
    shown = {"text": step.text, "name": step.name, "square": step.square, "placing": step.placing}
    return {"pending": False, "isLast": False, **shown}
