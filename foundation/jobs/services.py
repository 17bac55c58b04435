import logging
from collections.abc import Iterable
from datetime import timedelta
from functools import partial
from typing import Any

from celery import current_app
from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.utils import timezone

from foundation.accounts.actors import Actor, user_of
from foundation.audit.services import audit
from foundation.errors import Refused
from foundation.files.text import Source
from foundation.jobs.kinds import JobKind
from foundation.jobs.models import Job, JobFile
from foundation.jobs.queues import RUN_TASK
from foundation.jobs.runner import end

WAKE_AGAIN_AFTER = timedelta(seconds=12)
KEEP_FILES_FOR = timedelta(days=1)
MAX_ATTEMPTS = 5
MAX_UNFINISHED_PER_USER = 300
log = logging.getLogger(__name__)


@transaction.atomic
def enqueue(
    kind: type[JobKind[Any]], *, title: str, by: Actor, files: Iterable[Source] = (), **arguments: object
) -> Job:
    user = user_of(by)
    if user and Job.objects.unfinished().filter(requested_by=user).count() >= MAX_UNFINISHED_PER_USER:
        raise Refused(f"You have {MAX_UNFINISHED_PER_USER} jobs waiting. Let some finish first.")
    job = Job.objects.create(
        kind=kind.name,
        queue=kind.queue,
        title=title[:300],
        arguments=arguments,
        requested_by=user,
        due_at=timezone.now() + WAKE_AGAIN_AFTER,
    )
    for file in files:
        JobFile.objects.create(job=job, name=file.name, content=file.content)
    transaction.on_commit(partial(_wake_a_worker, job))
    return job


def _wake_a_worker(job: Job) -> None:
    try:
        current_app.send_task(RUN_TASK, [str(job.pk)], queue=job.queue, retry=False)
    except Exception as error:  # each broker has its own errors, and none of them may lose the job
        log.warning("The broker did not take job %s (%s); the sweep will send it again", job.pk, error)


@transaction.atomic
def cancel(*, job: Job, by: Actor) -> None:
    jobs = Job.objects.visible_to(by).filter(pk=job.pk)
    if not jobs.exists():
        raise PermissionDenied("Only whoever started a job may cancel it.")
    if not end(jobs.unfinished(), Job.State.CANCELLED, ""):
        raise Refused("The job has already ended.")
    audit(by, "cancelled", job)


def sweep() -> None:
    """Recover the jobs whose message or worker was lost. A needless second wake-up finds nothing to claim."""
    now = timezone.now()
    kept = JobFile.objects.filter(job__state=Job.State.DONE, job__created_at__lt=now - KEEP_FILES_FOR)
    if kept.exists():
        kept.delete()
    overdue = Job.objects.unfinished().filter(due_at__lte=now)
    if not overdue.exists():
        return
    hopeless = overdue.filter(state=Job.State.RUNNING, attempt__gte=MAX_ATTEMPTS)
    end(hopeless, Job.State.FAILED, f"Its worker was lost {MAX_ATTEMPTS} times.")
    for job in overdue.order_by("created_at"):
        if overdue.filter(pk=job.pk).update(state=Job.State.QUEUED, due_at=now + WAKE_AGAIN_AFTER):
            _wake_a_worker(job)
