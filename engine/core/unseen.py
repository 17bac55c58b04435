"""What every game needs to deal its unseen cards afresh."""

from collections.abc import Callable, Iterable, Sequence
from copy import copy
from functools import cache
from operator import attrgetter
from typing import Any, Protocol, TypeVar, cast

from msgspec import Struct, structs

from engine.core.decks import Definition
from engine.core.randomness import Stream
from engine.core.trees import Node


class Copy(Protocol):
    key: str
    index: int


C = TypeVar("C", bound=Copy)
T = TypeVar("T")


def redealt(groups: Iterable[Sequence[C]], chance: Stream) -> dict[C, C]:
    """For each card, the one of its group that takes its place. Sorting first forgets how they lay."""
    successors: dict[C, C] = {}
    for cards in groups:
        fresh = sorted(cards, key=attrgetter("key", "index"))
        chance.shuffle(fresh)
        successors.update(zip(cards, fresh, strict=True))
    return successors


def paired(spots: Sequence[T], cards: Iterable[C], key: Callable[[T], str]) -> list[tuple[C, T]]:
    """Each spot of a board with its card, where the cards were made from the spots as sorted by `key`.

    A card's number settles ties, as between abilities that fire together, so it must ignore deck order.
    """
    order = sorted(range(len(spots)), key=lambda at: key(spots[at]))
    card_at = dict(zip(order, cards, strict=True))
    return [(card_at[at], spot) for at, spot in enumerate(spots)]


def rewritten(value: T, rewrite: Callable[[object], object | None]) -> T:
    """A pending step, with each part replaced for which `rewrite` gives something.

    An effect can hold a card that nobody has seen, such as the top one while its player says where it goes.
    Clones share their steps, so what changes is copied.
    """
    if (replacement := rewrite(value)) is not None:
        return cast("T", replacement)
    if isinstance(value, Node | Definition):
        return value
    if isinstance(value, tuple | list):
        items = [rewritten(item, rewrite) for item in value]
        is_same = all(new is old for new, old in zip(items, value, strict=True))
        return value if is_same else cast("T", type(value)(items))
    changes: dict[str, Any] = {}
    kind: type = type(value)
    for name in _fields_of(kind):
        part = getattr(value, name)
        if (new := rewritten(part, rewrite)) is not part:
            changes[name] = new
    if not changes:
        return value
    if isinstance(value, Struct):
        return cast("T", structs.replace(value, **changes))
    twin = copy(value)
    for name, new in changes.items():
        setattr(twin, name, new)
    return twin


@cache
def _fields_of(kind: type) -> tuple[str, ...]:
    """A compiled class has no `__slots__`, and lists its fields under another name."""
    lists = [vars(base).get(name, ()) for base in kind.__mro__ for name in ("__slots__", "__mypyc_attrs__")]
    return tuple({field: None for fields in lists for field in fields if not field.startswith("__")})
