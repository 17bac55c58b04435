"""The places in our own results files. Results alone show neither a disqualification nor how a lot fell."""

import re
from collections.abc import Iterable
from typing import Final, NamedTuple

from foundation.errors import Unreadable
from foundation.files.tables import Table, column_key
from foundation.wording import printable
from tournaments.events.limits import MAX_ENTRIES
from tournaments.events.names import key_of

COLUMNS: Final = ("place_a", "place_b")
_WRITTEN: Final = re.compile(r"([0-9]{1,5})(?:[.,]0+)?(\s*DQ)?", re.I)


class Place(NamedTuple):
    number: int
    is_disqualified: bool = False

    @property
    def cell(self) -> int | str:
        return f"{self.number} DQ" if self.is_disqualified else self.number


def places_in(tables: Iterable[Table]) -> dict[str, Place]:
    """By the key of each name that the file gives a place."""
    places = {}
    for table in tables:
        headers = {column_key(header): header for header in table.columns}
        for side in "ab":
            player, place = headers.get(f"player{side}", ""), headers.get(f"place{side}", "")
            for row in table.rows if player and place else ():
                if text := str(row.cells.get(place) or "").strip():
                    cell = row.cells.get(player)
                    name = cell if isinstance(cell, str) else str(cell).removesuffix(".0")
                    places[key_of(name)] = _place(text, table.place, row.line)
    return places


def _place(text: str, file: str, line: int) -> Place:
    found = _WRITTEN.fullmatch(text)
    if not found or not 1 <= int(found[1]) <= MAX_ENTRIES:
        raise Unreadable(file, f"“{printable(text[:20])}” is not a place, such as 3 or 12 DQ.", line=line)
    return Place(int(found[1]), bool(found[2]))
