"""Who plays, for the `pair` command: one name a line, typed or saved from a spreadsheet's column.

The names must be those of a results file. So, unlike `entrants`, it takes none for numbering or a title.
"""

import re
from typing import Final

from foundation.errors import Unreadable
from foundation.files.delimited import unguarded
from foundation.files.text import Source, decode
from tournaments.events.results_file import Names

MAX_BYTES: Final = 5_000_000

_HEADER: Final = re.compile(r"players?|(player[ _])?names?", re.I)
_QUOTED: Final = re.compile(r'"((?:[^"]|"")*)"')


def read_players(source: Source, names: Names) -> list[str]:
    lines: dict[str, int] = {}
    for line, written in enumerate(decode(source).split("\n"), 1):
        try:
            name = names.of(_cell(written))
        except ValueError as error:
            raise Unreadable(source.name, str(error), line=line) from None
        if name in lines:  # they may be two people, of whom one would be left without a table
            raise Unreadable(source.name, f"{name} is also on line {lines[name]}.", line=line)
        if name and (lines or not _HEADER.fullmatch(name)):
            lines[name] = line
    if not lines:
        raise Unreadable(source.name, "the file names nobody.", line=1)
    return list(lines)


def _cell(line: str) -> str:
    cell = line.strip().rstrip(",;\t ")
    if quoted := _QUOTED.fullmatch(cell):
        cell = quoted[1].replace('""', '"')
    return unguarded(cell)
