"""Lists of players and teams, pasted or uploaded."""

import re
from collections.abc import Iterator, Sequence
from typing import Final, NamedTuple

from foundation.errors import Refused, Unreadable
from foundation.files import delimited, json_values
from foundation.files.grids import Limits
from foundation.files.tables import TITLE_ROWS, Row, Table, column_key, is_plain_text, read_tables
from foundation.files.text import Source, decode
from foundation.wording import printable
from tournaments.events.limits import MAX_ENTRIES, MAX_MEMBERS, MAX_ROUNDS, MAX_TABLE
from tournaments.events.names import MAX_NAME_LENGTH, key_of, tidy

MAX_BYTES: Final = 5_000_000
_LIMITS: Final = Limits(cells=1_000_000, megabytes=50)
_HEADINGS: Final = {
    "name": (
        *("name", "names", "player", "players", "playername", "fullname", "yourname", "displayname"),
        *("nickname", "participant", "participants", "member", "members"),
    ),
    "first": ("firstname", "givenname"),
    "last": ("lastname", "surname", "familyname"),
    "team": ("team", "teams", "teamname"),
    "club": ("club", "shop", "store"),
    "byes": ("byes", "earnedbyes"),
    "table": ("table", "fixedtable"),
    "paid": ("paid",),
    "": ("#", "no", "email", "emailaddress", "phone", "deck", "timestamp"),  # they only show a header
}
_MEANINGS: Final = {key: meaning for meaning, keys in _HEADINGS.items() for key in keys}
_NUMBERED: Final = re.compile(r"\s*[0-9]{1,5}(?:[.)](?![0-9])|\s*[-–:]\s)\s*|\s*[-*•–]\s+")
_PARTNERS: Final = re.compile(r"[,;\t]|\s(?:[&+/]|and)\s")
_ASIDE: Final = re.compile(r"^(?:```\w*|# \w+:.*|(?i:totals?)(?:[:,;\t][0-9:,;.\t ]*))$", re.M)  # not a name
_E_MAIL: Final = re.compile(r"(?=\S+$)\S[^@]*@.+\..+")
_YES: Final = ("yes", "y", "true", "x", "1", "paid", "✓", "✔")

Cells = dict[str, str]  # by meaning
Line = tuple[int, list[str]]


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
    source = Source("The list", text.encode(errors="replace"))
    return read_entrants(source, teams=teams) if text.strip() else []


def named(names: Sequence[str], *, teams: bool) -> list[Entrant]:
    """Each is one player or one team, and none is taken for a heading or a number."""
    if len(names) > MAX_ENTRIES:
        raise Refused(f"An event can have {MAX_ENTRIES:,} entries.")
    return [_entrant(_team(name) if teams else {"name": name}, teams=teams) for name in names]


def read_entrants(source: Source, *, teams: bool) -> list[Entrant]:
    """A table with a header, or else a line each: `Ann`, `Ann & Bob` or `Knights: Ann, Bob`."""
    found: dict[object, Entrant] = {}
    for place, (line, cells) in enumerate(_rows(source, teams=teams)):
        try:
            entrant = _entrant(cells, teams=teams)
            key = key_of(entrant.team) or place  # a team may have a row for each of its players
            if earlier := found.get(key):
                entrant = earlier._replace(players=earlier.players + entrant.players)
            found[key] = entrant
            if len(entrant.players) > MAX_MEMBERS:
                raise Refused(f"a team can have {MAX_MEMBERS} players.")
            if len(found) > MAX_ENTRIES:
                raise Refused(f"an event can have {MAX_ENTRIES:,} entries.")
        except Refused as refusal:
            raise Unreadable(source.name, str(refusal), line=line) from None
    if not found:
        raise Unreadable(source.name, "it names nobody.")
    return list(found.values())


def _rows(source: Source, *, teams: bool) -> Iterator[tuple[int, Cells]]:
    if is_plain_text(source):
        text = _ASIDE.sub("", decode(source))
        if not json_values.is_json(source.name, text) and not _has_columns(text):
            return _listed(_lines(source.name, text, teams=teams), teams=teams)
        source = Source(source.name, text.encode())
    tables = read_tables(source, _MEANINGS, _LIMITS)
    if table := next(filter(_names_players, tables), None):
        return ((row.line, _cells(table, row)) for row in table.rows)
    if table := next((each for each in tables if each.has_header), None):
        raise Unreadable(table.place, "no column is headed Name or Player.", line=1)
    rows = tables[0].rows if tables else []
    return _listed([(row.line, [_text(cell) for cell in row.cells.values()]) for row in rows], teams=teams)


def _has_columns(text: str) -> bool:
    """Whether a header of several columns stands near the top."""
    top = [re.split(r"[,;\t|]", line) for line in text.split("\n", TITLE_ROWS)[:TITLE_ROWS] if line.strip()]
    headings = [{column_key(cell) for cell in cells} & _MEANINGS.keys() for cells in top]
    if any(len(each) > 1 for each in headings):
        return True
    # "Player 1, Player 2" is a header, unless "Player 3, Player 4" follows.
    is_wide = bool(top) and sum(bool(cell.strip()) for cell in top[0]) > 1
    return is_wide and bool(headings[0]) and not any(headings[1:])


def _names_players(table: Table) -> bool:
    meanings = {_MEANINGS.get(column_key(column)) for column in table.columns}
    return table.has_header and bool(meanings & {"name", "first", "last"})


def _lines(name: str, text: str, *, teams: bool) -> list[Line]:
    if name.lower().endswith((".csv", ".tsv")):
        grid = delimited.read(name, text, lambda cells: 0, within=TITLE_ROWS, limits=_LIMITS)
        return [(number, [_text(cell) for cell in cells]) for number, cells in grid]
    lines = [(number, line) for number, line in enumerate(text.split("\n"), 1) if line.strip(" \t,;")]
    if len(lines) == 1 and not teams and len(names := re.split("[,;]", lines[0][1])) > 2:
        return [(lines[0][0], [each]) for each in names]  # two parts may be "Smith, Ann"
    return [(number, line.split("\t")) for number, line in lines]


def _listed(lines: Sequence[Line], *, teams: bool) -> Iterator[tuple[int, Cells]]:
    """Rows without headings: players, and perhaps their clubs, or else teams."""
    rows = [
        (number, kept) for number, cells in lines if (kept := [c.strip() for c in cells if c.strip(" ,;")])
    ]
    rows = rows[_title_rows(rows) :]
    is_numbered = 2 * sum(bool(_NUMBERED.match(cells[0])) for _, cells in rows) > len(rows)
    has_number_column = all(len(cells) > 1 and cells[0].rstrip(".)").isdigit() for _, cells in rows)
    for number, cells in rows:
        first, *others = cells[has_number_column:]
        if is_numbered and (bullet := _NUMBERED.match(first)):
            first = first[bullet.end() :]
        others = [cell for cell in others if not _E_MAIL.fullmatch(cell)]  # never made public
        if teams:
            yield number, _team("\t".join([first, *others]))
        else:
            yield number, {"name": first.rstrip(",;"), "club": others[0] if len(others) == 1 else ""}


def _team(line: str) -> Cells:
    team, _, players = line.rpartition(":")
    return {"team": team, "name": players}


def _title_rows(rows: Sequence[Line]) -> int:
    """How many stand above the names: down to a heading such as `Name`, or a line such as `Tonight:`."""
    for at, (_, [first, *others]) in enumerate(rows[:TITLE_ROWS]):
        is_heading = _MEANINGS.get(column_key(first)) in ("name", "team") and re.fullmatch(
            r"[A-Za-z _:]+", first
        )
        if is_heading and not others and (at == 0 or column_key(first).rstrip("s") in ("name", "playername")):
            return at + 1
    return int(bool(rows) and rows[0][1][-1].endswith(":"))


def _text(cell: object) -> str:
    return "" if cell is None else str(int(cell) if isinstance(cell, float) and cell.is_integer() else cell)


def _cells(table: Table, row: Row) -> Cells:
    if row.fault:
        raise Unreadable(table.place, row.fault, line=row.line)
    cells: Cells = {}
    for column, value in sorted(row.cells.items(), key=lambda cell: re.sub("[^0-9]", "", cell[0])):
        if (meaning := _MEANINGS.get(column_key(column))) and value is not None:
            text = "\t".join(map(_text, value)) if isinstance(value, list) else _text(value)
            # Columns such as "Player 1" and "Player 2" are partners, in the order of their seats.
            is_partner = meaning in cells and meaning == "name" and any(map(str.isdigit, column))
            cells[meaning] = f"{cells[meaning]}\t{text}" if is_partner else cells.get(meaning, text)
    return cells


def _entrant(cells: Cells, *, teams: bool) -> Entrant:
    name = cells.get("name") or f"{cells.get('first', '')} {cells.get('last', '')}"
    players = tuple(tidy(each) for each in (_PARTNERS.split(name) if teams else [name]) if each.strip())
    if not players:
        raise Refused("the row names no player.")
    team, club = (cells.get(key, "").strip() for key in ("team", "club"))
    if not teams:
        team, club = "", club or team
    return Entrant(
        players=players,
        team=team and tidy(team),
        club=club and tidy(club),
        earned_byes=_number(cells, "byes", MAX_ROUNDS),
        fixed_table=_number(cells, "table", MAX_TABLE) or None,
        paid=cells.get("paid", "").strip().casefold() in _YES,
    )


def _number(cells: Cells, key: str, most: int) -> int:
    text = cells.get(key, "").strip()
    found = re.fullmatch(r"(\d{1,5})(?:[.,]0{1,2})?", "0" if text in ("", "-", "–") else text)
    if not found or int(found[1]) > most:
        raise Refused(f"“{printable(text[:20])}” under {key} is not a number from 0 to {most}.")
    return int(found[1])
