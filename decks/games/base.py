"""What a game supplies to the site."""

from collections.abc import Iterable, Mapping
from importlib.resources.abc import Traversable
from typing import Any, Literal, NamedTuple

from engine.core.decks import Definition

# A card's figures and kinds. A missing key is unknown; None means that the card has none.
Facts = dict[str, Any]
Automation = Literal["vanilla", "authored", "unsupported"]


class BadValue(Exception):
    """A row of a card file holds something that no card can."""


class Reading(NamedTuple):
    facts: Facts
    repairs: list[str]
    doubts: list[str]


class SetOf(NamedTuple):
    code: str
    era: str
    order: int  # roughly by release, to tell the earliest of several cards with one name


class StarterCard(NamedTuple):
    number: str
    name: str
    facts: Facts
    wording: str


class StarterDeck(NamedTuple):
    name: str
    text: str
    cover: str  # the number of the card that stands for it


class Filter(NamedTuple):
    fact: str
    label: str
    numeric: bool = False


class Game:
    slug: str
    name: str
    face_template: str
    board_template: str
    stylesheet: str
    filters: tuple[Filter, ...]
    formats_file: Traversable
    starter_cards: tuple[StarterCard, ...]
    starter_decks: tuple[StarterDeck, ...]

    def read_facts(self, row: Mapping[str, object]) -> Reading:
        """From a row whose keys are folded to lower-case letters. Raises BadValue."""
        raise NotImplementedError

    def set_of(self, number: str) -> SetOf:
        raise NotImplementedError

    def identity(self, facts: Facts, text: str | None) -> str:
        """Equal for the printings of one name that are the same card, however they are worded."""
        raise NotImplementedError

    def variant(self, facts: Facts) -> str | None:
        """Of facts that some sources lack: None if unknown, or else what tells two like cards apart."""
        raise NotImplementedError

    def automation(self, name: str, facts: Facts, text: str | None) -> tuple[Automation, list[Any]]:
        """How the engine plays a card, and its ability trees as plain data."""
        raise NotImplementedError

    def definition(self, key: str, name: str, facts: Facts, trees: list[Any]) -> Definition:
        """An automated card, for the engine."""
        raise NotImplementedError

    def wording(self, trees: list[Any]) -> str:
        raise NotImplementedError

    def traits(self, facts: Facts) -> Mapping[str, bool | None]:
        """What formats count, such as triggers. None where the facts do not say."""
        raise NotImplementedError

    def section(self, facts: Facts) -> tuple[int, str]:
        """The place and heading under which a deck lists the card."""
        raise NotImplementedError

    def details(self, facts: Facts) -> Iterable[tuple[str, str]]:
        raise NotImplementedError

    def tint(self, facts: Facts) -> str:
        """A CSS class that sets the card's colour."""
        raise NotImplementedError

    def face(self, name: str, facts: Facts) -> dict[str, object]:
        """The context of `face_template`."""
        raise NotImplementedError

    def text_as_html(self, text: str) -> str:
        raise NotImplementedError

    def board(self, view: Any) -> dict[str, object]:
        """The context of `board_template`, from the engine's view."""
        raise NotImplementedError
