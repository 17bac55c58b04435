"""Care of the embedded broker: kombu's SQLAlchemy transport on a SQLite file."""

import sqlite3
from contextlib import closing
from pathlib import Path

from celery import Celery
from django.conf import settings

from foundation.jobs.queues import QUEUES


def prepare(app: Celery) -> None:
    """Create its tables and queues before the processes start, which would race to do it."""
    if settings.EMBEDDED_BROKER:
        _execute(settings.EMBEDDED_BROKER, "PRAGMA journal_mode = WAL")
        with app.connection_for_write() as connection:
            for queue in QUEUES:
                app.amqp.queues[queue].bind(connection.default_channel).declare()


def delete_delivered_messages() -> None:
    """The transport never does, and each poll gets slower for every row."""
    if settings.EMBEDDED_BROKER:
        _execute(settings.EMBEDDED_BROKER, "DELETE FROM kombu_message WHERE NOT visible")


def _execute(path: Path, statement: str) -> None:
    with closing(sqlite3.connect(path, timeout=20, isolation_level=None)) as database:
        database.execute(statement)
