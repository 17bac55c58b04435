import hashlib
import zlib

import msgspec
from django.core.exceptions import ObjectDoesNotExist
from django.db import connection
from django.db.models import Model

from foundation.errors import Conflict, Stale


def take_lock(name: str) -> None:
    """Hold a named lock until the transaction ends, where there is no one row to lock.

    SQLite needs none: its immediate transactions already run one at a time.
    """
    assert connection.in_atomic_block
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute("SELECT pg_advisory_xact_lock(%s)", [zlib.crc32(name.encode())])


def lock_row(row: Model) -> None:
    """Wait for other changes to this row, and read it afresh. It stays locked until the transaction ends.

    PostgreSQL's plain FOR UPDATE would also stop whoever adds a row that points at this one, which deadlocks
    if they hold a lock that we are about to want.
    """
    try:
        row.refresh_from_db(from_queryset=row.__class__._default_manager.select_for_update(no_key=True))
    except ObjectDoesNotExist:
        raise Conflict(f"{row} has just been removed.") from None


def fingerprint(value: object) -> str:
    return hashlib.sha256(msgspec.json.encode(value, order="sorted")).hexdigest()[:16]


def require_unchanged(value: object, seen: str) -> None:
    """`seen` is the fingerprint of what a form was filled from. Without one, the caller means to replace."""
    if seen and seen != fingerprint(value):
        raise Stale(fingerprint(value))
