"""The results file: one row a match, as events export it and as other software and people write it."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import Final, NamedTuple

from foundation.errors import Unreadable
from foundation.files.grids import Limits
from foundation.files.tables import Row, Table, column_key, read_tables
from foundation.files.text import Source, is_text
from foundation.wording import printable
from tournaments.events.limits import MAX_ROUNDS
from tournaments.events.names import MAX_NAME_LENGTH, key_of
from tournaments.events.places import Place, places_in
from tournaments.swiss.results import Player, Result

COLUMNS: Final = ("round", "player_a", "player_b", "wins_a", "wins_b", "draws")
MAX_BYTES: Final = 30_000_000
MAX_PLAYERS: Final = 20_000
MAX_GAMES: Final = 99

_KEYS: Final = {column_key(column): column for column in (*COLUMNS, "stage", "source")}
_LOSS: Final = "L"
_WHOLE_NUMBER: Final = re.compile(r"(\d{1,9})(?:[.,]0{1,2})?")
_BYE: Final = re.compile(r"[-–—*(\[ ]*bye[-–—*)\] ]*|[-–—]+", re.I)


def read_results(source: Source) -> list[list[Result]]:
    """The rounds before the cut. Their numbers only put them in order, so no list is empty."""
    return _rounds([match for match in _matches(_tables(source)) if not match.is_cut])


class Stages(NamedTuple):
    rounds: list[list[Result]]
    cut: list[list[Result]]  # the rounds whose `stage` is `cut`
    simulated: set[tuple[int, Player]]  # by `source`: a round, counted from 1 through both, and who played
    places: dict[str, Place]


def read_stages(source: Source) -> Stages:
    tables = _tables(source)
    matches = list(_matches(tables))
    numbers = {key: n for n, key in enumerate(sorted({(m.is_cut, m.round) for m in matches}), 1)}
    return Stages(
        _rounds([m for m in matches if not m.is_cut]),
        _rounds([m for m in matches if m.is_cut]),
        {(numbers[m.is_cut, m.round], name) for m in matches if m.is_simulated for name in (m.a, m.b)},
        places_in(tables),
    )


def rows_of(round_number: int, result: Result) -> list[int | str | None]:
    """The cells under COLUMNS that are read back as this result."""
    wins = (_LOSS, _LOSS) if result.double_loss else (result.wins_a, result.wins_b)
    return [round_number, result.a, result.b, *wins, result.draws]


class Names:
    """Names with one key are one player's. The first spelling stands."""

    def __init__(self, known: Iterable[str] = ()) -> None:
        self._spellings = {key_of(name): name for name in known}
        self._seen: dict[str, str] = {}

    def of(self, written: str) -> str:
        """Raises ValueError, with a cause for the user."""
        if written not in self._seen:
            self._seen[written] = self._spelling(written)
        return self._seen[written]

    def _spelling(self, written: str) -> str:
        name = unicodedata.normalize("NFC", " ".join(written.replace("\u200b", "").split()))
        if len(name) > MAX_NAME_LENGTH:
            raise ValueError(f"the name {_shown(name)} has over {MAX_NAME_LENGTH} characters.")
        if not is_text(name):
            raise ValueError(f"the name {_shown(name)} holds control characters.")
        if name:
            name = self._spellings.setdefault(key_of(name), name)
        if len(self._spellings) > MAX_PLAYERS:
            raise ValueError(f"an event can have {MAX_PLAYERS:,} players.")
        return name


class _Match(NamedTuple):
    place: str
    line: int
    is_cut: bool
    is_simulated: bool
    round: int
    a: str
    b: str
    wins: tuple[int, int] | None  # None if left blank
    draws: int
    double_loss: bool

    def refusal(self, cause: str) -> Unreadable:
        return Unreadable(self.place, cause, line=self.line)


def _matches(tables: list[Table]) -> Iterator[_Match]:
    names = Names()
    for table in tables:
        columns = [(header, _KEYS[key]) for header in table.columns if (key := column_key(header)) in _KEYS]
        for row in table.rows:
            cells = {column: row.cells[header] for header, column in columns if header in row.cells}
            try:
                yield _match(table.place, row, cells, names)
            except ValueError as error:
                raise Unreadable(table.place, str(error), line=row.line) from None


def _tables(source: Source) -> list[Table]:
    """A workbook may have a sheet for each round, and others beside them."""
    tables = read_tables(source, _KEYS, Limits(cells=3_000_000, megabytes=100))
    if not tables:
        raise Unreadable(source.name, "the file is empty.", line=1)
    likely = [table for table in tables if len(_missing(table)) <= len(COLUMNS) // 2]
    for table in likely or tables:
        if (missing := _missing(table)) and (table.columns or table.rows):
            cause = f"the header lacks {', '.join(missing)}. The columns are {', '.join(COLUMNS)}."
            raise Unreadable(table.place, cause, line=1)
    return likely


def _missing(table: Table) -> list[str]:
    present = set(map(column_key, table.columns))
    return [column for column in COLUMNS if column_key(column) not in present]


def _match(place: str, row: Row, cells: dict[str, object], names: Names) -> _Match:
    if row.fault:
        raise ValueError(row.fault if row.fault.endswith("?") else f"{row.fault}.")
    round_, a, b, wins_a, wins_b, draws = (_text(column, cells.get(column)) for column in COLUMNS)
    double_loss = wins_a.upper() == wins_b.upper() == _LOSS
    wins = None
    if double_loss:
        wins = 0, 0
    elif wins_a or wins_b:
        wins = _number("wins_a", wins_a), _number("wins_b", wins_b)
    return _Match(
        place,
        row.line,
        is_cut=_text("stage", cells.get("stage")).lower() == "cut",
        is_simulated=str(cells.get("source")).strip().lower() == "simulated",
        round=_number("round", round_, least=1, most=MAX_ROUNDS),
        a=names.of(a),
        b=names.of(b),
        wins=wins,
        draws=_number("draws", draws or "0"),
        double_loss=double_loss,
    )


def _text(column: str, cell: object) -> str:
    if isinstance(cell, str):
        return cell.strip()
    if cell is None:
        return ""
    if type(cell) in (int, float):
        return str(cell).removesuffix(".0")
    raise ValueError(f"{column} is {_shown(str(cell))}, which is neither text nor a number.")


@lru_cache(maxsize=512)
def _number(column: str, text: str, *, least: int = 0, most: int = MAX_GAMES) -> int:
    if (found := _WHOLE_NUMBER.fullmatch(text)) and least <= int(found[1]) <= most:
        return int(found[1])
    what = _shown(text) if text else "blank"
    raise ValueError(f"{column} is {what}, but must be a whole number from {least} to {most}.")


def _shown(text: str) -> str:
    return f'"{printable(text[:30])}{"…" * (len(text) > 30)}"'


def _rounds(matches: list[_Match]) -> list[list[Result]]:
    nobody = _words_for_nobody(matches)
    rounds: defaultdict[int, list[Result]] = defaultdict(list)
    earlier: dict[tuple[int, Player], tuple[int, Result]] = {}
    for match in matches:
        result = _result(match, nobody)
        players = [player for player in (result.a, result.b) if player is not None]
        seen = [player for player in players if (match.round, player) in earlier]
        if not seen:
            rounds[match.round].append(result)
            earlier.update(((match.round, player), (match.line, result)) for player in players)
            continue
        line, other = earlier[match.round, seen[0]]
        if set(other.showings()) != set(result.showings()):
            raise match.refusal(f"{seen[0]} has another result in round {match.round}, on line {line}.")
    return [rounds[number] for number in sorted(rounds)]


def _words_for_nobody(matches: list[_Match]) -> set[str]:
    """Bye is also a surname: that of somebody who is named first and wins a game."""
    names = {name for match in matches for name in (match.a, match.b)}
    winners = {match.a for match in matches if match.wins and match.wins[0]}
    return {"", *filter(_BYE.fullmatch, names - winners)}


def _result(match: _Match, nobody: set[str]) -> Result:
    a, b, wins = match.a, match.b, match.wins
    if not a or {a, b} <= nobody:
        raise match.refusal("player_a names nobody.")
    if a == b:
        raise match.refusal(f"{a} cannot play against themselves.")
    if a in nobody:
        a, b, wins = b, a, wins and (wins[1], wins[0])
    if b in nobody:
        return Result(a, None, *(wins or (2, 0)), match.draws, match.double_loss)
    if wins is None:
        raise match.refusal(f"{a} against {b} has no result. Fill it in, or delete the row.")
    return Result(a, b, *wins, match.draws, match.double_loss)
