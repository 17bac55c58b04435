"""A grammar is named parts. A part is phrases, each written beside what it means."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from functools import cached_property
from typing import Generic, TypeVar

from engine.core.reading.patterns import Phrase, State, network_of, slots_in

Value = TypeVar("Value")


class Unfit(Exception):
    """Raised by a phrase whose words fit but whose parts make no sense together. Readers see the message."""


class Part(Generic[Value]):
    """A kind of phrase, such as a cost or a duration. Its values must be comparable with `==`."""

    def __init__(self, name: str) -> None:
        self.name = name
        self.phrases: list[tuple[str, Callable[..., Value]]] = []
        self.word_readers: list[Callable[[str], Value | None]] = []

    @cached_property
    def start(self) -> State:
        """Built when first needed: a game's networks take megabytes, and most processes read no text."""
        start = State()
        start.skips = [network_of(Phrase(pattern, meaning)) for pattern, meaning in self.phrases]
        return start

    def phrase(self, pattern: str) -> Callable[[Callable[..., Value]], Callable[..., Value]]:
        """Decorates a phrase's meaning. No phrase may begin with its own part: repeat with `*` instead."""

        def add(meaning: Callable[..., Value]) -> Callable[..., Value]:
            self.add(pattern, meaning)
            return meaning

        return add

    def add(self, pattern: str, meaning: Callable[..., Value]) -> None:
        self.phrases.append((pattern, meaning))
        vars(self).pop("start", None)

    def means(self, values: Mapping[str, Value]) -> Part[Value]:
        """Phrases without slots, by pattern."""
        for pattern, value in values.items():
            self.add(pattern, _always(value))
        return self

    def word(self, read: Callable[[str], Value | None]) -> Callable[[str], Value | None]:
        """Decorates a reader of one word as printed, such as a number or a name. None: it is no such word."""
        self.word_readers.append(read)
        return read


def _always(value: Value) -> Callable[[], Value]:
    return lambda: value


class Grammar:
    def __init__(self) -> None:
        self.parts: dict[str, Part[object]] = {}

    def part(self, name: str) -> Part[Value]:
        """Use as `cost: Part[Cost] = GRAMMAR.part("cost")`."""
        if name in self.parts:
            raise ValueError(f"The grammar already has a part named {name!r}.")
        part: Part[Value] = Part(name)
        self.parts[name] = part  # type: ignore[assignment]
        return part

    def faults(self) -> list[str]:
        """Slots that name no part, and parts that begin with themselves. For the tests of a grammar.

        A malformed pattern raises ValueError.
        """
        patterns = (pattern for part in self.parts.values() for pattern, _ in part.phrases)
        slots = {slot for pattern in patterns for slot in slots_in(pattern)}
        if missing := sorted(slots - set(self.parts)):
            return [f"No part is named {name!r}." for name in missing]
        return [f"{name!r} can begin with itself." for name in self.parts if name in self._openers(name)]

    def _openers(self, name: str) -> list[str]:
        openers = list(self.parts[name].start.exits.slots)
        for opener in openers:
            openers += [each for each in self.parts[opener].start.exits.slots if each not in openers]
        return openers
