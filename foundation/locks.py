import zlib

from django.db import connection


def take_lock(name: str) -> None:
    """Hold a named lock until the transaction ends, where there is no one row to lock.

    SQLite needs none: its immediate transactions already run one at a time.
    """
    assert connection.in_atomic_block
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute("SELECT pg_advisory_xact_lock(%s)", [zlib.crc32(name.encode())])
