"""A unit as printed (V2)."""

from typing import Annotated, Final, Literal

from msgspec import Meta

from engine.core.boards import UNKNOWN
from engine.core.decks import Definition
from engine.vanguard.abilities.trees import Ability, Amount, Number, Skill

Trigger = Literal["critical", "draw", "stand", "heal"]

FIRST_VANGUARD: Final = "first-vanguard"
SKILL_OF_GRADE: Final[dict[int, Skill]] = {0: "boost", 1: "boost", 2: "intercept"}


class Unit(Definition, frozen=True, kw_only=True):
    clans: Annotated[tuple[str, ...], Meta(min_length=1)]  # its own, then any that it "is also"
    grade: Number
    power: Amount
    shield: Amount | None = None
    critical: Number = 1
    trigger: Trigger | None = None
    race: str | None = None
    sentinel: bool = False
    limit: Number | None = None  # of copies in a deck, if the card sets its own
    abilities: Annotated[tuple[Ability, ...], Meta(max_length=20)] = ()

    @property
    def skill(self) -> Skill:
        return SKILL_OF_GRADE.get(self.grade, "twin-drive")


UNKNOWN_UNIT: Final = Unit(key=UNKNOWN, name="an unknown card", clans=("",), grade=0, power=0)
