from celery import shared_task

from foundation.jobs import broker, runner, services
from foundation.jobs.queues import RUN_TASK, SWEEP_TASK
from foundation.memory import give_memory_back


@shared_task(name=RUN_TASK)
def run(job_id: str) -> None:
    runner.run(job_id)
    give_memory_back()


@shared_task(name=SWEEP_TASK)
def sweep() -> None:
    services.sweep()
    broker.delete_delivered_messages()
