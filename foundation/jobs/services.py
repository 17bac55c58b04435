from collections.abc import Iterable
from functools import partial
from typing import Any
from uuid import UUID

from django.core.exceptions import PermissionDenied
from django.db import transaction

from foundation.accounts.actors import Actor, user_of
from foundation.audit.services import audit
from foundation.errors import Refused
from foundation.files.text import Source
from foundation.jobs.kinds import JobKind
from foundation.jobs.limits import guest_mark, require_room
from foundation.jobs.models import Job, JobFile
from foundation.jobs.runner import end, place_at_the_back
from foundation.jobs.waking import wake_a_worker


@transaction.atomic
def enqueue(
    kind: type[JobKind[Any]], *, title: str, by: Actor, files: Iterable[Source] = (), **arguments: object
) -> Job:
    require_room(by)
    job = Job.objects.create(
        kind=kind.name,
        queue=kind.queue,
        title=title[:300],
        arguments=arguments,
        requested_by=user_of(by),
        guest=guest_mark(by),
        **place_at_the_back(),
    )
    for file in files:
        JobFile.objects.create(job=job, name=file.name, content=file.content)
    transaction.on_commit(partial(wake_a_worker, job.queue))
    return job


def withdraw(job_id: UUID | None) -> None:
    """For a job that another replaces. One that has begun is left to find that it has nothing to do."""
    if job_id:
        Job.objects.filter(pk=job_id, state=Job.State.QUEUED).update(state=Job.State.CANCELLED)


@transaction.atomic
def cancel(*, job: Job, by: Actor) -> None:
    jobs = Job.objects.visible_to(by).filter(pk=job.pk)
    if not jobs.exists():
        raise PermissionDenied("Only whoever started a job may cancel it.")
    if not end(jobs.unfinished(), Job.State.CANCELLED, ""):
        raise Refused("The job has already ended.")
    audit(by, "cancelled", job)
