"""All that is asked of the broker. It may fail at any moment, because the sweep asks again."""

import logging
import time
from collections.abc import Callable
from typing import Any, Final, TypeVar

from celery import current_app

from foundation.jobs.queues import BROKER_PATIENCE_SECONDS, RUN_TASK

T = TypeVar("T")
LEAVE_ALONE_SECONDS: Final = 10
log = logging.getLogger(__name__)
_silent_until = 0.0


def wake_a_worker(queue: str) -> None:
    """The message names no job: the worker takes whichever has the next turn."""
    _try_to(
        f"wake a {queue} worker", lambda: current_app.send_task(RUN_TASK, [queue], queue=queue, retry=False)
    )


def call_for_another_worker(queue: str) -> None:
    """Unless a message already waits, which shows that none is idle. So messages never pile up."""
    if backlog_of(queue) == 0:
        wake_a_worker(queue)


def backlog_of(queue: str) -> int | None:
    """How many messages wait, if the broker says."""
    app: Any = current_app  # Celery's stubs mistake both the pool and the answer

    def count() -> int:
        with app.pool.acquire(block=True) as connection:
            return int(app.amqp.queues[queue].bind(connection.default_channel).queue_declare().message_count)

    return _try_to(f"count the {queue} queue", count)


def _try_to(what: str, ask: Callable[[], T]) -> T | None:
    """A broker that hangs is left alone for a while, or every thread of the site would soon wait for it."""
    global _silent_until
    if (began := time.monotonic()) < _silent_until:
        return None
    try:
        return ask()
    except Exception as error:  # each broker has its own errors, and none of them may lose a job
        log.warning("The broker did not %s (%s); the sweep will try again", what, error)
        if (now := time.monotonic()) - began >= BROKER_PATIENCE_SECONDS:
            _silent_until = now + LEAVE_ALONE_SECONDS
        return None
