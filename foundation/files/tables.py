"""The one reader of table files: JSON, CSV, workbooks and SQLite databases all become named columns."""

import re
from collections.abc import Collection, Iterable, Sequence
from itertools import chain, count, islice
from typing import NamedTuple

from foundation.errors import Unreadable
from foundation.files import databases, delimited, json_values, workbooks
from foundation.files.grids import MAX_COLUMNS, Grid, Limits, bounded, filled
from foundation.files.text import Source, decode, is_text
from foundation.wording import printable

TITLE_ROWS = 30  # how far down a header may stand


class Row(NamedTuple):
    """A blank cell is None. Only JSON can leave a column out."""

    line: int
    cells: dict[str, object]
    fault: str = ""  # why the cells cannot be trusted


class Table(NamedTuple):
    file: str
    sheet: str
    columns: list[str]
    rows: list[Row]
    has_header: bool = True  # without one, the columns are "Column 1" and so on

    @property
    def place(self) -> str:
        return f"{self.file}, {self.sheet}" if self.sheet else self.file


def column_key(header: object) -> str:
    """`Card No.`, `card_no` and `cardNo` are one name."""
    return re.sub(r"[^a-z#]", "", str(header or "").lower())


def is_plain_text(source: Source) -> bool:
    return not (workbooks.is_workbook(source) or databases.is_database(source))


def read_tables(source: Source, known: Collection[str], limits: Limits) -> list[Table]:
    """`known` holds the column keys that the caller understands: they tell a header from a title."""
    if workbooks.is_workbook(source):
        return [_headed(source.name, name, grid, known) for name, grid in workbooks.sheets(source, limits)]
    if databases.is_database(source):
        return [
            _under(source.name, name, grid[0][1], grid[1:]) for name, grid in databases.tables(source, limits)
        ]
    text = decode(source)
    if not text.strip():
        raise Unreadable(source.name, "the file is empty.", line=1)
    if json_values.is_json(source.name, text):
        limits.check(source.name, cells=text.count("[") + text.count("{"))  # two bytes each, but 70 once read
        return [_of_objects(source.name, bounded(source.name, json_values.read(source.name, text)))]
    grid = delimited.read(
        source.name, text, lambda cells: _recognised(cells, known), within=TITLE_ROWS, limits=limits
    )
    return [_headed(source.name, "", grid, known)]


def _of_objects(file: str, values: Iterable[tuple[int, object]]) -> Table:
    rows = [
        Row(line, value) if isinstance(value, dict) else Row(line, {}, "the row is not an object with fields")
        for line, value in values
    ]
    columns = list(dict.fromkeys(column for row in rows for column in row.cells))
    if not all(map(is_text, columns)):
        raise Unreadable(file, "the name of a field holds control characters.")
    if len(columns) > MAX_COLUMNS:
        raise Unreadable(file, f"its objects have over {MAX_COLUMNS} different fields. Is it a list of rows?")
    return Table(file, "", columns, rows)


def _recognised(cells: Sequence[object], known: Collection[str]) -> int:
    return len({column_key(cell) for cell in cells if isinstance(cell, str) and len(cell) < 40} & set(known))


def _headed(file: str, sheet: str, grid: Grid, known: Collection[str]) -> Table:
    at = _header_at(grid, known)
    if at is None:
        width = max((len(cells) for _, cells in grid), default=0)
        return _under(file, sheet, [None] * width, grid)._replace(has_header=False)
    header = grid[at][1]
    table = _under(file, sheet, header, [row for row in grid[at + 1 :] if row[1] != header])
    as_wide_as_data = max(3, filled(header) - 1)
    strays = [line for line, cells in grid[:at] if filled(cells) >= as_wide_as_data]
    table.rows[:0] = [Row(line, {}, "the row stands above the header") for line in strays]
    return table


def _header_at(grid: Grid, known: Collection[str]) -> int | None:
    scores = [_recognised(cells, known) for _, cells in islice(grid, TITLE_ROWS)]
    if max(scores, default=0) > 1:
        return scores.index(max(scores))
    # One known word may be a value, such as the trigger "Critical", so only the first real row counts.
    first = next((at for at, (_, cells) in enumerate(grid[:TITLE_ROWS]) if filled(cells) > 1), 0)
    return first if scores and scores[first] else None


def _under(file: str, sheet: str, header: Sequence[object], grid: Grid) -> Table:
    columns: list[str] = []
    for place, cell in enumerate(header, 1):
        name = printable(" ".join(str(cell or "").split()))
        columns.append(name if name and name not in columns else _stand_in(place, columns))
    rows = []
    for line, cells in grid:
        fault = "the row has more cells than the header. Does a value need quotes?"
        padded = [*cells, *[None] * (len(columns) - len(cells))]
        spills = filled(cells[len(columns) :]) > 0
        rows.append(Row(line, dict(zip(columns, padded, strict=False)), fault if spills else ""))
    return Table(file, printable(sheet), columns, rows)


def _stand_in(place: int, taken: Collection[str]) -> str:
    """For a blank or repeated heading. The file may itself have a column called “Column 2”."""
    names = chain([f"Column {place}"], (f"Column {place} ({n})" for n in count(2)))
    return next(name for name in names if name not in taken)
