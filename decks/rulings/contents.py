"""All that a ruling says, as plain values."""

import datetime
import hashlib
import re
from collections.abc import Iterable, Mapping
from typing import Final, NamedTuple

from django.utils.text import slugify
from msgspec import Struct

from decks.games.names import fold, name_key
from foundation.errors import Refused

MAX_SLUG: Final = 100
MAX_QUESTION: Final = 1000
MAX_ANSWER: Final = 5000
MAX_SOURCE: Final = 300
MAX_SUBJECTS: Final = 40  # of each kind
MAX_POSITION: Final = 32_000  # without its spaces. A spreadsheet's cell holds no more
RESERVED_SLUGS: Final = ("new", "import", "export", "questions")  # other routes


class CardName(NamedTuple):
    name: str
    number: str = ""  # without one, every card of the name

    def __str__(self) -> str:
        return f"{self.name} ({self.number})" if self.number else self.name


class Content(Struct, frozen=True, kw_only=True):
    game: str
    question: str
    answer: str
    source: str
    date: datetime.date
    cards: tuple[CardName, ...] = ()
    keywords: tuple[str, ...] = ()
    rules: tuple[str, ...] = ()
    formats: tuple[str, ...] = ()  # with none, every format of the game
    position: str = ""

    def differences_from(self, before: "Content") -> list[tuple[str, str, str]]:
        pairs = ((field, getattr(before, field), getattr(self, field)) for field in self.__struct_fields__)
        return [(field.capitalize(), _shown(old), _shown(new)) for field, old, new in pairs if old != new]


def _shown(value: object) -> str:
    return "; ".join(map(str, value)) if isinstance(value, tuple) else str(value)


def natural_slug(game: str, question: str, card_names: Iterable[str]) -> str:
    """The same whenever one question is asked of the same cards, so a file needs no ids."""
    identity = [game, fold(question), *sorted({name_key(name) for name in card_names} - {""})]
    digest = hashlib.sha256("\n".join(identity).encode()).hexdigest()[:8]
    return f"{slugify(' '.join(fold(question).split()[:7]))[:60].strip('-') or 'ruling'}-{digest}"


def slug_in(text: str) -> str:
    """Of a ruling's id, or the address of its page."""
    found = re.search(r"/rulings/([^/?#]+)", text)
    return (found[1] if found else text).strip().lower()


class Faults(Refused):
    """What is wrong with a ruling or a question, by field."""

    def __init__(self, by_field: Mapping[str, str]) -> None:
        super().__init__(" ".join(f"{field.capitalize()}: {fault}" for field, fault in by_field.items()))
        self.by_field = by_field
