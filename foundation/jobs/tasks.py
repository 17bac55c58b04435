from celery import shared_task
from django.utils import timezone

from foundation.jobs import broker, runner, sweeping
from foundation.jobs.queues import CLEAR_TASK, RUN_TASK, SWEEP_TASK


@shared_task(name=RUN_TASK)
def run(queue: str) -> None:
    runner.work_on(queue)


@shared_task(name=SWEEP_TASK)
def sweep() -> None:
    sweeping.sweep()
    broker.delete_delivered_messages()
    for hook in sweeping.AFTER_SWEEP:
        hook()


@shared_task(name=CLEAR_TASK)
def clear_away() -> None:
    sweeping.clear_away(timezone.now())
