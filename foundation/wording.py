"""Small helpers for messages and identifiers."""

import secrets
from collections.abc import Iterable, Sequence

_UNAMBIGUOUS = "23456789abcdefghjkmnpqrstuvwxyz"


def counted(count: int, noun: str) -> str:
    return f"{count} {noun if count == 1 else noun + 's'}"


def one_of(choices: Iterable[str]) -> str:
    *others, last = choices
    return f"{', '.join(others)} or {last}" if others else last


def some_of(items: Sequence[str], *, most: int) -> str:
    more = f" and {len(items) - most} more" if len(items) > most else ""
    return ", ".join(items[:most]) + more


def short_code() -> str:
    """An address that is easy to share and too long to guess."""
    return "".join(secrets.choice(_UNAMBIGUOUS) for _ in range(12))


def printable(text: str) -> str:
    """A file's name or a bad row may hold what can be neither shown nor stored."""
    return "".join(char if char.isprintable() else "?" for char in text)
