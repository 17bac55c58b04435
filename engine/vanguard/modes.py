"""The forms of the game. They share every rule, and differ only in what is here."""

from collections.abc import Mapping
from typing import Final

from msgspec import Struct, structs

from engine.core.seating import ONE_ON_ONE, Seating


class Mode(Struct, frozen=True, kw_only=True):
    seatings: tuple[Seating, Seating]  # by the side that begins
    lethal_damage: int
    first_attack_turn: int
    open_hands: bool = False
    replaced_rules: Mapping[str, str] = {}

    @property
    def has_partners(self) -> bool:
        return len(self.seatings[0].seats) > 2

    def seating_at(self, turn: int, turn_seat: int) -> Seating:
        """The sides alternate, so any one turn tells which of them began."""
        return self.seatings[(self.seatings[0].side_of[turn_seat] + turn - 1) % 2]

    def rule(self, usual: str) -> str:
        return self.replaced_rules.get(usual, usual)


SOLO: Final = Mode(seatings=(ONE_ON_ONE, ONE_ON_ONE), lethal_damage=6, first_attack_turn=2)

# Seats 0 to 3 are A1, A2, B1 and B2. The first player's turn is followed by that of the opponent whom they
# do not face (T2), so play goes round one way when team A begins, and the other way when team B does.
_TEAMS: Final = ((0, 1), (2, 3))
OPEN_TAG: Final = Mode(
    seatings=(Seating(teams=_TEAMS, following=(3, 2, 0, 1)), Seating(teams=_TEAMS, following=(2, 3, 1, 0))),
    lethal_damage=9,
    first_attack_turn=4,
    open_hands=True,
    replaced_rules={"V5": "T4", "V6": "T4", "V12": "T3"},
)
CLOSED_TAG: Final = structs.replace(OPEN_TAG, open_hands=False)
