"""What the scheduler does for jobs: it recovers those that were lost, and clears old ones away."""

import datetime
from collections.abc import Callable
from typing import Final

from django.db import models
from django.db.models import Exists, F, OuterRef, Q
from django.db.models.functions import Now

from foundation.jobs.models import Job, JobFile
from foundation.jobs.queues import LIVE, QUEUES
from foundation.jobs.runner import end
from foundation.jobs.waking import wake_a_worker

MAX_LOSSES: Final = 5
KEEP_FILES_FOR: Final = datetime.timedelta(days=1)
KEEP_JOBS_FOR: Final = datetime.timedelta(days=30)
KEEP_LIVE_JOBS_FOR: Final = datetime.timedelta(minutes=10)  # unless failed: there is one for each bot's move
DELETE_AT_ONCE: Final = 500

AFTER_SWEEP: Final[list[Callable[[], None]]] = []


def sweep() -> None:
    """Recover the jobs whose message or worker was lost. A needless wake-up finds nothing to claim."""
    overdue = Job.objects.unfinished().filter(due_at__lte=Now())
    if not overdue.exists():
        return
    lost = overdue.filter(state=Job.State.RUNNING)
    if lost.exists():
        end(
            lost.filter(losses__gte=MAX_LOSSES - 1),
            Job.State.FAILED,
            f"Its worker was lost {MAX_LOSSES} times.",
        )
        lost.update(state=Job.State.QUEUED, losses=F("losses") + 1)
    for queue in QUEUES:
        is_busy = Job.objects.filter(queue=queue, state=Job.State.RUNNING).exists()
        if not is_busy and overdue.filter(queue=queue).exists():  # a busy worker goes on by itself
            wake_a_worker(queue)


def clear_away(now: datetime.datetime) -> None:
    """A job to which another row holds a protected key stays for as long as that row."""
    JobFile.objects.filter(job__state=Job.State.DONE, job__created_at__lt=now - KEEP_FILES_FOR).delete()
    old = Job.objects.exclude(state__in=Job.UNFINISHED).filter(
        Q(queued_at__lt=now - KEEP_JOBS_FOR)
        | Q(queued_at__lt=now - KEEP_LIVE_JOBS_FOR, queue=LIVE) & ~Q(state=Job.State.FAILED)
    )
    for key in Job._meta.get_fields(include_hidden=True):
        if isinstance(key, models.ManyToOneRel) and key.on_delete in (models.PROTECT, models.RESTRICT):
            holders = key.field.model._default_manager.filter(**{key.field.name: OuterRef("pk")})
            old = old.exclude(Exists(holders))
    while batch := list(old.values_list("pk", flat=True)[:DELETE_AT_ONCE]):
        Job.objects.filter(pk__in=batch).only("pk").delete()
