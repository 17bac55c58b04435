"""What backing up and restoring do differently on SQLite and on PostgreSQL."""

import shutil
import sqlite3
from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, closing, contextmanager
from pathlib import Path
from typing import Any

from django.db import connection, transaction

from cardsite.backups.tables import Table
from foundation.bulk import refresh_statistics
from foundation.locks import take_lock


def _run(statement: str, *parameters: Any) -> list[Any]:
    """Gives the first column of the answer."""
    with connection.cursor() as cursor:
        cursor.execute(statement, parameters or None)
        return [row[0] for row in cursor.fetchall()] if cursor.description else []


def _quoted(*names: str) -> str:
    return ", ".join(map(connection.ops.quote_name, names))


class Database(ABC):
    @abstractmethod
    def snapshot(self) -> AbstractContextManager[None]:
        """All that is read inside is of one moment, and no writer waits."""

    @abstractmethod
    def all_or_nothing(self) -> AbstractContextManager[None]:
        """One transaction, in which tables can be made, altered and dropped."""

    @abstractmethod
    def is_in_use(self) -> bool:
        """By another process."""

    @abstractmethod
    def room(self) -> int | None:
        """Free bytes, where that can be known."""

    @abstractmethod
    def drop(self, names: Iterable[str]) -> None: ...

    @abstractmethod
    def fill(self, table: Table, rows: Iterable[Sequence[object]]) -> None: ...

    @abstractmethod
    def last_id(self, table: Table) -> int | None: ...

    @abstractmethod
    def set_last_id(self, table: Table, last_id: int) -> None: ...

    def empty(self, table: Table) -> None:
        _run(f"DELETE FROM {_quoted(table.name)}")


class SQLite(Database):
    @property
    def path(self) -> Path:
        return Path(connection.settings_dict["NAME"])

    @contextmanager
    def snapshot(self) -> Iterator[None]:
        _run("BEGIN DEFERRED")  # `atomic` would begin an immediate transaction, and be the one writer
        try:
            yield
        finally:
            connection.connection.rollback()

    @contextmanager
    def all_or_nothing(self) -> Iterator[None]:
        # Tables are altered by making them anew, with keys unchecked. That is set outside a transaction.
        with connection.constraint_checks_disabled(), transaction.atomic():
            yield
            connection.check_constraints()

    def is_in_use(self) -> bool:
        """Whoever has a write-ahead log open holds a shared lock on its database, even while idle."""
        connection.close()
        with closing(sqlite3.connect(self.path, timeout=0)) as probe:
            try:
                probe.executescript("PRAGMA locking_mode = EXCLUSIVE; BEGIN EXCLUSIVE; ROLLBACK")
            except sqlite3.DatabaseError as error:
                return error.sqlite_errorname.startswith("SQLITE_BUSY")
        return False

    def room(self) -> int:
        return shutil.disk_usage(self.path.parent).free

    def drop(self, names: Iterable[str]) -> None:
        indexes = _run("SELECT name FROM sqlite_master WHERE sql LIKE 'CREATE VIRTUAL TABLE %'")
        for name in (*indexes, *names):
            _run(f"DROP TABLE IF EXISTS {_quoted(name)}")

    def fill(self, table: Table, rows: Iterable[Sequence[object]]) -> None:
        marks = ", ".join("?" * len(table.columns))
        statement = f"INSERT INTO {_quoted(table.name)} ({_quoted(*table.columns)}) VALUES ({marks})"
        with connection.wrap_database_errors:
            connection.connection.executemany(statement, rows)

    def last_id(self, table: Table) -> int | None:
        return next(iter(_run("SELECT seq FROM sqlite_sequence WHERE name = %s", table.name)), None) or None

    def set_last_id(self, table: Table, last_id: int) -> None:
        _run("DELETE FROM sqlite_sequence WHERE name = %s", table.name)
        _run("INSERT INTO sqlite_sequence (name, seq) VALUES (%s, %s)", table.name, last_id)


class PostgreSQL(Database):
    @contextmanager
    def snapshot(self) -> Iterator[None]:
        with transaction.atomic():
            _run("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
            self._take_any_time()
            yield

    @contextmanager
    def all_or_nothing(self) -> Iterator[None]:
        with transaction.atomic():
            self._take_any_time()
            take_lock("schema")
            yield

    def _take_any_time(self) -> None:
        _run("SET LOCAL statement_timeout = 0")
        _run("SET LOCAL idle_in_transaction_session_timeout = 0")

    def is_in_use(self) -> bool:
        # The server's own processes, such as autovacuum, have no user.
        others = "datname = current_database() AND pid <> pg_backend_pid() AND usesysid IS NOT NULL"
        return bool(_run(f"SELECT pid FROM pg_stat_activity WHERE {others}"))

    def room(self) -> None:
        return None

    def drop(self, names: Iterable[str]) -> None:
        _run(f"DROP TABLE IF EXISTS {_quoted(*names)} CASCADE")

    def fill(self, table: Table, rows: Iterable[Sequence[object]]) -> None:
        statement = f"COPY {_quoted(table.name)} ({_quoted(*table.columns)}) FROM STDIN"
        with connection.wrap_database_errors, connection.cursor() as cursor, cursor.copy(statement) as copy:
            for row in rows:
                copy.write_row(row)
        refresh_statistics(table.model)

    def last_id(self, table: Table) -> int | None:
        statement = "SELECT pg_sequence_last_value(pg_get_serial_sequence(%s, %s)::regclass)"
        last: int | None = _run(statement, _quoted(table.name), table.serial)[0]
        return last

    def set_last_id(self, table: Table, last_id: int) -> None:
        _run("SELECT setval(pg_get_serial_sequence(%s, %s), %s)", _quoted(table.name), table.serial, last_id)


def database() -> Database:
    return SQLite() if connection.vendor == "sqlite" else PostgreSQL()
