"""What every game's written-down table shares: the turn, piles of cards by name, and unknown cards."""

from collections.abc import Callable, Mapping
from difflib import get_close_matches
from typing import Annotated, Final, Generic, TypeAlias

from msgspec import Meta, Struct

from engine.core.decks import MAX_DECK_SIZE, Count, D
from engine.core.errors import BadPosition, NotAutomated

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


class Pool(Generic[D]):
    """Finds the cards that a position names, and remembers which those were."""

    __slots__ = ("_known", "_library", "used")

    def __init__(self, known: Mapping[str, D], library: Callable[[str], D | None] | None = None) -> None:
        self._known = known
        self._library = library
        self.used: dict[str, D] = {}

    def card(self, key: str, place: str) -> D:
        card = self.used.get(key) or self._known.get(key) or (self._library and self._library(key))
        if not card:
            near = get_close_matches(key[:100], self._known, 1)
            hint = f" Did you mean “{near[0]}”?" if near else ""
            raise BadPosition(place, f"there is no card “{key[:100]}”.{hint}")
        if not card.automated:
            raise NotAutomated([key])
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
