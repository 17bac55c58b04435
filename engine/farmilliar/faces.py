"""What is printed on a card (F1), or on a Life Token (H7)."""

from typing import Annotated, Final, Literal

from msgspec import Meta

from engine.core.boards import UNKNOWN
from engine.core.decks import Definition
from engine.farmilliar.abilities.trees import Ability, Figure, Kind, Limit

FARMILLIAR: Final = "farmilliar"
CHARM: Final = "charm"
CURSE: Final = "curse"
SPELL: Final = "spell"
ITEM: Final = "item"
TOKEN: Final = "token"
ATTACHABLE: Final = (CHARM, CURSE, ITEM)
MAX_ABILITIES: Final = 8

_USUAL_LIMITS: Final = {FARMILLIAR: 1, ITEM: 2, CHARM: 3, CURSE: 3, SPELL: 3}


class Face(Definition, frozen=True, kw_only=True, cache_hash=True):
    kind: Kind | Literal["token", "unknown"]
    strength: Figure = 0
    endurance: Figure = 0
    abilities: Annotated[tuple[Ability, ...], Meta(max_length=MAX_ABILITIES)] = ()

    @property
    def limit(self) -> int | None:
        """How many copies a deck may hold."""
        own = (ability.copies for ability in self.abilities if isinstance(ability, Limit))
        return next(own, _USUAL_LIMITS.get(self.kind))

    def fits(self, kind: Kind | None, name: str | None) -> bool:
        return kind in (None, self.kind) and (name is None or as_typed(name) == as_typed(self.name))


def as_typed(name: str) -> str:
    """Authors type other cards' names in any case, and with either apostrophe."""
    return name.casefold().replace("’", "'")


UNKNOWN_CARD: Final = Face(key=UNKNOWN, name="an unknown card", kind="unknown")
