"""The tables of a SQLite file. It is opened in memory, and none of its views or triggers runs."""

import sqlite3
from contextlib import closing

from foundation.errors import Unreadable
from foundation.files.grids import MAX_COLUMNS, Grid, Limits, bounded
from foundation.files.text import Source

_PLAIN_TABLES = (
    "SELECT name FROM sqlite_master WHERE type = 'table' AND rootpage > 0 AND name NOT LIKE 'sqlite%'"
)


def is_database(source: Source) -> bool:
    return source.content.startswith(b"SQLite format 3\0")


def tables(source: Source, limits: Limits) -> list[tuple[str, Grid]]:
    """Those that have rows. Each begins with the names of its columns, and a row's line is its position."""
    # A database in memory cannot use a write-ahead log, and these two bytes say whether it does.
    content = source.content[:18] + b"\1\1" + source.content[20:]
    try:
        with closing(sqlite3.connect(":memory:")) as database:
            database.setlimit(sqlite3.SQLITE_LIMIT_LENGTH, limits.megabytes * 1_000_000)
            database.deserialize(content)
            database.execute("PRAGMA trusted_schema = OFF")
            names = [name for (name,) in database.execute(_PLAIN_TABLES)]
            budget = _Budget(source.name, limits)
            grids = [(name, _grid(database, name, budget)) for name in names]
    except (sqlite3.Error, UnicodeDecodeError) as error:
        raise Unreadable(source.name, f"the database is damaged ({error!s:.80}).") from None
    return [(name, grid) for name, grid in grids if len(grid) > 1]


class _Budget:
    """A column's default is stored once and read in every row, so a small file can hold a great deal."""

    def __init__(self, name: str, limits: Limits) -> None:
        self.name, self.limits = name, limits
        self.cells = self.size = 0

    def spend(self, row: tuple[object, ...]) -> None:
        self.cells += len(row)
        self.size += sum(len(cell) for cell in row if isinstance(cell, str | bytes))
        self.limits.check(self.name, cells=self.cells, size=self.size)


def _grid(database: sqlite3.Connection, table: str, budget: _Budget) -> Grid:
    # This pragma leaves out generated columns, which are programs.
    columns = [name for (name,) in database.execute("SELECT name FROM pragma_table_info(?)", [table])]
    columns = columns[:MAX_COLUMNS]
    rows = database.execute(f"SELECT {', '.join(map(_quoted, columns))} FROM {_quoted(table)}")
    grid: Grid = [(0, columns)]
    for line, row in bounded(f"{budget.name}, {table}", enumerate(rows, 1)):
        budget.spend(row)
        grid.append((line, row))
    return grid


def _quoted(name: str) -> str:
    return '"' + name.replace('"', '""') + '"'
