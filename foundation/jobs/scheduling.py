from typing import Any, Final

from celery import beat

from foundation.jobs.waking import backlog_of

MAX_BACKLOG: Final = 100


class Scheduler(beat.Scheduler):
    """Celery's, except that it adds nothing to a queue that nobody empties.

    Redis keeps even an expired message until a worker takes it, so a day without workers would leave 90,000.
    """

    def apply_entry(self, entry: Any, producer: Any = None) -> None:
        backlog = backlog_of(entry.options.get("queue", self.app.conf.task_default_queue))
        if backlog is not None and backlog < MAX_BACKLOG:
            super().apply_entry(entry, producer)
