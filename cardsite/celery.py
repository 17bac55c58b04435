"""The Celery app. Messages only wake a worker: jobs, their progress and their results are database rows."""

import os

from celery import Celery
from django.conf import settings
from kombu import Queue
from kombu.transport.sqlalchemy import Transport

from foundation.jobs.queues import BULK, LIVE, QUEUES, SWEEP_SECONDS, SWEEP_TASK

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "cardsite.settings")

# The embedded broker polls once a second, and crashes if given this as a transport option.
Transport.polling_interval = 0.1

app = Celery("cardsite")
app.conf.update(
    broker_url=settings.BROKER_URL,
    broker_connection_retry_on_startup=True,
    broker_connection_max_retries=None,
    # A page never waits for a lost broker: the sweep sends the message again.
    broker_transport_options={"max_retries": 0},
    accept_content=["json"],
    task_ignore_result=True,
    task_queues=[Queue(name, routing_key=name) for name in QUEUES],
    task_default_queue=BULK,
    worker_prefetch_multiplier=1,
    worker_enable_remote_control=False,
    worker_hijack_root_logger=False,
    beat_schedule={
        "sweep": {
            "task": SWEEP_TASK,
            "schedule": SWEEP_SECONDS,
            "options": {"queue": LIVE},
        },
        "repeat": {"task": "events.repeat", "schedule": 600, "options": {"queue": LIVE}},
        "deadlines": {"task": "leagues.deadlines", "schedule": 60, "options": {"queue": LIVE}},
    },
)
app.set_default()
app.autodiscover_tasks()
