"""A card as it is printed."""

from typing import Annotated, Final, Literal

from msgspec import Meta, Struct

from engine.buddyfight.abilities.trees import Ability, CanBeBuddy, Name, Number
from engine.core.boards import UNKNOWN
from engine.core.decks import Definition

Kind = Literal["monster", "impact-monster", "item", "spell", "impact", "flag", "unknown"]
MONSTERS: Final = ("monster", "impact-monster")
SPELLS: Final = ("spell", "impact")
IMPACTS: Final = ("impact", "impact-monster")

MAX_COPIES: Final = 4  # of a name in a deck, besides the buddy
MAX_STAND_INS: Final = 1

Figure = Annotated[int, Meta(ge=0, le=1_000_000)]
Names = Annotated[tuple[Name, ...], Meta(max_length=12)]


class Flag(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True, cache_hash=True):
    """Which cards a flag allows (B19), and what its player starts with (B2)."""

    worlds: Names = ()
    attribute: Name | None = None
    only_monsters: bool = False
    hand: Number = 6
    gauge: Number = 2
    life: Annotated[int, Meta(ge=1, le=100)] = 10

    def allows(self, card: "Printed") -> bool:
        if card.any_flag:
            return True
        if self.only_monsters and card.kind not in MONSTERS:
            return False
        if any(world in self.worlds for world in card.worlds):
            return True
        part = (self.attribute or "").casefold()
        return bool(part) and any(part in attribute.casefold() for attribute in card.attributes)


class Printed(
    Definition, frozen=True, kw_only=True, omit_defaults=True, forbid_unknown_fields=True, cache_hash=True
):
    """A figure that the card does not have is 0."""

    kind: Kind
    worlds: Names = ()
    attributes: Names = ()
    size: Number = 0
    power: Figure = 0
    critical: Number = 0
    defense: Figure = 0
    any_flag: bool = False
    flag: Flag | None = None
    abilities: Annotated[tuple[Ability, ...], Meta(max_length=20)] = ()


def can_be_buddy(card: Printed) -> bool:
    return card.kind in MONSTERS or CanBeBuddy() in card.abilities


UNKNOWN_CARD: Final = Printed(key=UNKNOWN, name="an unknown card", kind="unknown")
