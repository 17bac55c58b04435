"""Cards and decks as the engine receives them."""

from collections.abc import Sequence
from typing import Annotated, Final, Generic, TypeVar

from msgspec import Meta, Struct

from engine.core.errors import Malformed, NotAutomated

MAX_DECK_SIZE: Final = 300


class Definition(Struct, frozen=True, kw_only=True, omit_defaults=True, forbid_unknown_fields=True):
    """What the rules need to know of a card. Each game adds its figures and ability trees."""

    key: str  # the name, plus a qualifier where several cards share it
    name: str
    automated: bool = True


D = TypeVar("D", bound=Definition)
D_co = TypeVar("D_co", bound=Definition, covariant=True)
Count = Annotated[int, Meta(ge=1, le=MAX_DECK_SIZE)]


class Deck(Struct, Generic[D_co], frozen=True, cache_hash=True):
    name: str
    cards: tuple[tuple[D_co, int], ...]
    # Keys of the cards that may fill a special part, such as ("first-vanguard", ("Flogal",)).
    roles: tuple[tuple[str, tuple[str, ...]], ...] = ()


def require_playable(decks: Sequence[Deck[Definition]]) -> None:
    by_key: dict[str, Definition] = {}
    for deck in decks:
        if sum(count for _, count in deck.cards) > MAX_DECK_SIZE:
            raise Malformed(f"The deck “{deck.name}” has more than {MAX_DECK_SIZE} cards.")
        for card, _ in deck.cards:
            if by_key.setdefault(card.key, card) != card:
                raise Malformed(f"Two different cards are both called “{card.key}”.")
    if manual := [card.key for card in by_key.values() if not card.automated]:
        raise NotAutomated(manual)
