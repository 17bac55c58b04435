"""The values of a JSON file, each with the line that it starts on."""

import json
import re
from collections.abc import Generator, Iterator

from foundation.errors import Unreadable

_OPENING = re.compile(r'\s*(\[\s*[\[{\]"]|\{\s*["}])')
_SPACE = re.compile(r"\s*")
_WRAPPER_KEYS = ("cards", "data", "rows", "results")
# Line breaks inside strings are not valid JSON, but scraped and hand-edited files have them.
_DECODER = json.JSONDecoder(strict=False)


def is_json(name: str, text: str) -> bool:
    return name.lower().endswith((".json", ".jsonl")) or bool(_OPENING.match(text))


def read(name: str, text: str) -> Iterator[tuple[int, object]]:
    """A JSON list, a list under a key such as "cards", or objects one after another."""
    line, counted_to = 1, 0
    try:
        for offset, value in _values(text):
            line += text.count("\n", counted_to, offset)
            counted_to = offset
            yield line, value
    except json.JSONDecodeError as error:
        cause = f"this is not valid JSON ({error.msg.removesuffix(' at').lower()} at column {error.colno})."
        raise Unreadable(name, cause, line=error.lineno) from None
    except (RecursionError, ValueError):
        raise Unreadable(name, "a value after this is too deep or too long to read.", line=line) from None


def _values(text: str) -> Iterator[tuple[int, object]]:
    at = _skip_space(text, 0)
    if text[at] not in "[{":
        raise json.JSONDecodeError("expecting a list of objects", text, at)
    while at < len(text):
        if text[at] == "[":
            end = yield from _items(text, at)
        else:
            value, end = _DECODER.raw_decode(text, at)
            if isinstance(value, dict) and any(isinstance(value.get(key), list) for key in _WRAPPER_KEYS):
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


def _items(text: str, opening: int) -> Generator[tuple[int, object], None, int]:
    """Walks a list item by item, to learn where each begins. Returns where the list ends."""
    at = _skip_space(text, opening + 1)
    while not text.startswith("]", at):
        value, end = _DECODER.raw_decode(text, at)
        yield at, value
        at = _skip_space(text, end)
        if text.startswith(",", at):
            at = _skip_space(text, at + 1)
        elif not text.startswith("]", at):
            raise json.JSONDecodeError("expecting ',' or ']'", text, at)
    return at + 1


def _skip_space(text: str, at: int) -> int:
    found = _SPACE.match(text, at)
    return found.end() if found else at
