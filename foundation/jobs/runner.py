"""One attempt at a job: claim it, keep the lease alive, compute, and store the result exactly once."""

import logging
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta
from uuid import UUID

import msgspec
from django.core.exceptions import PermissionDenied
from django.db import DatabaseError, OperationalError, connection, transaction
from django.db.models.functions import Now
from django.utils import timezone

from engine.core.errors import EngineError
from foundation.errors import Refused
from foundation.jobs.kinds import KINDS, Unfinished
from foundation.jobs.models import Job, JobFile, JobQuerySet
from foundation.jobs.queues import BULK, LIVE
from foundation.jobs.waking import call_for_another_worker, wake_a_worker
from foundation.memory import give_memory_back

# They run by the database's clock, so the workers' machines need not agree on the time.
LEASES = {LIVE: timedelta(seconds=3), BULK: timedelta(seconds=12)}
WAKE_AGAIN_AFTER = timedelta(seconds=2)
STRETCH_SECONDS = 1  # after which the scheduler's own messages get their turn
log = logging.getLogger(__name__)


class Superseded(Exception):
    """The job was cancelled, or given to another attempt."""


def run(job_id: UUID | str) -> None:
    """One job to its end, here and now."""
    while attempt := Attempt.claim(job_id):
        attempt.run()


def work_on(queue: str) -> None:
    """What a worker does when it is woken."""
    waiting, until = (
        Job.objects.waiting_on(queue).values_list("pk", flat=True),
        time.monotonic() + STRETCH_SECONDS,
    )
    while job_id := waiting.first():
        if time.monotonic() > until:
            wake_a_worker(queue)
            return
        if attempt := Attempt.claim(job_id):
            if queue == BULK and waiting.exists():
                call_for_another_worker(queue)
            attempt.run()
            if queue == BULK and not waiting.exists():
                give_memory_back()


def place_at_the_back() -> dict[str, datetime]:
    now = timezone.now()
    return {"queued_at": now, "turn_at": now, "due_at": now + WAKE_AGAIN_AFTER}


class Attempt:
    def __init__(self, job: Job) -> None:
        self.job = job

    @classmethod
    def claim(cls, job_id: UUID | str) -> "Attempt | None":
        queued = Job.objects.filter(pk=job_id, state=Job.State.QUEUED)
        if (job := queued.first()) is None:
            return None
        claimed = queued.filter(attempt=job.attempt).update(
            state=Job.State.RUNNING, attempt=job.attempt + 1, due_at=Now() + LEASES[job.queue]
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
                self._keep(kind.store(computed), kind.keeps_files)
        except Superseded:
            pass
        except (Refused, PermissionDenied, EngineError) as refusal:
            end(self._row(), Job.State.FAILED, str(refusal))
        except OperationalError:
            log.exception("Job %s lost the database; the sweep will try it again", self.job.pk)
        except Exception:
            log.exception("Job %s crashed", self.job.pk)
            end(self._row(), Job.State.FAILED, "The job crashed. The log has the details.")
        self._let_others_go_first()

    def _keep(self, result: object, keeps_files: bool) -> None:
        row = Job.objects.filter(pk=self.job.pk)
        if isinstance(result, Unfinished):
            row.update(state=Job.State.QUEUED, losses=0, **result._asdict(), **place_at_the_back())
            return
        row.update(result=msgspec.to_builtins(result))
        if not keeps_files:
            JobFile.objects.filter(job=self.job).delete()

    def _let_others_go_first(self) -> None:
        """Each account takes turns with each kind of job. Guests and the site itself count as one account."""
        job = self.job
        alike = Job.objects.waiting_on(job.queue).filter(kind=job.kind, requested_by=job.requested_by_id)
        if alike.exists():
            alike.update(turn_at=timezone.now())

    def progress(self, percent: int, note: str) -> None:
        self._update(percent=percent, note=note)

    def _row(self) -> JobQuerySet:
        return Job.objects.filter(pk=self.job.pk, state=Job.State.RUNNING, attempt=self.job.attempt)

    def _update(self, **fields: object) -> None:
        if not self._row().update(**fields):
            raise Superseded

    @contextmanager
    def _renewing_the_lease(self) -> Iterator[None]:
        done, lease = threading.Event(), LEASES[self.job.queue]

        def renew() -> None:
            while not done.wait(lease.total_seconds() / 4):
                try:
                    self._row().update(due_at=Now() + lease)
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
