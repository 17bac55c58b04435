"""The rows of a table file, each with the line that it starts on."""

import json
import re
from collections.abc import Iterator
from typing import NamedTuple

from foundation.errors import Unreadable
from foundation.files.text import Source, decode

_SPACE = re.compile(r"\s*")
_WRAPPER_KEYS = ("cards", "data", "rows", "results")
# Line breaks inside strings are not valid JSON, but scraped and hand-edited files have them.
_DECODER = json.JSONDecoder(strict=False)


class Row(NamedTuple):
    source: str
    line: int
    value: object


def read_rows(source: Source) -> list[Row]:
    """A JSON list, a list under a key such as "cards", or objects one after another."""
    text = decode(source)
    if not text.strip():
        raise Unreadable(source.name, "the file is empty.", line=1)
    rows, line, counted_to = [], 1, 0
    try:
        for offset, value in _values(text):
            line += text.count("\n", counted_to, offset)
            counted_to = offset
            rows.append(Row(source.name, line, value))
    except json.JSONDecodeError as error:
        cause = f"this is not valid JSON ({error.msg.removesuffix(' at').lower()} at column {error.colno})."
        raise Unreadable(source.name, cause, line=error.lineno) from None
    except (RecursionError, ValueError):
        raise Unreadable(
            source.name, "a value after this is too deep or too long to read.", line=line
        ) from None
    return rows


def _values(text: str) -> Iterator[tuple[int, object]]:
    at = _skip_space(text, 0)
    if text[at] not in "[{":
        raise json.JSONDecodeError("expecting a list of objects", text, at)
    while at < len(text):
        value, end = _DECODER.raw_decode(text, at)
        if isinstance(value, list):
            yield from _items(text, at)
        elif isinstance(value, dict) and any(isinstance(value.get(key), list) for key in _WRAPPER_KEYS):
            yield from _items(text, _wrapped_list(text, at))
        else:
            yield at, value
        at = _skip_space(text, end)


def _wrapped_list(text: str, opening: int) -> int:
    """Where, in an object that is known to wrap one, the list of rows opens."""
    end = opening
    while True:
        key, end = _DECODER.raw_decode(text, _skip_space(text, _skip_space(text, end) + 1))
        at = _skip_space(text, _skip_space(text, end) + 1)
        if key in _WRAPPER_KEYS and text[at] == "[":
            return at
        _, end = _DECODER.raw_decode(text, at)


def _items(text: str, opening: int) -> Iterator[tuple[int, object]]:
    """Walks a list that is already known to be valid, to learn where each item begins."""
    at = _skip_space(text, opening + 1)
    while text[at] != "]":
        value, end = _DECODER.raw_decode(text, at)
        yield at, value
        at = _skip_space(text, end)
        if text[at] == ",":
            at = _skip_space(text, at + 1)


def _skip_space(text: str, at: int) -> int:
    found = _SPACE.match(text, at)
    return found.end() if found else at
