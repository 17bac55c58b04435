"""Rows of cells, before any of them is known to be a header, and the limits on their size."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple, TypeVar

from foundation.errors import Unreadable

MAX_ROWS = 250_000
MAX_COLUMNS = 200


class Limits(NamedTuple):
    cells: int = 6_000_000
    megabytes: int = 200  # once unpacked

    def check(self, name: str, *, cells: int = 0, size: int = 0) -> None:
        if cells > self.cells:
            raise Unreadable(name, f"it spans over {self.cells:,} cells. Is there a stray one far out?")
        if size > self.megabytes * 1_000_000:
            raise Unreadable(name, f"unpacked, it is over {self.megabytes} MB.")


Grid = list[tuple[int, Sequence[object]]]  # each row with its line
T = TypeVar("T")


def filled(cells: Iterable[object]) -> int:
    return sum(cell is not None for cell in cells)


def bounded(name: str, rows: Iterable[tuple[int, T]]) -> Iterator[tuple[int, T]]:
    for count, row in enumerate(rows, 1):
        if count > MAX_ROWS:
            raise Unreadable(name, f"a table can have {MAX_ROWS:,} rows.", line=row[0])
        yield row


def tidy_grid(name: str, rows: Iterable[tuple[int, Sequence[object]]], limits: Limits) -> Grid:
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
        limits.check(name, cells=widest * len(grid))
    return grid


def _cell(cell: object) -> object:
    if isinstance(cell, str):
        return cell.strip() or None
    return int(cell) if isinstance(cell, float) and cell.is_integer() else cell
