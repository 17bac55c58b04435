"""Names that the Celery app needs before Django's models are loaded."""

from typing import Final

LIVE: Final = "live"  # short work that somebody is waiting for; it has its own worker
BULK: Final = "bulk"
QUEUES: Final = (LIVE, BULK)

RUN_TASK: Final = "jobs.run"
SWEEP_TASK: Final = "jobs.sweep"
CLEAR_TASK: Final = "jobs.clear-away"
SWEEP_SECONDS: Final = 3
BROKER_PATIENCE_SECONDS: Final = 2  # longer than the second for which Redis holds a worker's request
