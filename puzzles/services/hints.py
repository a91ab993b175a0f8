"""Hints, one step at a time, along a plan: a whole attempt that the solver has found.

While the player stays on a known plan the next step is ready. Otherwise a job asks the solver.
"""

from django.utils.translation import gettext, ngettext

from puzzles import rules, shipped_texts
from puzzles.models import Attempt, Job, Level
from puzzles.services import Json, frames, jobs
from puzzles.services.play_context import PlayContext, lock_players


def request(context: PlayContext) -> None:
    attempt, last = context.attempt, context.hint_job
    if last and last.is_owed:
        return
    attempt.save()
    Job.objects.filter(attempt=attempt).delete()
    question = {
        "revision": attempt.revision,
        "puzzle": rules.to_data(context.version.parsed),
        "placement": attempt.placement,
        "actions": attempt.actions,
    }
    job = Job(kind=Job.Kind.HINT, attempt=attempt, question=question)
    if answer := _known_answer(context, last):
        job.answer, job.status = answer, Job.Status.DONE
        job.save()
        context.mark_helped()
    else:
        job.save()
        jobs.HINTS.wake()


def _known_answer(context: PlayContext, last: Job | None) -> Json | None:
    puzzle = context.version.puzzle
    # A lesson's hint is its text, which everyone sees.
    if puzzle.hint and puzzle.level != Level.LESSON and not (last or context.score.helped):
        return {"tip": puzzle.hint}
    plans = [(last.answer or {}).get("plan") if last else None, context.version.solution]
    return next(({"plan": plan} for plan in plans if _is_on_plan(context, plan)), None)


def _is_on_plan(context: PlayContext, plan: Json | None) -> bool:
    attempt = context.attempt
    if not plan:
        return False
    if attempt.actions:
        is_prefix = plan["actions"][: attempt.moves] == attempt.actions
        return bool(is_prefix and plan["placement"] == attempt.placement)
    is_part = attempt.placement.items() <= plan["placement"].items()
    return is_part and len(plan["actions"]) == context.version.par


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
    """The hint that was asked for in this very position."""
    job = context.hint_job
    if job is None or job.question["revision"] != context.attempt.revision:
        return None
    return {"id": job.pk, **_answer_of(context, job)}


def _answer_of(context: PlayContext, job: Job) -> Json:
    if job.is_owed:
        return _hint(gettext("Looking for the best way…")) | {"pending": True}
    if job.status == Job.Status.EXHAUSTED:
        return _hint(gettext("The solver ran out of its budget on this position, so no hint."))
    if job.status == Job.Status.FAILED or not job.answer:
        return _hint(gettext("The solver failed on this position. You can ask again."))
    if "tip" in job.answer:
        tip = shipped_texts.translated(context.version.puzzle.slug, job.answer["tip"])
        return _hint(gettext("%(tip)s (Ask again for more.)") % {"tip": tip})
    return _next_step(context, job.answer["plan"])


def _hint(text: str, name: str | None = None, square: str | None = None) -> Json:
    return {"pending": False, "text": text, "name": name, "square": square, "placing": False}


def _next_step(context: PlayContext, plan: Json | None) -> Json:
    attempt, version = context.attempt, context.version
    if not attempt.actions:
        # A line-up that cannot reach par is led back to one that can.
        plan = plan if _is_on_plan(context, plan) else version.solution
        if plan and plan["placement"] != attempt.placement:
            return _placement_step(attempt.placement, plan["placement"]) | {"placing": True}
    state = rules.replay(version.parsed, attempt.placement, attempt.actions).state
    if not plan or not state:
        return _hint(gettext("No goal is possible from here. Undo or Retry."))
    action = rules.parse_action(version.parsed, plan["actions"][attempt.moves])
    option, total = frames.option(version.parsed, state, action), len(plan["actions"])
    text = f"{option['text']}."
    if total != version.par:
        text += " " + ngettext(
            "Par is out of reach: this way takes %(total)s move in all.",
            "Par is out of reach: this way takes %(total)s moves in all.",
            total,
        ) % {"total": total}
    return _hint(text, option["actor"], option["square"])


def _placement_step(placed: dict[str, str], wanted: dict[str, str]) -> Json:
    for name, square in wanted.items():
        if square not in placed.values():
            text = gettext("Put %(name)s on %(square)s.") % {"name": name, "square": square}
            return _hint(text, name, square)
    # Someone is not needed, or stands where a teammate should.
    name = next(name for name, square in placed.items() if wanted.get(name) != square)
    return _hint(gettext("Send %(name)s to the bench.") % {"name": name}, name, placed[name])
