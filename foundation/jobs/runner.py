"""One attempt at a job: claim it, keep the lease alive, compute, and store the result exactly once."""

import logging
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta
from uuid import UUID

import msgspec
from django.db import DatabaseError, OperationalError, connection, transaction
from django.utils import timezone

from engine.core.errors import EngineError
from foundation.errors import Refused
from foundation.jobs.kinds import KINDS
from foundation.jobs.models import Job, JobFile, JobQuerySet

LEASE = timedelta(seconds=12)
log = logging.getLogger(__name__)


class Superseded(Exception):
    """The job was cancelled, or given to another attempt."""


def run(job_id: UUID | str) -> None:
    if attempt := Attempt.claim(job_id):
        attempt.run()


class Attempt:
    def __init__(self, job: Job) -> None:
        self.job = job

    @classmethod
    def claim(cls, job_id: UUID | str) -> "Attempt | None":
        queued = Job.objects.filter(pk=job_id, state=Job.State.QUEUED)
        if (job := queued.first()) is None:
            return None
        claimed = queued.filter(attempt=job.attempt).update(
            state=Job.State.RUNNING, attempt=job.attempt + 1, due_at=timezone.now() + LEASE
        )
        job.attempt += 1
        return cls(job) if claimed else None

    def run(self) -> None:
        try:
            kind = KINDS[self.job.kind](self.job)
            with self._renewing_the_lease():
                computed = kind.compute(self.progress)
            with transaction.atomic():
                # This update locks the row, so the sweep cannot take the job away while it is stored.
                self._update(state=Job.State.DONE, percent=100, note="")
                result = msgspec.to_builtins(kind.store(computed))
                Job.objects.filter(pk=self.job.pk).update(result=result)
                if not kind.keeps_files:
                    JobFile.objects.filter(job=self.job).delete()
        except Superseded:
            pass
        except (Refused, EngineError) as refusal:
            end(self._row(), Job.State.FAILED, str(refusal))
        except OperationalError:
            log.exception("Job %s lost the database; the sweep will try it again", self.job.pk)
        except Exception:
            log.exception("Job %s crashed", self.job.pk)
            end(
                self._row(), Job.State.FAILED, "The job crashed and changed nothing. The log has the details."
            )

    def progress(self, percent: int, note: str) -> None:
        self._update(percent=percent, note=note)

    def _row(self) -> JobQuerySet:
        return Job.objects.filter(pk=self.job.pk, state=Job.State.RUNNING, attempt=self.job.attempt)

    def _update(self, **fields: object) -> None:
        if not self._row().update(**fields):
            raise Superseded

    @contextmanager
    def _renewing_the_lease(self) -> Iterator[None]:
        done = threading.Event()

        def renew() -> None:
            while not done.wait(LEASE.total_seconds() / 4):
                try:
                    self._row().update(due_at=timezone.now() + LEASE)
                except DatabaseError:
                    log.warning("Could not renew the lease of job %s", self.job.pk, exc_info=True)
                connection.close()

        thread = threading.Thread(target=renew, daemon=True)
        thread.start()
        try:
            yield
        finally:
            done.set()
            thread.join()


@transaction.atomic
def end(jobs: JobQuerySet, state: Job.State, note: str) -> int:
    """End these jobs without a result, and let go of their input."""
    ended = jobs.update(state=state, note=note)
    JobFile.objects.filter(job__state=state).delete()
    return ended
