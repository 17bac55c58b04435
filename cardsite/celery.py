"""The Celery app. Messages only wake a worker: jobs, their progress and their results are database rows."""

import os
import ssl
from typing import Any

from celery import Celery, Task
from django.conf import settings
from django.db import close_old_connections
from kombu import Queue

from foundation.jobs.queues import (
    BROKER_PATIENCE_SECONDS,
    BULK,
    CLEAR_TASK,
    LIVE,
    QUEUES,
    SWEEP_SECONDS,
    SWEEP_TASK,
)

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "cardsite.settings")

if settings.EMBEDDED_BROKER:  # it loads SQLAlchemy, which is a sixth of a worker's memory
    from kombu.transport.sqlalchemy import Transport

    # It polls once a second, and crashes if given this as a transport option.
    Transport.polling_interval = 0.1

# Without these kombu waits for ever for a Redis that has gone silent. The embedded broker refuses them.
_TIMEOUTS = dict.fromkeys(("socket_timeout", "socket_connect_timeout"), BROKER_PATIENCE_SECONDS)

# Left to itself, kombu accepts any certificate. An `ssl_…` option in the address comes first.
_TLS = {"ssl_cert_reqs": ssl.CERT_REQUIRED} if settings.BROKER_URL.lower().startswith("rediss:") else False


class TaskOnAKeptConnection(Task):  # type: ignore[type-arg]
    """Treats its database connection as a request does: it is replaced if it is old or broken."""

    def before_start(self, task_id: str, args: Any, kwargs: Any) -> None:
        close_old_connections()


app: "Celery[Any]" = Celery("cardsite", task_cls=TaskOnAKeptConnection)
app.conf.update(
    broker_url=settings.BROKER_URL,
    broker_use_ssl=_TLS,
    broker_connection_retry_on_startup=True,
    broker_connection_max_retries=None,
    # A page never waits for a lost broker: the sweep sends the message again.
    broker_transport_options={"max_retries": 0} | ({} if settings.EMBEDDED_BROKER else _TIMEOUTS),
    CELERY_DB_REUSE_MAX=10_000,  # by default Celery connects anew for each task, such as each bot's move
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
        "clear away": {"task": CLEAR_TASK, "schedule": 600},
        "clear accounts": {"task": "accounts.clear-away", "schedule": 600},
        "repeat": {"task": "events.repeat", "schedule": 600},
        "clocks": {"task": "online.keep-time", "schedule": 2, "options": {"queue": LIVE, "expires": 10}},
        "clear tables": {"task": "online.clear-away", "schedule": 600},
        "clear decks": {"task": "builder.clear-away", "schedule": 600},
        "clear records": {"task": "play.clear-away", "schedule": 600},
        "clear pads": {"task": "scorepads.clear-away", "schedule": 600},
        "clear the lab": {"task": "lab.clear-away", "schedule": 3600},
        "deadlines": {"task": "leagues.deadlines", "schedule": 60},
        "simulations": {"task": "simulations.policies", "schedule": 5},
    },
)
app.set_default()
app.autodiscover_tasks()
