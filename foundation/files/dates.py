"""A column of dates, as people and spreadsheets write them."""

import re
from collections.abc import Iterable
from contextlib import suppress
from datetime import date, datetime

_TIME = re.compile(r"(?<![T ])[T ]+\d{1,2}:\d\d.*")
_NUMERIC = re.compile(r"(\d{1,2})[/-](\d{1,2})[/-](\d{4})")
_SHORT_YEAR = re.compile(r"(\d{1,2}[/.]\d{1,2}[/.]|\d{1,2}[ -][A-Za-z]+[ -])(\d\d)")
_ORDINAL = re.compile(r"(?<=\d)(st|nd|rd|th)\b")
_SPELLINGS = ("%Y %m %d", "%d %B %Y", "%d %b %Y", "%B %d %Y", "%b %d %Y")


class Dates:
    """Reads 01/04/2012 only if other cells of the column show whether the day comes first."""

    def __init__(self, column: Iterable[object]) -> None:
        found = filter(None, (_NUMERIC.fullmatch(_tidy(cell)) for cell in column))
        self._orders = {order for each in found if len(orders := _readings(each)) == 1 for order in orders}

    def read(self, cell: object) -> date:
        """Raises ValueError, with a cause for the user."""
        text = _tidy(cell)
        if numeric := _NUMERIC.fullmatch(text):
            readings = _readings(numeric)
            likely = {day for order, day in readings.items() if order in self._orders} or set(
                readings.values()
            )
            if len(likely) > 1:
                raise ValueError(f"“{cell}” could be two days. Write {min(likely)} or {max(likely)}.")
            if likely:
                return likely.pop()
        with suppress(ValueError):
            return date.fromisoformat(text)
        with suppress(ValueError):
            return datetime.strptime(text, "%d.%m.%Y").date()
        words = " ".join(re.findall(r"\w+", _ORDINAL.sub("", text)))
        for spelling in _SPELLINGS:
            with suppress(ValueError):
                return datetime.strptime(words, spelling).date()
        raise ValueError(f"“{cell!s:.40}” is no date. Write one such as 2012-04-30.")


def _tidy(cell: object) -> str:
    """Without the time of day, and with the century that a spreadsheet leaves out."""
    text = _TIME.sub("", str(cell))
    short = _SHORT_YEAR.fullmatch(text)
    return f"{short[1]}{datetime.strptime(short[2], '%y').year}" if short else text


def _readings(numeric: re.Match[str]) -> dict[str, date]:
    first, second, year = map(int, numeric.groups())
    readings = {}
    for order, month, day in (("day first", second, first), ("month first", first, second)):
        with suppress(ValueError):
            readings[order] = date(year, month, day)
    return readings
