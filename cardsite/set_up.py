"""Making the embedded database ready for use, without being asked."""

import sys

from django.conf import settings
from django.core.management import call_command
from django.db import connection

from cardsite.backups import schema
from cardsite.home import locked
from cardsite.version import stamp_of_the_code
from foundation.errors import Refused
from foundation.memory import give_memory_back


def set_up_embedded_database() -> None:
    """Migrating derives every card again, so it is skipped while the code is what it was last time."""
    if not settings.EMBEDDED_DATABASE:
        return
    with locked(settings.HOME / "migrate.lock"):
        with connection.cursor() as cursor:
            last = cursor.execute("PRAGMA user_version").fetchone()[0]
        if last != stamp_of_the_code():
            if last:
                print("Cardsite has changed. Reading the library's cards again…", file=sys.stderr)
            call_command("migrate", verbosity=0, skip_checks=True)
            give_memory_back()


def stamp_the_database(*, is_set_up: bool) -> None:
    if settings.EMBEDDED_DATABASE:
        with connection.cursor() as cursor:
            cursor.execute(f"PRAGMA user_version = {stamp_of_the_code() if is_set_up else 0}")


def is_migrated() -> bool:
    return not schema.pending()


def require_migrated() -> None:
    schema.require_known_database()
    if not is_migrated():
        raise Refused("The database is not up to date. Run `cardsite migrate` first.")
