"""What the engine's JSON files share: a versioned header, and errors that name their place."""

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
            unknown = f"The {self.noun} is of an unknown rule set, “{header.rules[:100]}”."
            raise Malformed(f"{unknown} The rule sets are: {', '.join(rule_sets)}.")
        return rule_sets[header.rules]

    def read(self, text: str, shape: type[T]) -> T:
        return _read(text, shape, self.noun)


def format_of(text: str, noun: str) -> str:
    """For a file that may be of several kinds."""
    return _read(text, Header, noun).format


def _read(text: str, shape: type[T], noun: str) -> T:
    try:
        return msgspec.json.decode(text, type=shape)
    except msgspec.ValidationError as error:
        reason, _, place = str(error).rpartition(" - at `$.")
        fault = f"{place.rstrip('`')}: {reason[0].lower()}{reason[1:]}" if reason else str(error)
        raise Malformed(f"This is no usable {noun}. {fault}.") from None
    except msgspec.DecodeError as error:
        raise Malformed(_with_its_line(str(error), text)) from None
    except UnicodeError:
        raise Malformed(f"The {noun} holds half of a character that is written in two parts.") from None
    except RecursionError:
        raise Malformed(f"The {noun} is nested too deeply.") from None


def _with_its_line(fault: str, text: str) -> str:
    """msgspec gives an offset in bytes, or none where the text breaks off."""
    reason, _, offset = fault.removesuffix(")").partition(" (byte ")
    read = text.encode()[: int(offset)] if offset else text.rstrip().encode()
    line = 1 + read.count(b"\n")
    return f"line {line}: {reason}."
