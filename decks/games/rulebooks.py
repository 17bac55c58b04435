"""A game's rules in our own words, its glossary, and the rulings that ship with it."""

import datetime
from functools import cached_property
from importlib.resources.abc import Traversable
from typing import Any

import msgspec
from msgspec import Struct


class _Entry(Struct, frozen=True, forbid_unknown_fields=True):
    pass


class Rule(_Entry, frozen=True):
    id: str  # what refusals, log lines and rulings cite
    title: str
    text: str
    note: str = ""  # where guides differ, or what we decided and why


class Chapter(_Entry, frozen=True):
    title: str
    rules: tuple[Rule, ...]
    about: str = ""


class Keyword(_Entry, frozen=True):
    name: str
    text: str
    rules: tuple[str, ...] = ()
    spellings: tuple[str, ...] = ()  # other ways in which card text writes it


class Rulebook(_Entry, frozen=True, dict=True):
    about: str
    chapters: tuple[Chapter, ...]
    keywords: tuple[Keyword, ...] = ()

    @cached_property
    def rules(self) -> dict[str, Rule]:
        return {rule.id: rule for chapter in self.chapters for rule in chapter.rules}


class ShippedRuling(_Entry, frozen=True):
    slug: str  # never changes: it is the ruling's address, and how an upgrade finds it again
    question: str
    answer: str
    source: str
    date: datetime.date
    rules: tuple[str, ...]
    position: dict[str, Any]
    cards: tuple[str, ...] = ()  # the names of those that it is about, not of all on its board
    keywords: tuple[str, ...] = ()
    formats: tuple[str, ...] = ()  # slugs; with none, every format of the game


def read_rulebook(file: Traversable) -> Rulebook:
    return msgspec.toml.decode(file.read_bytes(), type=Rulebook)


def read_rulings(folder: Traversable) -> list[ShippedRuling]:
    files = sorted(folder.iterdir(), key=lambda file: file.name)
    shape = dict[str, list[ShippedRuling]]
    return [each for file in files for each in msgspec.toml.decode(file.read_bytes(), type=shape)["rulings"]]
