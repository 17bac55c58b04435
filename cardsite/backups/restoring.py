"""Replacing the site with a backup, in one transaction: whatever stops it, the site is as it was."""

import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import IO, Final

from django.conf import settings
from django.core.management import call_command
from django.db import DatabaseError, DataError, IntegrityError, OperationalError, connection
from django.db.migrations.recorder import MigrationRecorder
from msgspec import Struct

from cardsite.backups import schema
from cardsite.backups.databases import SQLite, database
from cardsite.backups.emptiness import has_data
from cardsite.backups.files import Header, Reader
from cardsite.backups.fitting import Fitter
from cardsite.backups.saving import kept_copy, place_for_copy
from cardsite.backups.sessions import sign_sessions_again
from cardsite.backups.tables import Table
from cardsite.home import locked
from foundation.errors import Refused, Unreadable

_SECONDS_TO_LEAVE: Final = 2  # a server notices a little late that its client has gone


class Restored(Struct):
    header: Header
    rows: int = 0
    repaired: list[str] = []
    safety_copy: Path | None = None


def restore(path: Path, *, replace: bool) -> Restored:
    try:
        return _restore(path, replace=replace)
    except (DatabaseError, OSError) as error:
        raise Refused(f"Nothing was restored, and the site is as it was: {error}") from None


def _restore(path: Path, *, replace: bool) -> Restored:
    with _opened(path) as file:
        _check(Reader(file, str(path), room=database().room()))
        with _site_to_itself(), ExitStack() as until_committed:
            reader = Reader(file, str(path))
            restored = Restored(reader.header)
            restored.safety_copy = until_committed.enter_context(_old_site_kept(replace=replace))
            with database().all_or_nothing():
                _drop_the_site()
                _load(reader, restored)
                call_command("migrate", verbosity=0, skip_checks=True)
                sign_sessions_again()
    return restored


def _opened(path: Path) -> IO[bytes]:
    try:
        if path.exists() and not path.is_file():
            raise Unreadable(str(path), "this is not a file.")
        return path.open("rb")
    except OSError as error:
        raise Unreadable(str(path), f"this cannot be read: {error.strerror}.") from None


def _check(reader: Reader) -> None:
    reader.check()
    if schema.unknown(reader.header.migrations):
        raise reader.too_new(reader.header)
    if not schema.is_coherent(reader.header.migrations):
        raise reader.damaged("its list of migrations has gaps")


@contextmanager
def _site_to_itself() -> Iterator[None]:
    in_use = Refused("The site's database is in use. Stop the site, its workers and any other client first.")
    with ExitStack() as locks:
        try:
            if settings.EMBEDDED_DATABASE:  # otherwise, what is served from this folder may be another site
                locks.enter_context(locked(settings.HOME / "serve.lock", wait=False))
        except BlockingIOError:
            raise in_use from None
        locks.enter_context(locked(settings.HOME / "migrate.lock"))
        deadline = time.monotonic() + _SECONDS_TO_LEAVE
        while database().is_in_use():
            if time.monotonic() > deadline:
                raise in_use
            time.sleep(0.1)
        yield


@contextmanager
def _old_site_kept(*, replace: bool) -> Iterator[Path | None]:
    with ExitStack() as stack:
        try:
            schema.require_known_database()
            is_empty = not has_data(schema.tables_after(schema.applied()))
            if not is_empty and not replace:
                raise Refused("This site has data. Add --replace to replace it, keeping a copy of it.")
            _require_sound_database()
            copy = None if is_empty else stack.enter_context(kept_copy("before-restore"))
        except (DatabaseError, schema.NewerDatabase) as error:
            embedded = database()
            if not isinstance(embedded, SQLite):
                raise Refused(
                    f"{error} No copy of it can be kept, so restore into an empty database."
                ) from None
            if not replace:
                raise Refused(
                    f"{embedded.path} is damaged, or from a newer release. Add --replace to set it aside."
                ) from None
            copy = stack.enter_context(_set_aside(embedded.path))
        yield copy


def _require_sound_database() -> None:
    """Dropping a table reads pages that a backup of it does not, such as those of its indexes."""
    if connection.vendor == "sqlite":
        with connection.cursor() as cursor:
            if (verdict := cursor.execute("PRAGMA quick_check(1)").fetchone()[0]) != "ok":
                raise OperationalError(verdict)


@contextmanager
def _set_aside(path: Path) -> Iterator[Path]:
    """An embedded database that this release cannot back up is kept as it is."""
    aside = place_for_copy("set-aside", ".sqlite3")
    pairs = [(Path(f"{path}{ending}"), Path(f"{aside}{ending}")) for ending in ("-wal", "-shm", "")]
    connection.close()
    for live, kept in pairs:
        if live.exists():
            live.rename(kept)
    try:
        yield aside
    except BaseException:
        connection.close()
        for live, kept in pairs:
            live.unlink(missing_ok=True)
            if kept.exists():
                kept.rename(live)
        raise


def _drop_the_site() -> None:
    """Whatever else shares the database stays."""
    tables = [table.name for table in schema.tables_after(schema.applied())]
    database().drop([*tables, MigrationRecorder.Migration._meta.db_table])


def _load(reader: Reader, restored: Restored) -> None:
    """Into the tables of the release that wrote it. Triggers and generated columns fill the text index."""
    unfilled = {table.name: table for table in schema.build(reader.header.migrations)}
    try:
        for heading, lines in reader.tables():
            table = unfilled.pop(heading.table, None)
            if table is None or table.columns != heading.columns:
                raise reader.damaged(f"its migrations make no such table as its {heading.table}")
            database().empty(table)  # of what a migration put there
            database().fill(table, _rows(reader, table, lines, restored))
            if table.serial and heading.last_id:
                database().set_last_id(table, heading.last_id)
            restored.rows += heading.rows
        if unfilled:
            raise reader.damaged(f"it lacks the table {min(unfilled)}")
        connection.check_constraints()
    except (IntegrityError, DataError) as error:
        cause = " ".join(str(error).splitlines()[:2])
        raise Unreadable(reader.name, f"the database refuses its rows: {cause}") from None


def _rows(reader: Reader, table: Table, lines: Iterator[bytes], restored: Restored) -> Iterator[list[object]]:
    decoder, fitter = table.decoder(), Fitter(table, restored.repaired.append)
    return (table.for_database(fitter.fit(reader.decode(line, decoder))) for line in lines)
