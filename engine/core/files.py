"""What the engine's JSON files share: a versioned header, and errors that name their place."""

import json
from collections.abc import Mapping
from typing import TypeVar

import msgspec
from msgspec import Struct

from engine.core.errors import Malformed
from engine.core.game import AnyRules

T = TypeVar("T")


class Header(Struct, frozen=True):
    format: str
    version: int
    rules: str


class FileKind:
    __slots__ = ("format", "noun", "version")

    def __init__(self, noun: str, *, format: str, version: int) -> None:
        self.noun = noun
        self.format = format
        self.version = version

    def rules_of(self, text: str, rule_sets: Mapping[str, AnyRules]) -> AnyRules:
        header = self.read(text, Header)
        if header.format != self.format:
            raise Malformed(f"This is no {self.noun}: its `format` is not “{self.format}”.")
        if not 1 <= header.version <= self.version:
            raise Malformed(
                f"The {self.noun} is of version {header.version}; this Cardsite reads up to {self.version}."
            )
        if header.rules not in rule_sets:
            raise Malformed(f"The {self.noun} is of an unknown rule set, “{header.rules[:100]}”.")
        return rule_sets[header.rules]

    def read(self, text: str, shape: type[T]) -> T:
        try:
            return msgspec.json.decode(text, type=shape)
        except msgspec.ValidationError as error:
            raise Malformed(f"This is no usable {self.noun}: {error}.") from None
        except (msgspec.DecodeError, UnicodeError) as error:
            raise Malformed(f"{_line_of_fault(text)}{error}.") from None
        except RecursionError:
            raise Malformed(f"The {self.noun} is nested too deeply.") from None


def _line_of_fault(text: str) -> str:
    # msgspec gives a byte offset at best; the standard library gives the line.
    try:
        json.loads(text)
    except json.JSONDecodeError as error:
        return f"line {error.lineno}: "
    except (RecursionError, ValueError):
        pass
    return ""
