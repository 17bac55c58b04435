"""From card files to what each says of each printing. No database."""

import re
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import NamedTuple

from decks.cards.names import name_key, normal_number
from decks.cards.report import ImportReport, Remark
from decks.games.base import BadValue, Facts, Game
from foundation.errors import Unreadable
from foundation.files.rows import Row, read_rows
from foundation.files.text import Source, is_text, read_path
from foundation.wording import printable

MAX_FILE_BYTES = 50_000_000
MAX_TEXT_LENGTH = 5000
_COLUMNS = {
    "name": ("name", "cardname"),
    "numbers": ("numbers", "number", "cardnumber", "cardno"),
    "text": ("effect", "text", "cardtext"),
}


class Claim(NamedTuple):
    """What one source says of one printing."""

    number: str
    name: str
    facts: Facts
    text: str | None
    file: str = ""
    line: int = 0

    def remark(self, message: str) -> Remark:
        return Remark(self.file, self.line, self.name, message)


def sources_at(paths: Iterable[Path]) -> list[Source]:
    sources = []
    for path in paths:
        files = [path]
        if path.is_dir():
            files = sorted(f for f in path.rglob("*") if f.suffix.lower() == ".json" and f.name[0] != ".")
            if not files:
                raise Unreadable(str(path), "the folder holds no .json file.")
        sources += [read_path(file, max_bytes=MAX_FILE_BYTES) for file in files]
    return sources


def read_claims(game: Game, source: Source, report: ImportReport) -> list[Claim]:
    """Rows that cannot be used go to the report; a file that cannot be read raises Unreadable."""
    claims: list[Claim] = []
    for row in read_rows(source):
        fields = _fields(row.value)
        try:
            claims += _read_row(game, row, fields, report)
        except BadValue as fault:
            name = _first(fields, "name")
            shown = name[:120] if isinstance(name, str) else ""
            report.rejected.append(Remark(row.source, row.line, printable(shown), printable(str(fault))))
    return claims


def _fields(value: object) -> dict[str, object]:
    items = value.items() if isinstance(value, dict) else ()
    return {re.sub(r"[^a-z]", "", key.lower()): given for key, given in items}


def _first(fields: Mapping[str, object], column: str) -> object:
    return next((fields[key] for key in _COLUMNS[column] if fields.get(key) is not None), None)


def _read_row(game: Game, row: Row, fields: dict[str, object], report: ImportReport) -> list[Claim]:
    if not isinstance(row.value, dict):
        raise BadValue("the row is not an object with a card's fields")
    if not all(is_text(value) for value in fields.values() if isinstance(value, str)):
        raise BadValue("the row holds control characters")
    name, text = _name(_first(fields, "name")), _text(_first(fields, "text"))
    numbers = _numbers(_first(fields, "numbers"))
    reading = game.read_facts(fields)
    claims = [Claim(number, name, reading.facts, text, row.source, row.line) for number in numbers]
    report.repaired += map(claims[0].remark, reading.repairs)
    report.warnings += map(claims[0].remark, reading.doubts)
    return claims


def _name(value: object) -> str:
    if not isinstance(value, str) or not name_key(value):
        raise BadValue("the row has no name")
    if len(value) > 120:
        raise BadValue("its name is longer than 120 characters")
    return " ".join(value.split())


def _text(value: object) -> str | None:
    if value is None:
        return None
    if not isinstance(value, str) or len(value) > MAX_TEXT_LENGTH:
        raise BadValue(f"its text is not a text of at most {MAX_TEXT_LENGTH} characters")
    text = re.sub(r"\r\n?", "\n", value).strip()
    return "" if text == "-" else text


def _numbers(value: object) -> list[str]:
    given = value if isinstance(value, list) else [value] if value else []
    if not given:
        raise BadValue("the row has no card number")
    numbers = [normal_number(number) if isinstance(number, str) else "" for number in given]
    for number, written in zip(numbers, given, strict=True):
        if not (0 < len(number) <= 40 and number.isprintable() and re.search(r"\d", number)):
            raise BadValue(f"“{written!s:.40}” is no card number")
    return list(dict.fromkeys(numbers))
