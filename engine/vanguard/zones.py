"""The field (V1). Left and right are as a circle's own player sees them."""

from functools import lru_cache
from typing import Final, Literal

Pile = Literal["deck", "hand", "soul", "drop", "damage", "bind", "trigger", "guardian"]
Zone = Literal[Pile, "vanguard", "rear-guard", "locked"]

DECK: Final = "deck"
HAND: Final = "hand"
SOUL: Final = "soul"
DROP: Final = "drop"
DAMAGE: Final = "damage"
BIND: Final = "bind"
TRIGGER: Final = "trigger"
GUARDIAN: Final = "guardian"
VANGUARD: Final = "vanguard"
REAR_GUARD: Final = "rear-guard"
LOCKED: Final = "locked"  # on a rear-guard circle, but no unit (V30)

PILES: Final[tuple[Pile, ...]] = (DECK, HAND, SOUL, DROP, DAMAGE, BIND, TRIGGER, GUARDIAN)
HIDDEN: Final = frozenset({DECK, HAND})
CONCEALING: Final = HIDDEN | {BIND, LOCKED}  # where a card can lie unseen
UNITS: Final[tuple[Zone, ...]] = (VANGUARD, REAR_GUARD)
FIELD: Final[tuple[Zone, ...]] = (VANGUARD, REAR_GUARD, GUARDIAN)

FRONT_LEFT: Final = "front-left"
FRONT_RIGHT: Final = "front-right"
BACK_LEFT: Final = "back-left"
BACK_CENTRE: Final = "back-centre"
BACK_RIGHT: Final = "back-right"

FRONT_ROW: Final[tuple[str, ...]] = (FRONT_LEFT, VANGUARD, FRONT_RIGHT)
REAR_CIRCLES: Final[tuple[str, ...]] = (FRONT_LEFT, FRONT_RIGHT, BACK_LEFT, BACK_CENTRE, BACK_RIGHT)
MATE: Final = "mate"  # the half of the vanguard circle that only a Legion fills (V31)
CIRCLES: Final[tuple[str, ...]] = (VANGUARD, *REAR_CIRCLES, MATE)
VANGUARD_CIRCLE: Final[tuple[str, ...]] = (VANGUARD, MATE)
ON_THE_FIELD: Final = frozenset({*CIRCLES, GUARDIAN})
BACK_ROW: Final[tuple[str, ...]] = (BACK_LEFT, BACK_CENTRE, BACK_RIGHT)
ROW_OF: Final = {**dict.fromkeys((*FRONT_ROW, MATE), "front"), **dict.fromkeys(BACK_ROW, "back")}

COLUMN_OF: Final = {
    **dict.fromkeys((FRONT_LEFT, BACK_LEFT), "left"),
    **dict.fromkeys((VANGUARD, MATE, BACK_CENTRE), "middle"),
    **dict.fromkeys((FRONT_RIGHT, BACK_RIGHT), "right"),
}

BEHIND: Final = {FRONT_LEFT: BACK_LEFT, VANGUARD: BACK_CENTRE, FRONT_RIGHT: BACK_RIGHT}
# Players sit face to face, so one's left column is the other's right.
OPPOSITE_COLUMN: Final = {"left": "right", "middle": "middle", "right": "left"}
BACK_ROW_OPPOSITE: Final = {FRONT_LEFT: BACK_RIGHT, VANGUARD: BACK_CENTRE, FRONT_RIGHT: BACK_LEFT}
COLUMN_MOVES: Final = {
    FRONT_LEFT: BACK_LEFT,
    BACK_LEFT: FRONT_LEFT,
    FRONT_RIGHT: BACK_RIGHT,
    BACK_RIGHT: FRONT_RIGHT,
}

# A card's place is a pile or a circle; abilities speak of zones.
ZONE_OF: Final[dict[str, Zone]] = {
    **{pile: pile for pile in PILES},
    **dict.fromkeys(REAR_CIRCLES, REAR_GUARD),
    VANGUARD: VANGUARD,
    MATE: VANGUARD,
    LOCKED: LOCKED,
}

# How an action names a counter-blasted card, which is otherwise like its face-up copies.
FACE_DOWN_DAMAGE: Final = "face-down-damage"
FACE_DOWN_BIND: Final = "face-down-bind"
# How an action names the target of an attack on several opposing units at once.
ALL_UNITS: Final = "all"


@lru_cache(maxsize=256)
def places_in(zones: tuple[Zone, ...]) -> frozenset[str]:
    return frozenset([place for place, zone in ZONE_OF.items() if zone in zones])
