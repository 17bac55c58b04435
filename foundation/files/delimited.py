"""CSV and its kin, read with whichever separator they use, and written so that text stays text."""

import csv
import io
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import islice

from foundation.errors import Unreadable
from foundation.files.grids import Grid, Limits, tidy_grid

_SEPARATORS = ",;\t|"
_DECLARATION = re.compile(r'"?sep=(.)"?[ ,;]*(?=\n)', re.I)  # Excel's own way to name the separator
_FORMULA = re.compile(r"'*(?:[=+@\t\r]|-.)", re.S)


def read(
    name: str, text: str, score: Callable[[Sequence[object]], int], *, within: int, limits: Limits
) -> Grid:
    """The separator is the one under which one of the first rows scores best as a header."""
    if declared := _DECLARATION.match(text):
        separator, text = declared[1], text[declared.end() :]
    else:
        separator = max(_SEPARATORS, key=lambda each: _fitness(text, each, score, within))
    if separator == '"':
        raise Unreadable(name, "a quote cannot be the separator.", line=1)
    try:
        return tidy_grid(name, _rows(name, text, separator, csv.QUOTE_MINIMAL), limits)
    except Unreadable:
        if separator != "\t":
            raise
        return tidy_grid(name, _rows(name, text, separator, csv.QUOTE_NONE), limits)  # as pasted from a page


def _fitness(
    text: str, separator: str, score: Callable[[Sequence[object]], int], within: int
) -> tuple[int, int]:
    rows: list[list[str]] = []
    with suppress(csv.Error):
        reader = csv.reader(io.StringIO(text[:200_000]), delimiter=separator, skipinitialspace=True)
        rows.extend(islice(filter(any, reader), within))
    widths = sorted(map(len, rows)) or [0]
    return max((score(row) for row in rows if len(row) > 1), default=0), widths[len(widths) // 4]


def _rows(name: str, text: str, separator: str, quoting: int) -> Iterator[tuple[int, list[str]]]:
    reader = csv.reader(
        io.StringIO(text),
        delimiter=separator,
        quoting=quoting,  # type: ignore[arg-type]
        skipinitialspace=separator != " ",
        strict=True,
    )
    line = 1
    try:
        for cells in reader:
            yield line, list(map(unguarded, cells))
            line = reader.line_num + 1
    except csv.Error:
        cause = "a quote in this row is not closed, or is not doubled inside a quoted value."
        raise Unreadable(name, cause, line=line) from None


def unguarded(cell: str) -> str:
    """Without the apostrophe that `as_csv` gave it."""
    return cell[1:] if cell[:1] == "'" and _FORMULA.match(cell) else cell


def as_csv(rows: Iterable[Iterable[object]]) -> str:
    """The mark at the start tells Excel that it is UTF-8. An apostrophe keeps text from being a formula."""
    written = io.StringIO()
    written.write("\ufeff")
    csv.writer(written).writerows(
        [f"'{cell}" if isinstance(cell, str) and _FORMULA.match(cell) else cell for cell in row]
        for row in rows
    )
    return written.getvalue()
