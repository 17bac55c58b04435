"""The kinds of fact that a card can have. Importing, editing, searching and exporting all work from these."""

import re
import unicodedata
from dataclasses import dataclass
from typing import Any, Final

from decks.games.names import name_key
from foundation.files.text import is_text
from foundation.wording import one_of

# A card's figures and kinds. A missing key is unknown; None means that the card has none.
Facts = dict[str, Any]

UNKNOWN: Final = "?"
NONE: Final = "-"
ANY_NUMBER: Final = 99
_NOTHING = ("", NONE, "none", "null", "n/a")


class BadValue(Exception):
    """A row of a card file holds something that no card can."""


def is_nothing(value: object) -> bool:
    return value is None or (isinstance(value, str) and value.strip().lower() in _NOTHING)


@dataclass(frozen=True)
class Field:
    key: str
    label: str
    columns: tuple[str, ...] = ()  # its other names in card files, as column keys
    search: str = ""  # its key in a query, if it has one
    help: str = ""

    def read(self, value: object) -> Any:
        """The fact that a cell states, which may be UNKNOWN. Raises BadValue."""
        raise NotImplementedError

    def write(self, fact: Any) -> str:
        """A cell that reads back as the fact."""
        return NONE if fact is None else str(fact)

    def terms(self, fact: Any) -> list[str]:
        """What a search finds it by."""
        return [] if fact is None else [self.write(fact)]

    def _bad(self, value: object, wanted: str) -> BadValue:
        return BadValue(f"its {self.label.lower()} is “{value!s:.40}”, not {wanted}")


@dataclass(frozen=True)
class Label(Field):
    def read(self, value: object) -> Any:
        if is_nothing(value):
            return UNKNOWN if value is None else None
        if not isinstance(value, str) or len(value) > 120 or not name_key(value) or not is_text(value):
            raise self._bad(value, "a name")
        return " ".join(value.split())


@dataclass(frozen=True)
class Labels(Label):
    def read(self, value: object) -> Any:
        if is_nothing(value):
            return UNKNOWN if value is None else []
        parts = value if isinstance(value, list) else re.split(r"[/;,\n]", str(value))
        if len(parts) > 12:
            raise self._bad(value, "up to 12 names")
        return list(dict.fromkeys(Label.read(self, part) for part in parts if not is_nothing(part)))

    def write(self, fact: Any) -> str:
        return " / ".join(fact or [NONE])

    def terms(self, fact: Any) -> list[str]:
        return list(fact or [])


@dataclass(frozen=True)
class Choice(Field):
    choices: tuple[str, ...] = ()
    may_be_none: bool = False

    def read(self, value: object) -> Any:
        if is_nothing(value):
            return None if self.may_be_none else UNKNOWN
        key = name_key(str(value))
        if found := next((choice for choice in self.choices if name_key(choice) == key), None):
            return found
        raise self._bad(value, one_of(self.choices))


@dataclass(frozen=True)
class Figure(Field):
    most: int = 0

    def read(self, value: object) -> Any:
        if type(value) is int and 0 <= value <= self.most:
            return value
        if is_nothing(value):
            return None
        # As 10000, "10,000", "10.000", "Power 10000", or "15000+" on a G unit.
        found = re.fullmatch(
            rf"(?:{self.key}:?\s*)?(\d{{1,3}}(?:[,.'’ ]\d{{3}})+|\d{{1,9}})(?:[.,]00?)?\+?",
            unicodedata.normalize("NFKC", str(value)).strip(),
            re.I,
        )
        if not found or (figure := int(re.sub(r"\D", "", found[1]))) > self.most:
            raise self._bad(value, f"a whole number from 0 to {self.most:,}")
        return figure


@dataclass(frozen=True)
class Switch(Field):
    def read(self, value: object) -> Any:
        if is_nothing(value):
            return UNKNOWN
        word = name_key(str(value))
        if word not in ("yes", "y", "true", "1", "no", "n", "false", "0"):
            raise self._bad(value, "yes or no")
        return word[0] in "yt1"

    def write(self, fact: Any) -> str:
        return "yes" if fact else "no"


LIMITS: Final = (
    Figure(
        "limit",
        "Copy limit",
        ("maxcopies",),
        search="limit",
        help="Only if the card states its own. 0 keeps it out of every deck, and 99 is any number.",
        most=ANY_NUMBER,
    ),
    Label("limit_group", "Shares its limit with", help="A card's name, or a group such as Regalis Piece."),
)
