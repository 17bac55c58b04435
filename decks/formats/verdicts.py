"""What is judged, and what the judgement says."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date
from functools import cached_property
from typing import Literal

from msgspec import Struct

from decks.formats.restrictions import Restriction
from decks.formats.rules import Rules
from decks.games.base import Profile
from decks.games.names import name_key, normal_number


class Held(Struct, frozen=True):
    """One line of a deck."""

    name: str
    count: int
    zone: str
    key: str = ""  # tells apart the cards that share a name; empty if the library lacks the card
    numbers: Sequence[str] = ()
    sets: Sequence[str] = ()
    eras: Sequence[str] = ()
    profile: Profile = Profile()
    unknown: str = ""  # why no card fits, unless the player has declared it provisional

    def has(self, trait: str) -> bool | None:
        return self.profile.traits.get(trait)

    def is_among(self, names: Iterable[str]) -> bool:
        key = name_key(self.name)
        return any(name_key(name) == key or normal_number(name) in self.numbers for name in names)


@dataclass(frozen=True)
class Case:
    """A deck, and all that it is judged by."""

    deck: Sequence[Held]
    rules: Rules
    on: date
    restrictions: Sequence[Restriction] = ()
    nations: Mapping[str, Sequence[str]] = field(default_factory=dict)

    def in_zone(self, code: str) -> list[Held]:
        return [held for held in self.deck if (zone := self.rules.zone(held.zone)) and zone.code == code]

    @cached_property
    def copies(self) -> list[Held]:
        """The cards that limits count."""
        return [held for held in self.deck if not ((zone := self.rules.zone(held.zone)) and zone.apart)]

    @cached_property
    def playing(self) -> list[Held]:
        """The cards that quotas count."""
        return [held for held in self.copies if (zone := self.rules.zone(held.zone)) and not zone.in_reserve]

    @cached_property
    def flag(self) -> Held | None:
        flags = self.in_zone(self.rules.flag_zone)
        return flags[0] if len(flags) == 1 else None

    @cached_property
    def in_force(self) -> list[Restriction]:
        return [r for r in self.restrictions if not r.under or (self.flag and self.flag.is_among([r.under]))]


class Finding(Struct, frozen=True):
    code: str
    message: str
    cards: tuple[str, ...] = ()

    @property
    def unnamed(self) -> list[str]:
        """Its cards that the message leaves out."""
        return [name for name in self.cards if name not in self.message and self.code != "unknown-card"]


class Check(Struct):
    rule: str
    figure: str = ""
    problems: list[Finding] = []
    doubts: list[Finding] = []  # why the rule could not be checked
    notes: list[Finding] = []  # on what is legal, but probably not meant

    @property
    def status(self) -> Literal["failed", "unverified", "noted", "passed"]:
        return (
            "failed"
            if self.problems
            else "unverified"
            if self.doubts
            else "noted"
            if self.notes
            else "passed"
        )


class Verdict(Struct, frozen=True):
    legal: bool
    verified: bool
    size: int
    problems: tuple[Finding, ...]
    warnings: tuple[Finding, ...]
    checks: tuple[Check, ...]

    @property
    def cards_in_doubt(self) -> list[str]:
        return list(
            dict.fromkeys(name for check in self.checks for doubt in check.doubts for name in doubt.cards)
        )


def total(cards: Iterable[Held]) -> int:
    return sum(held.count for held in cards)


def finding(code: str, message: str, cards: Iterable[Held]) -> Finding:
    """The cards' names take the place of {cards}, which stands before any other text of a user's."""
    names = tuple(dict.fromkeys(held.name for held in cards))
    return Finding(code, message.replace("{cards}", "; ".join(names), 1), names)


def advice(count: int, least: int, most: int | None) -> str:
    return f"Add {least - count}." if count < least else f"Take out {count - (most or 0)}."
