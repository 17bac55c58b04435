"""Celery's scheduler as a thread of the supervisor. As a process it would add a fifth to the memory."""

import logging
import threading

from celery import Celery

from foundation.jobs.scheduling import Scheduler

RESTART_SECONDS = 3
log = logging.getLogger(__name__)


def start_scheduler(app: Celery, stopping: threading.Event) -> None:
    def keep_running() -> None:
        while not stopping.is_set():
            try:
                scheduler = Scheduler(app)
                while not stopping.wait(scheduler.tick()):
                    pass
            except Exception:  # without the sweep, lost jobs would stay lost
                log.exception("The scheduler stopped. Starting it again")
                stopping.wait(RESTART_SECONDS)

    threading.Thread(target=keep_running, daemon=True).start()
