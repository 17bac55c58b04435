"""The rulings file: a row a ruling, as it is exported and as people write it."""

import json
import re
from collections.abc import Iterable, Iterator
from typing import Final, NamedTuple

from decks.games.base import Game
from decks.rulings.models import Ruling
from foundation.accounts.actors import Actor, require_judge
from foundation.errors import Unreadable
from foundation.files.dates import Dates
from foundation.files.delimited import as_csv
from foundation.files.grids import Limits
from foundation.files.tables import Table, column_key, read_tables
from foundation.files.text import Source

MAX_BYTES: Final = 50_000_000
MAX_ROWS: Final = 20_000

# Each column, and other names for it.
_COLUMNS: Final = {
    "id": ("slug",),
    "game": (),
    "question": (),
    "answer": (),
    "source": (),
    "date": (),
    "cards": ("card", "card name"),
    "keywords": ("keyword",),
    "rules": ("rule",),
    "formats": ("format",),
    "superseded_by": (),
    "position": (),
}
_FIELD_OF: Final = {
    column_key(name): field for field, others in _COLUMNS.items() for name in (field, *others)
}
_NEEDED: Final = ("question", "answer")


class SheetRow(NamedTuple):
    place: str
    line: int
    cells: dict[str, str]  # by field, and only of the columns that the file has
    fault: str
    dates: Dates

    def listed(self, field: str, separators: str) -> list[str]:
        return re.split(f"[\n{separators}]", self.cells[field])


def label_of(field: str) -> str:
    return field.replace("_", " ").capitalize()


def export_rulings(*, game: Game | None = None, by: Actor) -> tuple[str, int]:
    """The file, and how many rulings it holds."""
    require_judge(by)
    rulings = Ruling.objects.whole().order_by("pk")
    rows = [_cells(each) for each in (rulings.filter(game=game.slug) if game else rulings).iterator(2000)]
    return as_csv([map(label_of, _COLUMNS), *([row[field] for field in _COLUMNS] for row in rows)]), len(rows)


def _cells(ruling: Ruling) -> dict[str, str]:
    content = ruling.content
    return {
        "id": ruling.slug,
        **{field: str(getattr(content, field)) for field in ("game", *_NEEDED, "source", "date", "position")},
        **{field: "; ".join(getattr(content, field)) for field in ("keywords", "rules", "formats")},
        "cards": "\n".join(map(str, content.cards)),
        "superseded_by": ruling.superseded_by.slug if ruling.superseded_by else "",
    }


def with_stored_cells(row: SheetRow, ruling: Ruling | None) -> SheetRow:
    """A column that the file lacks leaves a ruling as it is."""
    return row._replace(cells=(_cells(ruling) if ruling else dict.fromkeys(_COLUMNS, "")) | row.cells)


def read_sheet(source: Source) -> tuple[list[SheetRow], list[str]]:
    """Its rows, and the columns that were not read. A workbook may have other sheets beside its rulings."""
    tables = read_tables(source, _FIELD_OF, Limits(cells=2_000_000, megabytes=100))
    useful = [table for table in tables if set(_NEEDED) <= _headers(table).keys()]
    if not useful:
        cause = f"the header needs Question and Answer. The columns are {', '.join(map(label_of, _COLUMNS))}."
        raise Unreadable(source.name, cause, line=1)
    if sum(len(table.rows) for table in useful) > MAX_ROWS:
        raise Unreadable(source.name, f"a file can have {MAX_ROWS:,} rulings. Send it in parts.")
    return [row for table in useful for row in _rows(table)], list(dict.fromkeys(_unread(useful)))


def _headers(table: Table) -> dict[str, str]:
    """By field. Of two columns that mean the same, the first counts."""
    return {_FIELD_OF[key]: h for h in reversed(table.columns) if (key := column_key(h)) in _FIELD_OF}


def _unread(tables: Iterable[Table]) -> Iterator[str]:
    for table in tables:
        read = _headers(table).values()
        yield from (h for h in table.columns if h not in read and any(row.cells.get(h) for row in table.rows))


def _rows(table: Table) -> Iterator[SheetRow]:
    headers = _headers(table)
    dates = Dates(row.cells.get(headers.get("date", "")) for row in table.rows)
    for row in table.rows:
        cells = {field: _text(row.cells[header]) for field, header in headers.items() if header in row.cells}
        yield SheetRow(table.place, row.line, cells, row.fault, dates)


def _text(cell: object) -> str:
    """A workbook has numbers and dates, and JSON has lists and objects."""
    if isinstance(cell, dict):
        return json.dumps(cell, ensure_ascii=False, separators=(",", ":"))
    if isinstance(cell, list):
        return "\n".join(map(str, cell))
    return "" if cell is None else str(cell).strip()
