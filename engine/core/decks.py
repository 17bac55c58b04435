"""Cards and decks as the engine receives them."""

from collections import Counter
from collections.abc import Sequence
from typing import Annotated, Final, Generic, TypeVar

from msgspec import Meta, Struct, structs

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
    # A key for each copy that lies first before the shuffle. See `on_the_same_shuffles`.
    order: tuple[str, ...] = ()


def laid_out(deck: Deck[D]) -> list[D]:
    """Each copy, as the deck lies before it is shuffled. How its list was typed has no bearing on that."""
    left = sorted((card for card, count in deck.cards for _ in range(count)), key=lambda card: card.key)
    first = []
    for key in deck.order:
        place = next((place for place, card in enumerate(left) if card.key == key), None)
        if place is None:
            raise Malformed(f"The `order` of the deck “{deck.name}” names “{key}” more often than its list.")
        first.append(left.pop(place))
    return first + left


def on_the_same_shuffles(one: Deck[D], other: Deck[D]) -> tuple[Deck[D], Deck[D]]:
    """Two revisions, laid out so that a seed deals them alike but for the copies in which they differ.

    Those lie last, where they shift nothing. Cards that their roles take out of the deck lie first.
    """
    roles = dict(other.roles)
    parts = [(keys, roles[role]) for role, keys in one.roles if len(keys) == len(roles.get(role, ())) == 1]
    ours, theirs = [keys[0] for keys, _ in parts], [keys[0] for _, keys in parts]
    shared = sorted(((copies_in(one) - Counter(ours)) & (copies_in(other) - Counter(theirs))).elements())
    return structs.replace(one, order=(*ours, *shared)), structs.replace(other, order=(*theirs, *shared))


def copies_in(deck: Deck[D]) -> Counter[str]:
    return Counter(card.key for card, count in deck.cards for _ in range(count))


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
