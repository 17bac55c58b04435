"""A deck that comes as a table, turned into the lines of a written list."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from decks.builder.lists import MAX_LINES, ONE_CARD_ZONES, PROVISIONAL, zone_named
from decks.formats.rules import MAIN
from decks.games.names import fold
from foundation.errors import Unreadable
from foundation.files.grids import Limits
from foundation.files.json_values import is_json
from foundation.files.tables import Row, Table, column_key, read_tables
from foundation.files.text import Source, is_text

_COLUMNS = {
    "count": "count qty quantity amount copies numberofcards numberofcopies noofcards howmany x",
    "name": "name cardname card title",
    "number": "number cardnumber cardno cardid code id no #",
    "zone": "zone section board location deck",
    "provisional": "provisional",
}
_MEANINGS = {name: meaning for meaning, names in _COLUMNS.items() for name in names.split()}
_LIMITS = Limits(cells=200_000, megabytes=10)
_COUNT = re.compile(r"[x×]?\s*(\d{1,9})(?:[.,]0+)?\s*[x×]?", re.I)


class Written(NamedTuple):
    lines: list[tuple[int, str]]
    remarks: tuple[str, ...] = ()


def from_workbook(source: Source) -> Written:
    """The first sheet, and any other that is named after a zone."""
    tables = read_tables(source, _MEANINGS, _LIMITS)
    read = [table for table in tables if table is tables[0] or zone_named(table.sheet)]
    lines = [line for table in read for line in _lines(table, zone_named(table.sheet) or MAIN)]
    unread = (f"The sheet “{table.sheet}” was not read." for table in tables if table not in read)
    return Written(lines, (*unread, *(remark for table in read for remark in _remarks(table))))


def from_text(text: str, name: str) -> Written:
    """Text is a table if it is JSON or has a header. Under two columns, people also write what is no CSV."""
    plain = Written(list(enumerate(text.split("\n"), 1)))
    headers = (re.split(r"[,;\t|]", line) for line in text.lstrip().split("\n", 30)[:30])
    header = next((cells for cells in headers if len({*map(column_key, cells)} & _MEANINGS.keys()) > 1), None)
    if not (header or is_json(name, text)):
        return plain
    try:
        [table] = read_tables(Source(name, text.encode()), _MEANINGS, _LIMITS)
        return Written(list(_lines(table, MAIN)), tuple(_remarks(table)))
    except Unreadable:
        if header and len(header) == 2 and not is_json(name, text):
            return plain
        raise


def _columns(table: Table) -> dict[str, str]:
    """By meaning. A column called Number, No. or # can hold card numbers, counts, or only the row's place."""
    columns: dict[str, str] = {}
    for key, meaning in _MEANINGS.items():
        for column in (column for column in table.columns if column_key(column) == key):
            values = [
                str(value).strip() for row in table.rows if (value := row.cells.get(column)) is not None
            ]
            if meaning != "number" or not all(map(_COUNT.fullmatch, values)):
                columns.setdefault(meaning, column)
            elif len(values) < 3 or values != [str(place) for place in range(1, len(values) + 1)]:
                columns.setdefault("count", column)
    return columns


def _remarks(table: Table) -> Iterator[str]:
    if table.has_header and "count" not in _columns(table):
        yield "No column is called Count, so each row was read as one copy."


def _lines(table: Table, zone: str) -> Iterator[tuple[int, str]]:
    columns = _columns(table)
    if len(table.rows) > 2 * MAX_LINES:
        raise Unreadable(
            table.place, f"a list can have {MAX_LINES} lines of cards.", line=table.rows[-1].line
        )
    if table.has_header and not columns.keys() & {"name", "number"}:
        raise Unreadable(table.place, "no column is called Name or Number.", line=1)
    yield 1, zone
    for row in table.rows:
        if row.fault or not all(is_text(str(cell)) for cell in row.cells.values()):
            raise Unreadable(table.place, f"{row.fault or 'the row is not text.'}", line=row.line)
        if not table.has_header:
            yield row.line, "\t".join(str(cell) for cell in row.cells.values() if cell is not None)
            continue
        cells = {meaning: " ".join(str(row.cells.get(c) or "").split()) for meaning, c in columns.items()}
        place = zone_named(cells.get("zone", "")) or zone
        if "zone" in columns and place not in ONE_CARD_ZONES:
            yield row.line, place
        line = _card_line(table, row, columns, cells)
        yield row.line, f"{place}: {line}" if place in ONE_CARD_ZONES else line


def _card_line(table: Table, row: Row, columns: dict[str, str], cells: dict[str, str]) -> str:
    card, count = (
        f"{cells.get('number', '')} {cells.get('name', '')}".strip(),
        row.cells.get(columns.get("count", "")),
    )
    if not fold(card):  # a heading, a rule or a total, in whichever column
        return "" if count is None or _COUNT.fullmatch(str(count)) else str(count)
    if count is None:
        return card
    if not (found := _COUNT.fullmatch(str(count).strip())):
        raise Unreadable(table.place, f"“{count!s:.40}” is no number of copies.", line=row.line)
    if card.lower().rstrip(":") in ("total", "total cards", "sum"):
        return ""
    is_provisional = cells.get("provisional", "").lower() in ("yes", "true", "1")
    return f"{found[1]} {card}{PROVISIONAL if is_provisional else ''}"
