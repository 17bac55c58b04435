from collections.abc import Sequence
from typing import Any

import msgspec
from django.core.files.uploadedfile import UploadedFile
from django.db import transaction

from decks.cards.columns import Chosen, NeedsMapping
from decks.cards.importing import Plan, import_cards, plan_import
from decks.cards.public_lists import plan_public_lists
from decks.cards.reading import MAX_FILE_BYTES, CardFiles
from decks.games.registry import GAMES
from foundation.accounts.actors import Actor, require_editor
from foundation.errors import Refused
from foundation.files.text import Source, read_upload
from foundation.jobs.kinds import JobKind, Progress
from foundation.jobs.models import Job
from foundation.jobs.services import enqueue
from foundation.locks import lock_row, take_lock
from foundation.wording import counted


class ImportCards(JobKind[Plan | NeedsMapping]):
    """Its result is the report, with `tables` to map. If they must be, `needs_mapping` says why."""

    name = "cards.import"
    result_template = "cards/import_report.html"

    def compute(self, progress: Progress) -> Plan | NeedsMapping:
        arguments = self.job.arguments
        files, total = CardFiles(GAMES[arguments["game"]], arguments["columns"]), self.job.files.count()
        for done, file in enumerate(self.job.files.all()):
            progress(5 + 55 * done // total, f"Reading {file.name}")
            files.read(Source(file.name, bytes(file.content)))
        progress(60, f"Merging {len(files.claims):,} printings")
        try:
            return plan_import(files, dry_run=arguments["dry_run"])
        except NeedsMapping as need:
            return need

    def store(self, computed: Plan | NeedsMapping) -> object:
        if isinstance(computed, NeedsMapping):
            self.keeps_files = True
            return {"needs_mapping": str(computed), "tables": computed.tables}
        report = import_cards(plans=[computed], by=self.by)
        self.keeps_files = report.dry_run or bool(report.unread_columns or report.rejected)
        return msgspec.structs.asdict(report) | {"tables": computed.files.distinct_tables()}


class GetPublicLists(JobKind[list[Plan]]):
    name = "cards.public-lists"
    result_template = "cards/import_report.html"

    def compute(self, progress: Progress) -> list[Plan]:
        return plan_public_lists(GAMES.values(), dry_run=False, progress=progress)

    def store(self, computed: list[Plan]) -> object:
        return import_cards(plans=computed, by=self.by)


def request_import(
    *,
    game: str,
    uploads: "Sequence[UploadedFile[Any]]",
    dry_run: bool,
    columns: Chosen | None = None,
    by: Actor,
) -> Job:
    require_editor(by)
    if sum(file.size or 0 for file in uploads) > MAX_FILE_BYTES:
        raise Refused(f"An upload can be {MAX_FILE_BYTES // 1_000_000} MB in all. Send it in parts.")
    sources = [read_upload(file, max_bytes=MAX_FILE_BYTES) for file in uploads]
    return _enqueue(game, sources, dry_run, columns or {}, by)


@transaction.atomic
def import_again(*, job: Job, dry_run: bool, columns: Chosen | None = None, by: Actor) -> Job:
    """With the files of a preview, or of an import whose columns are now mapped."""
    require_editor(by)
    lock_row(job)
    sources = [Source(file.name, bytes(file.content)) for file in job.files.all()]
    if job.kind != ImportCards.name or job.is_unfinished or not sources:
        raise Refused("Those files have been used or are no longer kept. Upload them again.")
    job.files.all().delete()
    return _enqueue(
        job.arguments["game"], sources, dry_run, {**job.arguments["columns"], **(columns or {})}, by
    )


def _enqueue(game: str, sources: list[Source], dry_run: bool, columns: Chosen, by: Actor) -> Job:
    what = sources[0].name if len(sources) == 1 else counted(len(sources), "file")
    title = f"{'Preview' if dry_run else 'Import'} of {what}"
    return enqueue(
        ImportCards, title=title, by=by, files=sources, game=game, dry_run=dry_run, columns=columns
    )


@transaction.atomic
def request_public_lists(*, by: Actor) -> Job:
    require_editor(by)
    take_lock(GetPublicLists.name)
    running = Job.objects.visible_to(by).unfinished().filter(kind=GetPublicLists.name).first()
    return running or enqueue(GetPublicLists, title="Import of the public card lists", by=by)
