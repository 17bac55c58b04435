"""The cards of a view, each with its place."""

from collections.abc import Collection
from typing import Final

from engine.vanguard.abilities import trees as t
from engine.vanguard.units import Unit
from engine.vanguard.views import PlayerView, UnitView, View
from engine.vanguard.zones import (
    BIND,
    DAMAGE,
    DECK,
    DROP,
    FACE_DOWN_DAMAGE,
    GUARDIAN,
    HAND,
    LOCKED,
    MATE,
    SOUL,
    TRIGGER,
    VANGUARD,
    ZONE_OF,
)

# Stands for a card that the bot cannot see, and passes every test.
TYPICAL: Final = Unit(key="", name="", clans=("",), grade=1, power=7000, shield=5000)
EVERYWHERE: Final[tuple[str, ...]] = tuple(dict.fromkeys(ZONE_OF.values()))
_ZONE_OF: Final[dict[str, str]] = {**ZONE_OF, FACE_DOWN_DAMAGE: DAMAGE}
_DECK_SAMPLE: Final = 5


class Spot:
    """A card and where it is: on a circle, or in a pile."""

    __slots__ = ("on", "place", "seat", "unit", "zone")

    def __init__(self, seat: int, place: str, unit: Unit, on: UnitView | None = None) -> None:
        self.seat = seat
        self.place = place
        self.zone = _ZONE_OF[place]
        self.unit = unit
        self.on = on

    def is_like(self, other: "Spot") -> bool:
        """A view does not tell copies in one pile apart."""
        return self.place == other.place and self.seat == other.seat and self.unit.key == other.unit.key


def spots_of(view: View, seat: int, zones: Collection[str], key: str | None = None) -> list[Spot]:
    """That seat's cards in these zones; with a key, only the copies of that card."""
    player = view.players[seat]
    spots: list[Spot] = []
    for circle, on in player.circles.items():
        if _ZONE_OF[circle] in zones and (key is None or on.unit.key == key):
            spots.append(Spot(seat, circle, on.unit, on))
    for zone in zones:
        for place in (DAMAGE, FACE_DOWN_DAMAGE) if zone == DAMAGE else (zone,):
            for unit in _pile(player, place):
                if key is None or unit.key == key:
                    spots.append(Spot(seat, place, unit))
    return spots


def spot_at(view: View, seat: int, place: str | None, key: str | None) -> Spot:
    """The card that an option names."""
    player, place = view.players[seat], place or DECK
    if (on := player.circles.get(place)) is not None:
        return Spot(seat, place, on.unit, on)
    for unit in _pile(player, place):
        if unit.key == key:
            return Spot(seat, place, unit)
    return Spot(seat, DECK, TYPICAL)


def _pile(player: PlayerView, place: str) -> tuple[Unit, ...]:
    if place == HAND:
        return player.hand + (TYPICAL,) * (player.hand_size - len(player.hand))
    if place == DAMAGE:
        return player.face_up_damage
    if place == FACE_DOWN_DAMAGE:
        return player.face_down_damage
    if place == SOUL:
        return player.soul
    if place == DROP:
        return player.drop
    if place == DECK:
        return player.looking + player.found or (TYPICAL,) * min(player.deck_size, _DECK_SAMPLE)
    if place == GUARDIAN:
        return player.guardians
    if place == TRIGGER:
        return player.trigger
    if place == BIND:
        return player.bind + player.face_down_bind
    return tuple(player.locked.values()) if place == LOCKED else ()


def roles_of(view: View, spot: Spot) -> tuple[t.Status, ...]:
    """Its part in the battle that is going on."""
    battle = view.battle
    if battle is None or spot.on is None:
        return ()
    if spot.seat == view.turn_seat:
        if spot.place == battle.booster:
            return ("boosting",)
        if (VANGUARD if spot.place == MATE else spot.place) == battle.attacker:
            return ("attacking", "boosted") if battle.booster else ("attacking",)
    elif spot.seat == view.facing[view.turn_seat] and spot.place in [on.circle for on in battle.targets]:
        return ("attacked",)
    return ()
