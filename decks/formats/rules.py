"""A format's rules, as data. A trait is something that a game says of each card, such as being a trigger."""

from datetime import date
from typing import Annotated, Final, Literal

from msgspec import Meta, Struct

MAIN: Final = "main"
Count = Annotated[int, Meta(ge=0, le=999)]


class _Data(Struct, frozen=True, forbid_unknown_fields=True):
    pass


def bound(least: int, most: int | None) -> str:
    if most is None:
        return f"at least {least}"
    return f"exactly {most}" if least == most else f"{least} to {most}" if least else f"at most {most}"


class Quota(_Data, frozen=True):
    """How many cards with a trait a deck holds."""

    trait: str
    noun: str
    least: Count = 0
    most: Count | None = None

    @property
    def code(self) -> str:
        return f"{self.trait}-{'count' if self.least else 'limit'}"

    def __str__(self) -> str:
        noun = self.noun.removesuffix("s") if self.most == 1 else self.noun
        return f"{bound(self.least, self.most).capitalize()} {noun}"


class Zone(_Data, frozen=True):
    code: str
    name: str
    least: Count = 0
    most: Count | None = None
    admits: str = ""  # the trait that its cards need
    holds: str = ""  # and the same in words
    counts: str = ""  # the trait without which a card does not count towards its size
    quotas: tuple[Quota, ...] = ()
    home_of: str = ""  # cards with this trait go here by themselves
    apart: bool = False  # its card is no copy of the deck's, as a buddy is not
    stand_in: str = ""  # cards with this trait count as copies of its card
    in_reserve: bool = False  # its cards count as copies, but for no quota
    opened_by: str = ""  # it needs a card with this trait in the deck
    waived_by: str = ""  # a card with this trait sets other rules for it
    part_of_main_until: date | None = None


class Role(_Data, frozen=True):
    """A part that some card of the main deck must be able to play. A list may name it, in the zone `code`."""

    code: str
    name: str
    trait: str
    needs: str


class Guest(_Data, frozen=True):
    """A card that one clan may take from others."""

    of: str
    name: str = ""
    name_has: str = ""


class Unity(_Data, frozen=True):
    """All cards are of one clan or nation."""

    noun: str
    with_nation: bool = False
    guests: tuple[Guest, ...] = ()


class Rules(_Data, frozen=True):
    zones: tuple[Zone, ...]  # the main deck first
    copies: Count
    eras: tuple[str, ...] = ()
    sets: tuple[str, ...] = ()  # besides those of the eras; with neither, the pool is every card
    copies_of: tuple[Quota, ...] = ()  # of one name, for cards with a trait
    quotas: tuple[Quota, ...] = ()
    roles: tuple[Role, ...] = ()
    unity: Unity | None = None
    mulligan: Literal["shuffled", "bottom"] = "shuffled"  # where returned cards are during the redraw
    flag_zone: str = ""  # its card says which others the player can use
    partners: Literal[1, 2] = 1  # how many players share one side of a game

    @property
    def main(self) -> Zone:
        return self.zones[0]

    @property
    def places(self) -> dict[str, str]:
        """The name of every zone and role that a card can be put in."""
        return {zone.code: zone.name for zone in self.zones} | {role.code: role.name for role in self.roles}

    def zone(self, code: str) -> Zone | None:
        """A role's card is in the main deck."""
        if any(role.code == code for role in self.roles):
            return self.main
        return next((zone for zone in self.zones if zone.code == code), None)

    def holds_one(self, code: str) -> bool:
        zone = self.zone(code)
        return zone is not None and (zone.code != code or zone.most == 1)
