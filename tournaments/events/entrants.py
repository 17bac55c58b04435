"""Lists of players and teams, pasted or uploaded."""

import re
from collections.abc import Iterator
from typing import Final, NamedTuple

from foundation.errors import Refused, Unreadable
from foundation.files import json_values
from foundation.files.grids import Limits
from foundation.files.tables import Row, Table, column_key, is_plain_text, read_tables
from foundation.files.text import Source, decode
from tournaments.events.limits import MAX_ENTRIES, MAX_ROUNDS, MAX_TABLE
from tournaments.events.names import MAX_NAME_LENGTH, key_of, tidy

MAX_BYTES: Final = 5_000_000
_HEADINGS: Final = {
    "name": ("name", "names", "player", "players", "playername", "fullname", "displayname", "nickname"),
    "first": ("firstname", "givenname"),
    "last": ("lastname", "surname", "familyname"),
    "team": ("team", "teamname"),
    "club": ("club", "shop", "store"),
    "byes": ("byes", "earnedbyes"),
    "table": ("table", "fixedtable"),
    "paid": ("paid",),
}
_MEANINGS: Final = {key: meaning for meaning, keys in _HEADINGS.items() for key in keys}
_BULLET: Final = re.compile(r"\s*(?:[0-9]{1,5}[.)]|[-*•])\s+")
_PARTNERS: Final = re.compile(r"\s*[,;\t]\s*|\s+[&+/]\s+")


class Entrant(NamedTuple):
    players: tuple[str, ...]
    team: str = ""
    club: str = ""
    earned_byes: int = 0
    fixed_table: int | None = None
    paid: bool = False

    @property
    def team_name(self) -> str:
        """Without one of its own, the same partners get the same name in whatever order they come."""
        return self.team or " & ".join(sorted(self.players, key=key_of))[:MAX_NAME_LENGTH].strip()


def pasted(text: str, *, teams: bool) -> list[Entrant]:
    return (
        read_entrants(Source("The list", text.encode(errors="replace")), teams=teams) if text.strip() else []
    )


def read_entrants(source: Source, *, teams: bool) -> list[Entrant]:
    """A table with a header, or else a line each: `Ann`, `Ann & Bob` or `Knights: Ann, Bob`."""
    text = decode(source) if is_plain_text(source) else None
    if text is None or _is_table(source.name, text):
        tables = read_tables(source, _MEANINGS, Limits(cells=1_000_000, megabytes=50))
        table = next((each for each in tables if each.has_header), next(iter(tables), None))
        rows = [(row.line, _cells(table, row)) for row in table.rows] if table else []
    else:
        rows = list(_lines(text, teams=teams, is_csv=source.name.lower().endswith(".csv")))
    if len(rows) > 6 * MAX_ENTRIES:
        raise Unreadable(source.name, f"an event can have {MAX_ENTRIES:,} entries.")
    found: dict[object, Entrant] = {}
    for line, cells in rows:
        try:
            entrant = _entrant(cells, teams=teams)
        except Refused as refusal:
            raise Unreadable(source.name, str(refusal), line=line) from None
        key = key_of(entrant.team) or line  # a team may have a row for each of its players
        found[key] = (
            found[key]._replace(players=found[key].players + entrant.players) if key in found else entrant
        )
    if not found:
        raise Unreadable(source.name, "it names nobody.")
    return list(found.values())


def _is_table(name: str, text: str) -> bool:
    top = [line for line in text.splitlines()[:30] if line.strip()]
    rows = [[_MEANINGS.get(column_key(cell)) for cell in re.split(r"[,;\t|]", line)] for line in top]
    # "Player 1" is a name, though its letters are a heading.
    is_headed = bool(top) and any(rows[0]) and not re.fullmatch(r"[^,;\t|]*[0-9].*", top[0])
    return json_values.is_json(name, text) or is_headed or any(len({*row} - {None}) > 1 for row in rows)


def _lines(text: str, *, teams: bool, is_csv: bool) -> Iterator[tuple[int, dict[str, str]]]:
    lines = [(number, line) for number, line in enumerate(text.splitlines(), 1) if line.strip(" \t,;")]
    is_bulleted = all(_BULLET.match(line) for _, line in lines)
    for number, line in lines:
        line = (_BULLET.sub("", line, count=1) if is_bulleted else line).strip(" \t,;")
        if is_csv and (quoted := re.fullmatch(r'"((?:[^"]|"")*)"', line)):
            line = quoted[1].replace('""', '"')
        if teams:
            team, _, players = line.rpartition(":")
            yield number, {"team": team, "name": players}
        else:
            name, _, club = line.partition("\t")
            yield number, {"name": name, "club": club}


def _cells(table: Table, row: Row) -> dict[str, str]:
    if row.fault:
        raise Unreadable(table.place, row.fault, line=row.line)
    cells: dict[str, str] = {}
    for place, (column, value) in enumerate(row.cells.items()):
        meaning = _MEANINGS.get(column_key(column)) if table.has_header else None if place else "name"
        if meaning and value is not None:
            text = str(int(value) if isinstance(value, float) and value.is_integer() else value)
            # Columns such as "Player 1" and "Player 2" are partners.
            is_partner = meaning in cells and meaning == "name" and column[-1].isdigit()
            cells[meaning] = f"{cells[meaning]}\t{text}" if is_partner else cells.get(meaning, text)
    return cells


def _entrant(cells: dict[str, str], *, teams: bool) -> Entrant:
    name = cells.get("name") or f"{cells.get('first', '')} {cells.get('last', '')}"
    if not name.strip():
        raise Refused("the row names no player.")
    team, club = (cells.get(key, "").strip() for key in ("team", "club"))
    if not teams:
        team, club = "", club or team
    return Entrant(
        players=tuple(tidy(each) for each in (_PARTNERS.split(name) if teams else [name]) if each.strip()),
        team=team and tidy(team),
        club=club and tidy(club),
        earned_byes=_number(cells, "byes", MAX_ROUNDS),
        fixed_table=_number(cells, "table", MAX_TABLE) or None,
        paid=cells.get("paid", "").strip().casefold() in ("yes", "y", "true", "x", "1", "paid", "✓"),
    )


def _number(cells: dict[str, str], key: str, most: int) -> int:
    text = cells.get(key, "").strip() or "0"
    if not re.fullmatch(r"[0-9]{1,5}", text) or int(text) > most:
        raise Refused(f"“{text[:20]}” under {key} is not a number from 0 to {most}.")
    return int(text)
