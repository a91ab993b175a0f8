"""Importing a file of several games: a few at a time, with the players taking turns."""

import hashlib
import logging
from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import timedelta
from typing import Any

from django.db import transaction
from django.utils import timezone, translation
from django.utils.translation import gettext

from games.records import Convention, Record
from rooms.accounts import deletion
from rooms.accounts.models import Player
from rooms.archive.models import ImportBatch, ImportedGame
from rooms.archive.services import importing, reading
from rooms.common.leased_jobs import JobQueue
from rooms.common.refusals import Refusal

TASK = "archive.import"
# It shares the worker of hints, the other short work that a player waits for.
QUEUE = JobQueue("hints", (TASK,), ImportBatch.objects.all(), player="owner")
LIFE = timedelta(days=1)
_GAMES_A_BATCH = 25
_CHARACTERS_A_BATCH = 20_000
_UNFINISHED = (ImportBatch.Status.WAITING, ImportBatch.Status.RUNNING)

_log = logging.getLogger(__name__)


@dataclass
class Progress:
    """`total` is 0 until the file has been split. `remarks` are on games, by their numbers."""

    total: int = 0
    done: int = 0
    imported: int = 0
    is_finished: bool = True
    faults: set[str] = field(default_factory=set)
    remarks: list[dict[str, Any]] = field(default_factory=list)


def begin(owner: Player, text: str, head: reading.Head, convention: Convention | None) -> str:
    """Returns the upload's code. A file that fits in one batch is imported at once."""
    upload = hashlib.sha256(f"{owner.pk} {convention} {text}".encode()).hexdigest()[:20]
    whole = ImportBatch(owner=owner, upload=upload, first=0, count=0, texts=[text])
    whole.convention, whole.language = convention or "", translation.get_language() or ""
    batches = list(_batches(whole, head.games)) if head.is_whole else [whole]
    with transaction.atomic():
        earlier = ImportBatch.objects.filter(upload=upload)
        if earlier.filter(status__in=_UNFINISHED).exists():
            return upload
        earlier.delete()
        ImportBatch.objects.bulk_create(batches, ignore_conflicts=True)
    if len(batches) > 1 or not head.is_whole:
        QUEUE.wake()
    elif (only := QUEUE.waiting().filter(upload=upload).first()) and only.claim():
        _run(only)
    return upload


def work() -> None:
    """One batch, so that a hint which has been asked for meanwhile comes before the next."""
    if batch := QUEUE.claim():
        with QUEUE.serving(batch), batch.kept_alive():
            _run(batch)
        deletion.pause_for_other_writers()
        QUEUE.wake()


def sweep() -> None:
    QUEUE.sweep()


def delete_old() -> None:
    old = ImportBatch.objects.filter(asked_at__lt=timezone.now() - LIFE)
    while deletion.delete_some(old.exclude(status__in=_UNFINISHED)):
        deletion.pause_for_other_writers()


def progress_of(owner: Player | None, upload: str) -> Progress | None:
    batches = ImportBatch.objects.filter(owner=owner, upload=upload).defer("texts")
    progress = Progress()
    for batch in (found := list(batches.order_by("first"))):
        progress.total += batch.count
        progress.is_finished &= batch.status not in _UNFINISHED
        if batch.status == ImportBatch.Status.FAILED:
            progress.faults.add(gettext("Some games could not be saved. Send the file again."))
        elif batch.first == 0:
            progress.faults.update(outcome["error"] for outcome in batch.outcomes)
        for number, outcome in enumerate(batch.outcomes if batch.first else (), batch.first):
            progress.done += 1
            progress.imported += "code" in outcome
            if outcome.get("error") or outcome["notice"]:
                progress.remarks.append({"number": number, **outcome})
    return progress if found else None


def _batches(whole: ImportBatch, games: list[str]) -> Iterator[ImportBatch]:
    same = ("owner_id", "upload", "convention", "language", "asked_at")
    first, size = 0, 0
    for end, game in enumerate(games, 1):
        size += len(game)
        if end - first == _GAMES_A_BATCH or size >= _CHARACTERS_A_BATCH or end == len(games):
            fields = {name: getattr(whole, name) for name in same}
            yield ImportBatch(first=first + 1, count=end - first, texts=games[first:end], **fields)
            first, size = end, 0


def _run(batch: ImportBatch) -> None:
    try:
        with translation.override(batch.language):
            (_import if batch.first else _split)(batch)
    except Exception:
        _log.exception("Import %s failed on run %s", batch, batch.runs)
        batch.give_up()


def _split(whole: ImportBatch) -> None:
    try:
        games = reading.split(whole.texts[0])
    except Refusal as refusal:
        whole.finish(texts=[], outcomes=[{"error": str(refusal)}])
        return
    with transaction.atomic():
        if whole.finish(texts=[]):
            whole.refresh_from_db(fields=["owner"])  # A guest may have signed in.
            ImportBatch.objects.bulk_create(_batches(whole, games))


def _import(batch: ImportBatch) -> None:
    convention = Convention(batch.convention) if batch.convention else None
    outcomes: list[dict[str, str]] = []
    records: list[Record] = []
    for text in batch.texts:
        try:
            records.append(reading.read_game(text, convention))
            outcomes.append({"notice": reading.convention_notice(records[-1].convention)})
        except Refusal as refusal:
            outcomes.append({"error": str(refusal), "text": text.strip()})
    games = importing.rows_for(batch.owner_id, records, batch.asked_at)
    for outcome, game in zip((it for it in outcomes if "notice" in it), games, strict=True):
        outcome["code"] = game.code
    new = [game for game in games if game.pk is None]
    with transaction.atomic():
        if batch.finish(texts=[], outcomes=outcomes):
            batch.refresh_from_db(fields=["owner"])
            for game in new:
                game.owner_id = batch.owner_id
            ImportedGame.objects.bulk_create(new)
