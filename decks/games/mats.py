"""What the play mats of all games are made of, and how a decision is put to a player."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from typing import Final, NamedTuple

from msgspec import Struct, structs

from engine.core.boards import UNKNOWN
from engine.core.decks import D, Definition
from engine.core.messages import Action
from engine.core.narration import Line

RESTED: Final = "rested"
ATTACKER: Final = "attacker"
TARGET: Final = "target"


def spot(seat: int, *names: str | None) -> str:
    """What the mat calls a place or a card. Copies in one pile are alike, and so share a spot."""
    return ":".join([str(seat), *(name or UNKNOWN for name in names)])


def owner_of(action: Action) -> int:
    """The seat whose card an action names."""
    return action.seat if action.owner is None else action.owner


class Stat(NamedTuple):
    label: str
    value: int | str
    trend: str = ""  # "up" or "down", from what is printed

    @classmethod
    def now(cls, label: str, value: int, printed: int) -> "Stat":
        return cls(label, value, "up" if value > printed else "down" if value < printed else "")


class Tile(Struct, frozen=True):
    """A card as the mat draws it."""

    card: Definition
    tint: str
    summary: str  # what kind of card it is
    corner: Stat | None = None
    tag: str = ""
    stats: tuple[Stat, ...] = ()
    spot: str = ""
    states: tuple[str, ...] = ()  # each is a word for the reader, and is drawn by a class of that name
    notes: tuple[str, ...] = ()  # what it has beyond what is printed
    mark: str = ""  # tells it from its copies, or counts them

    @property
    def is_known(self) -> bool:
        return self.card.key != UNKNOWN

    def but(self, **changes: object) -> "Tile":
        return structs.replace(self, **changes)


class Heap(NamedTuple):
    """A pile that opens."""

    label: str
    spot: str
    size: int
    top: Tile | None
    tiles: Sequence[Tile]  # one for all copies, the latest first


def row(draw: Callable[[D], Tile], cards: Iterable[D], seat: int, *place: str) -> list[Tile]:
    return [draw(card).but(spot=spot(seat, *place, card.key)) for card in cards]


def heap(label: str, at: str, tiles: Sequence[Tile]) -> Heap:
    latest_first = {tile.spot: tile for tile in reversed(tiles)}
    copies = Counter(tile.spot for tile in tiles)
    stacked = [
        tile.but(mark=f"×{copies[key]}") if copies[key] > 1 else tile for key, tile in latest_first.items()
    ]
    return Heap(label, at, len(tiles), tiles[-1] if tiles else None, stacked)


class Sum(NamedTuple):
    """One side of a battle."""

    label: str
    total: int | str
    terms: Sequence[str] = ()


class Clash(NamedTuple):
    attack: Sum
    defence: Sum
    verdict: str  # what would come of it as things stand
    succeeds: bool
    is_a_contest: bool = True  # whether the greater sum wins

    def __str__(self) -> str:
        sums = f"{self.attack.total} against {self.defence.total}. " if self.is_a_contest else ""
        return f"{sums}{self.verdict}."


class Gesture(NamedTuple):
    """The spots to tap for an action. One without a source has only its button."""

    source: str = ""
    target: str = ""


class Offer(NamedTuple):
    action: Action
    line: Line
    hint: str
    gesture: Gesture


class Asking(NamedTuple):
    """A decision in words. It is as private as the decision."""

    line: Line
    offers: tuple[Offer, ...]
