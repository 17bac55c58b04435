"""From card files to claims. No database."""

from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path

from decks.cards import columns
from decks.cards.claims import Claim, read_numbers, read_set_name, read_statement
from decks.cards.columns import Chosen, NeedsMapping, Unmapped
from decks.cards.report import ImportReport, Remark
from decks.cards.statements import kind_of_file
from decks.games.base import Game
from decks.games.fields import BadValue
from foundation.errors import Unreadable
from foundation.files.grids import Limits
from foundation.files.tables import Row, Table, column_key, read_tables
from foundation.files.text import Source, read_path
from foundation.wording import counted, printable

MAX_FILE_BYTES = 50_000_000
MAX_PRINTINGS = 300_000
SUFFIXES = (".json", ".jsonl", ".csv", ".tsv", ".xlsx", ".xlsm", ".ods", ".db", ".sqlite", ".sqlite3")


def files_at(paths: Iterable[Path]) -> Iterator[tuple[Source, bool]]:
    """Each with whether it must hold cards. One that was found in a folder need not."""
    for path in paths:
        if not path.is_dir():
            yield read_path(path, max_bytes=MAX_FILE_BYTES), True
            continue
        found = [
            file for file in sorted(path.rglob("*")) if _is_table(file.relative_to(path)) and file.is_file()
        ]
        if not found:
            raise Unreadable(str(path), f"the folder holds no card file ({', '.join(SUFFIXES)}).")
        yield from ((read_path(file, max_bytes=MAX_FILE_BYTES), False) for file in found)


def _is_table(path: Path) -> bool:
    is_hidden = any(part.startswith((".", "~$")) for part in path.parts)
    return path.suffix.lower() in SUFFIXES and not is_hidden


class CardFiles:
    """Gathers the claims of one import. A bad row goes to the report; a bad file raises Unreadable."""

    def __init__(self, game: Game, chosen: Chosen | None = None) -> None:
        self.game = game
        self.chosen = chosen or {}
        self.claims: list[Claim] = []
        self.report = ImportReport()
        self._tables: list[Unmapped] = []  # all of them, should the user want to map any
        self._unmapped: list[Unmapped] = []
        self._first_name = ""

    def read(self, source: Source, *, must_hold_cards: bool = True) -> None:
        self._first_name = self._first_name or source.name
        tables = [t for t in read_tables(source, columns.usual_names(self.game), Limits()) if t.rows]
        if not tables:
            self._pass_over(source.name, "the file has no rows")
        rows: list[tuple[str, str, Row, dict[str, object]]] = []
        unmapped = []
        for table in tables:
            meanings = self._meanings(table)
            self._tables.append(Unmapped.of(table, meanings))
            if columns.lists_cards(self.game, meanings) and not columns.lists_sets(table):
                kind = kind_of_file(self.game, meanings.values())
                rows += [
                    (table.place, kind, row, _by_meaning(row, meanings))
                    for row in _data_rows(table, meanings)
                ]
                continue
            self._pass_over(table.place, f"its {counted(len(table.rows), 'row')} were not read as cards")
            if not (columns.lists_sets(table) or columns.heading(table.columns) in self.chosen):
                unmapped.append(self._tables[-1])
        if must_hold_cards and not rows:
            self._unmapped += unmapped
        self.game.untangle([cells for *_, cells in rows])
        for each in rows:
            self._read_row(*each)

    def finish(self) -> None:
        if self._unmapped:
            raise NeedsMapping(_distinct(self._unmapped))
        if not self.claims and not self.report.rejected:
            raise Unreadable(self._first_name, "there are no cards in this file.", line=1)

    def distinct_tables(self) -> list[Unmapped]:
        return _distinct(self._tables)

    def _meanings(self, table: Table) -> dict[str, str]:
        if (chosen := self.chosen.get(columns.heading(table.columns))) is not None:
            labels = columns.labels(self.game)
            return {column: each for column, each in chosen.items() if each in labels}
        meanings = columns.meanings_of(self.game, table)
        if columns.lists_cards(self.game, meanings):
            columns.require_right_game(self.game, table)
            self.report.unread_columns += [
                printable(column[:40])
                for column in table.columns
                if column not in meanings and column[:40] not in self.report.unread_columns
                if column_key(column) != "column" or any(row.cells.get(column) for row in table.rows)
            ]
        return meanings

    def _pass_over(self, place: str, why: str) -> None:
        self.report.warnings.append(Remark(place, 1, "", "", why))

    def _read_row(self, place: str, kind: str, row: Row, cells: Mapping[str, object]) -> None:
        try:
            if row.fault:
                raise BadValue(row.fault)
            statement, repairs, doubts = read_statement(self.game, cells)
            numbers = read_numbers(self.game, cells.get("number"), statement["name"])
        except BadValue as fault:
            number, name = (printable(str(cells.get(key) or "")[:120]) for key in ("number", "name"))
            self.report.rejected.append(Remark(place, row.line, number, name, printable(str(fault))))
            return
        set_name = read_set_name(cells.get("set_name"))
        claims = [Claim(number, statement, kind, set_name, place, row.line) for number in numbers]
        self.claims += claims
        self.report.repaired += map(claims[0].remark, repairs)
        self.report.warnings += map(claims[0].remark, doubts)
        if len(self.claims) > MAX_PRINTINGS:
            raise Unreadable(place, f"an import can have {MAX_PRINTINGS:,} printings.", line=row.line)


def _distinct(tables: list[Unmapped]) -> list[Unmapped]:
    """The files of a folder are alike, and the first stands for all."""
    firsts: dict[str, Unmapped] = {}
    for table in tables:
        firsts.setdefault(table.heading, table)
    return list(firsts.values())


def _data_rows(table: Table, meanings: Mapping[str, str]) -> list[Row]:
    """Where no header was recognised, a first row that has no digit in it is one all the same."""
    first = " ".join(str(table.rows[0].cells.get(column) or "") for column in meanings)
    is_header = not table.has_header and "number" in meanings.values() and not any(map(str.isdigit, first))
    return table.rows[1:] if is_header else table.rows


def _by_meaning(row: Row, meanings: Mapping[str, str]) -> dict[str, object]:
    """Of two columns that mean the same, the better counts unless its cell is blank."""
    cells: dict[str, object] = {}
    for column, meaning in meanings.items():
        if column in row.cells and cells.get(meaning) is None:
            cells[meaning] = row.cells[column]
    return cells
