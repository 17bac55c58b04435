"""What a game tells the board editor: its places, what is counted at them, and the plays to compose."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import Any, ClassVar, NamedTuple, TypeAlias

from decks.games.dials import Data, Dial, Path, put_at, value_at
from decks.games.fields import Facts
from engine.core.boards import UNKNOWN

FactsOf: TypeAlias = Callable[[str], Facts]  # by a card's key; empty where the library has no such card


@dataclass(frozen=True)
class Place:
    key: str
    label: str
    path: Path
    rank: Callable[[Facts], int | None] = lambda facts: 0  # likeliest lowest; None if it cannot lie here
    is_theirs: Callable[[Facts], bool] = lambda facts: False  # such a card here is the opponent's
    dials: tuple[Dial, ...] = ()
    within: tuple["Place", ...] = ()  # such as its soul
    hint: str = ""

    holds_one: ClassVar[bool]

    def read(self, side: Data) -> list[str]:
        """The keys of its cards, with UNKNOWN for each that is not named."""
        raise NotImplementedError

    def write(self, side: Data, cards: Sequence[str]) -> None:
        raise NotImplementedError


@dataclass(frozen=True)
class Slot(Place):
    is_required: bool = False

    holds_one: ClassVar[bool] = True

    def read(self, side: Data) -> list[str]:
        return [card] if (card := value_at(side, self.path)) else []

    def write(self, side: Data, cards: Sequence[str]) -> None:
        put_at(side, self.path, cards[0] if cards else None)
        if not cards:
            for dial in self.dials:
                dial.write(side, 0)
            for place in self.within:
                place.write(side, [])


@dataclass(frozen=True)
class Pile(Place):
    takes_unknown: bool = True
    flips_to: str = ""  # the pile of the same cards, the other way up

    holds_one: ClassVar[bool] = False

    def read(self, side: Data) -> list[str]:
        pile = value_at(side, self.path, 0)
        entries = [pile] if isinstance(pile, int) else pile
        return [card for each in entries for card in ([UNKNOWN] * each if isinstance(each, int) else [each])]

    def write(self, side: Data, cards: Sequence[str]) -> None:
        entries: list[str | int] = []
        for card, run in groupby(cards):
            copies = list(run)
            entries += [len(copies)] if card == UNKNOWN else copies
        put_at(side, self.path, entries if set(cards) - {UNKNOWN} else len(cards), 0)


class Choice(NamedTuple):
    """A part of a play: its words, and the fields that it gives the move."""

    label: str
    fields: Mapping[str, str | int | None]


Choices: TypeAlias = Callable[[Any, int], list[Choice]]  # from an open view and the acting seat


class Verb(NamedTuple):
    """A kind of play that can be composed where the engine does not offer it."""

    do: str
    label: str
    prompts: tuple[str, ...]  # those at which it is in its time
    sources: Choices | None = None  # None: a card from the hand
    targets: Choices | None = None
    names_an_ability: bool = False


class Layout:
    phases: tuple[str, ...]
    usual_phase: str  # of a dispute
    dials: tuple[Dial, ...] = ()  # of the turn
    side_dials: tuple[Dial, ...] = ()
    side_caption = ""  # where their own labels do not say what they are
    verbs: tuple[Verb, ...]
    usual_deck: int  # its size, where no list gives that
    supplied: Sequence[str] = ()  # what a deck list may name although it is no card, such as tokens
    deck = Pile(
        "deck",
        "Deck",
        ("deck",),
        hint="Name its top cards, from the top down, where a check or a draw matters.",
    )
    hand = Pile("hand", "Hand", ("hand",), hint="Name only the cards that matter. The rest stay unknown.")

    def rows(self, side: Data) -> list[list[Place]]:
        """The mat as its own player sees it, from the middle of the table outwards."""
        raise NotImplementedError

    def opening(self, roles: Mapping[str, str], facts_of: FactsOf) -> Data:
        """What the editor begins with, but for the deck. `roles` gives the list's flag and the like."""
        raise NotImplementedError

    def count(self, side: Data, count: int) -> None:
        """Take over what a score pad says of a player."""
        raise NotImplementedError

    def unfolded(self, side: Data, facts_of: FactsOf) -> Data:
        """A side with its shorthands spelt out, so that each place and dial has one path."""
        return side

    def folded(self, side: Data, facts_of: FactsOf) -> Data:
        """As a file has it again, less whatever spoke of a card that has gone."""
        return side

    def slots(self, side: Data) -> list[Slot]:
        """In the order in which a judge would fill them."""
        slots = [place for row in self.rows(side) for place in row if isinstance(place, Slot)]
        return sorted(slots, key=lambda slot: not slot.is_required)

    def places(self, side: Data) -> Iterator[Place]:
        for row in self.rows(side):
            for place in row:
                yield place
                yield from place.within if place.read(side) else ()
