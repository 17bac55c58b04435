"""Rows of cells, before any of them is known to be a header, and the limits on their size."""

from collections.abc import Iterable, Iterator, Sequence
from typing import TypeVar

from foundation.errors import Unreadable

MAX_ROWS = 250_000
MAX_COLUMNS = 200
MAX_CELLS = 6_000_000
MAX_UNPACKED_BYTES = 200_000_000

Grid = list[tuple[int, Sequence[object]]]  # each row with its line
T = TypeVar("T")


def filled(cells: Iterable[object]) -> int:
    return sum(cell is not None for cell in cells)


def bounded(name: str, rows: Iterable[tuple[int, T]]) -> Iterator[tuple[int, T]]:
    for count, row in enumerate(rows, 1):
        if count > MAX_ROWS:
            raise Unreadable(name, f"a table can have {MAX_ROWS:,} rows.", line=row[0])
        yield row


def tidy_grid(name: str, rows: Iterable[tuple[int, Sequence[object]]]) -> Grid:
    """Without empty rows, and with None for a blank cell."""
    grid: Grid = []
    widest = 0
    for line, written in bounded(
        name, ((line, cells) for line, cells in rows if any(c != "" for c in cells))
    ):
        cells = [_cell(cell) for cell in written]
        if filled(cells[MAX_COLUMNS:]):
            raise Unreadable(name, f"a table can have {MAX_COLUMNS} columns.", line=line)
        if filled(cells):
            grid.append((line, cells[:MAX_COLUMNS]))
            widest = max(widest, len(grid[-1][1]))
        if widest * len(grid) > MAX_CELLS:
            raise Unreadable(name, f"a table can have {MAX_CELLS:,} cells.", line=line)
    return grid


def _cell(cell: object) -> object:
    if isinstance(cell, str):
        return cell.strip() or None
    return int(cell) if isinstance(cell, float) and cell.is_integer() else cell
