from collections.abc import Sequence
from typing import Any

from django.core.files.uploadedfile import UploadedFile

from decks.cards import importing
from decks.cards.reading import MAX_FILE_BYTES
from decks.cards.report import ImportReport
from decks.games.registry import GAMES
from foundation.accounts.actors import Actor, require_editor
from foundation.errors import Refused
from foundation.files.text import Source, read_upload
from foundation.jobs.kinds import JobKind, Progress
from foundation.jobs.models import Job
from foundation.jobs.services import enqueue
from foundation.wording import counted


class ImportCards(JobKind[importing.ReadFiles]):
    name = "cards.import"
    result_template = "cards/import_report.html"

    def compute(self, progress: Progress) -> importing.ReadFiles:
        sources = [Source(file.name, bytes(file.content)) for file in self.job.files.all()]
        return importing.read_files(GAMES[self.job.arguments["game"]], sources, progress)

    def store(self, computed: importing.ReadFiles) -> ImportReport:
        return importing.import_cards(read=computed, dry_run=self.job.arguments["dry_run"], by=self.by)


def request_import(*, game: str, uploads: "Sequence[UploadedFile[Any]]", dry_run: bool, by: Actor) -> Job:
    require_editor(by)
    if sum(file.size or 0 for file in uploads) > MAX_FILE_BYTES:
        raise Refused(f"An upload can be {MAX_FILE_BYTES // 1_000_000} MB in all. Send it in parts.")
    sources = [read_upload(file, max_bytes=MAX_FILE_BYTES) for file in uploads]
    what = sources[0].name if len(sources) == 1 else counted(len(sources), "file")
    title = f"{'Preview' if dry_run else 'Import'} of {what}"
    return enqueue(ImportCards, title=title, by=by, files=sources, game=game, dry_run=dry_run)
