"""What every game's written-down table shares: the turn, piles of cards by name, and unknown cards."""

from collections.abc import Callable, Mapping
from difflib import get_close_matches
from typing import Annotated, Final, Generic, TypeAlias

from msgspec import Meta, Struct

from engine.core.decks import MAX_DECK_SIZE, Count, D
from engine.core.errors import BadPosition, NoSuchCard, NotAutomated

UNKNOWN: Final = "?"  # the key of a card that a position does not name

# A number stands for that many unknown cards: 5, or ["Flogal", 4].
Pile: TypeAlias = (
    Annotated[int, Meta(ge=0, le=MAX_DECK_SIZE)]
    | Annotated[tuple[str | Count, ...], Meta(max_length=MAX_DECK_SIZE)]
)


class Board(Struct, frozen=True, kw_only=True, omit_defaults=True, forbid_unknown_fields=True):
    """A table at the start of a step. Each game adds its `phase` and its `sides`, one a seat."""

    turn: Annotated[int, Meta(ge=1, le=1000)]
    turn_seat: int = 0


def keys_in(pile: Pile) -> tuple[str, ...]:
    entries = (pile,) if isinstance(pile, int) else pile
    return tuple(key for each in entries for key in ([UNKNOWN] * each if isinstance(each, int) else [each]))


class Holding(Struct, frozen=True):
    """The cards that a board has in one place."""

    owner: int
    path: tuple[str | int, ...]  # from the board down
    cards: str | Pile | None  # None where the board leaves them to the deck list
    role: str = ""  # in the deck list, where that says which card lies here

    @property
    def keys(self) -> tuple[str, ...]:
        if self.cards is None:
            return ()
        return (self.cards,) if isinstance(self.cards, str) else keys_in(self.cards)

    @property
    def place(self) -> str:
        return "board" + "".join(f"[{step}]" if isinstance(step, int) else f".{step}" for step in self.path)


def held_in(side: Struct, seat: int, *fields: str) -> list[Holding]:
    return [Holding(seat, ("sides", seat, field), getattr(side, field)) for field in fields]


class Pool(Generic[D]):
    """Finds the cards that a position names, and remembers which those were."""

    __slots__ = ("_borrowed", "_known", "_library", "_withheld", "used")

    def __init__(self, known: Mapping[str, D], library: Callable[[str], D | None] | None = None) -> None:
        self._known = known
        self._library = library
        self._borrowed: dict[str, D | None] = {}
        self._withheld: set[str] = set()  # the library has these, but no definition of them
        self.used: dict[str, D] = {}

    def find(self, key: str) -> D | None:
        if key in self._known or self._library is None:
            return self._known.get(key)
        if key not in self._borrowed:
            try:
                self._borrowed[key] = self._library(key)
            except NotAutomated:
                self._borrowed[key] = None
                self._withheld.add(key)
        return self._borrowed[key]

    def is_manual(self, key: str) -> bool:
        """There is such a card, but it is not automated."""
        card = self.find(key)
        return not card.automated if card else key in self._withheld

    def card(self, key: str, place: str) -> D:
        if self.is_manual(key):
            raise NotAutomated([key])
        if not (card := self.find(key)):
            near = get_close_matches(key[:100], self._known, 1)
            raise NoSuchCard(place, key, f" Did you mean “{near[0]}”?" if near else "")
        self.used[key] = card
        return card

    def pile(self, pile: Pile, place: str) -> list[D]:
        cards: list[D] = []
        for index, entry in enumerate((pile,) if isinstance(pile, int) else pile):
            key, count = (UNKNOWN, entry) if isinstance(entry, int) else (entry, 1)
            cards += [self.card(key, f"{place}[{index}]")] * count
        if len(cards) > MAX_DECK_SIZE:
            raise BadPosition(place, f"a pile holds at most {MAX_DECK_SIZE} cards.")
        return cards
