"""A supervisor's visits to the database. They have a thread, so that it never waits for one."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

from django.db import DatabaseError, close_old_connections, connection


@contextmanager
def every(seconds: float, chore: Callable[[], object]) -> Iterator[None]:
    done = threading.Event()

    def repeat() -> None:
        while not done.wait(seconds):
            close_old_connections()
            with suppress(DatabaseError):  # it may be back by the next time
                chore()
        connection.close()

    (thread := threading.Thread(target=repeat, daemon=True)).start()
    try:
        yield
    finally:
        done.set()
        thread.join(timeout=1)
