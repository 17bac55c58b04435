from typing import Any

from django.core.files.uploadedfile import UploadedFile
from django.db import transaction

from decks.games.registry import GAMES
from decks.rulings.importing import Plan, import_rulings
from decks.rulings.sheets import MAX_BYTES
from foundation.accounts.actors import Actor, require_judge
from foundation.errors import Refused
from foundation.files.text import Source, read_upload
from foundation.jobs.kinds import JobKind, Progress
from foundation.jobs.models import Job
from foundation.jobs.services import enqueue
from foundation.locks import lock_row


class ImportRulings(JobKind[Plan]):
    name = "rulings.import"
    result_template = "rulings/import_report.html"

    def compute(self, progress: Progress) -> Plan:
        file = self.job.files.get()
        return Plan(
            Source(file.name, bytes(file.content)),
            game=GAMES.get(self.job.arguments["game"]),
            progress=progress,
        )

    def store(self, computed: Plan) -> object:
        self.keeps_files = self.job.arguments["dry_run"]
        return import_rulings(plan=computed, dry_run=self.job.arguments["dry_run"], by=self.by)


def request_import(*, file: "UploadedFile[Any]", game: str, dry_run: bool, by: Actor) -> Job:
    """`game` is that of the rows which name none."""
    require_judge(by)
    return _enqueue(read_upload(file, max_bytes=MAX_BYTES), game, dry_run, by)


@transaction.atomic
def confirm_preview(*, job: Job, by: Actor) -> Job:
    require_judge(by)
    lock_row(job)
    file = job.files.first()
    if job.kind != ImportRulings.name or job.is_unfinished or not file:
        raise Refused("That file has been used or is no longer kept. Upload it again.")
    source = Source(file.name, bytes(file.content))
    file.delete()
    return _enqueue(source, job.arguments["game"], False, by)


def _enqueue(source: Source, game: str, dry_run: bool, by: Actor) -> Job:
    title = f"{'Preview' if dry_run else 'Import'} of {source.name}"
    return enqueue(ImportRulings, title=title, by=by, files=[source], game=game, dry_run=dry_run)
