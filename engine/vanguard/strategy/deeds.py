"""What it is worth to the bot that an effect befalls one card, its own side's or the other's."""

from typing import Final

from msgspec import structs

from engine.vanguard.abilities import trees as t
from engine.vanguard.strategy.grants import worth_of_grants
from engine.vanguard.strategy.outlook import (
    FRONT_OF,
    NEXT_RIDE,
    Outlook,
    missing_grade,
    worth_as_a_guardian,
    worth_in_hand_of,
)
from engine.vanguard.strategy.spots import TYPICAL, Spot
from engine.vanguard.strategy.summaries import summary_of
from engine.vanguard.zones import (
    BIND,
    DAMAGE,
    DECK,
    FACE_DOWN_DAMAGE,
    FRONT_ROW,
    GUARDIAN,
    HAND,
    LOCKED,
    REAR_GUARD,
    SOUL,
    VANGUARD,
)

DECISIVE: Final = 1000
WOUND: Final = 8
COUNTER_BLAST: Final = 1.5
_IN_A_PILE: Final = {
    DAMAGE: COUNTER_BLAST - WOUND,
    FACE_DOWN_DAMAGE: -WOUND,
    BIND: 0.5,
    GUARDIAN: 4,
    LOCKED: 2,
}


def worth_of_deed(outlook: Outlook, effect: t.CardEffect, spot: Spot) -> float:
    if isinstance(effect, t.Give):
        worth = worth_of_grants(outlook, effect.grants, spot)
    elif isinstance(effect, (t.Redirect, t.NullifyShelter)):
        return 5
    else:
        worth = _worth_to_its_owner(outlook, effect, spot)
    return worth if spot.seat in outlook.team else -worth


def _worth_to_its_owner(outlook: Outlook, effect: t.CardEffect, spot: Spot) -> float:
    if isinstance(effect, t.Movement):
        return 0 if spot.zone == VANGUARD else _on_arrival(outlook, effect, spot) - _held(outlook, spot)
    match effect:
        case t.CounterBlast() | t.TurnFaceDown():
            return -COUNTER_BLAST
        case t.TurnFaceUp():
            return COUNTER_BLAST * (spot.place == FACE_DOWN_DAMAGE)
        case t.Stand() if spot.on and spot.on.rested and outlook.can_attack(spot.seat):
            return _worth_of_standing(outlook, spot) + spot.on.power / 10_000
        case t.Rest() if spot.on and not spot.on.rested and outlook.can_attack(spot.seat):
            return (
                outlook.gain(spot.place, structs.replace(spot.on, rested=True))
                if spot.seat == outlook.seat
                else -3
            )
        case t.Lock():
            return -4 - 2 * (spot.place in FRONT_ROW) - spot.unit.power / 10_000
        case t.Unlock():
            return 4
        case t.Delete() if spot.on and not spot.on.deleted:
            return -20
        case t.Exchange() if spot.on and not spot.on.rested and outlook.view.battle:
            return 4
        case _:
            return 0


def _worth_of_standing(outlook: Outlook, spot: Spot) -> float:
    if spot.zone == VANGUARD:
        return 20
    if spot.place in FRONT_ROW:
        return 6
    ahead = outlook.view.players[spot.seat].circles.get(FRONT_OF[spot.place])
    return 4 if ahead and not ahead.rested and spot.unit.skill == "boost" else 1


def _on_arrival(outlook: Outlook, effect: t.Movement, spot: Spot) -> float:
    view, owner = outlook.view, outlook.view.players[spot.seat]
    match effect:
        case t.Put() if effect.to == DAMAGE and view.team_damage(spot.seat) + 1 >= view.lethal_damage:
            return -DECISIVE
        case t.Put():
            place = FACE_DOWN_DAMAGE if effect.to == DAMAGE and effect.face_down else effect.to
            return _held(outlook, Spot(spot.seat, place, spot.unit), arriving=True)
        case t.Call():
            has_room = len(owner.circles.keys() - {VANGUARD}) + len(owner.locked) < 5
            will_attack = outlook.can_attack(spot.seat) and not effect.rested
            return (_body(spot) + 2 * will_attack if has_room else 1) + 3 * (
                will_attack and bool(view.battle)
            )
        case t.CallToGuard():
            is_needed = view.battle is not None and view.battle.attack >= view.battle.defence - 5000
            return is_needed * (spot.unit.shield or 0) / 1000
        case t.Ride() | t.MakeVanguard():
            return _worth_of_a_ride(outlook, spot, rested=isinstance(effect, t.MakeVanguard) or effect.rested)
        case t.Legion():
            return 15
        case _:
            return 0


def _worth_of_a_ride(outlook: Outlook, spot: Spot, *, rested: bool) -> float:
    present = outlook.view.players[spot.seat].circles[VANGUARD]
    rise = 1 if spot.unit is TYPICAL else spot.unit.grade - present.unit.grade
    attacks_again = present.rested and not rested and outlook.can_attack(spot.seat)
    return 5 + 20 * max(-1, min(rise, 1)) + 15 * attacks_again + spot.unit.power / 10_000


def _held(outlook: Outlook, spot: Spot, *, arriving: bool = False) -> float:
    """The worth of having a card in a place."""
    owner, unit = outlook.view.players[spot.seat], spot.unit
    if spot.zone == REAR_GUARD:
        is_yet_to_attack = spot.on is not None and not spot.on.rested and outlook.can_attack(spot.seat)
        return _body(spot) + (spot.place in FRONT_ROW) + 2 * is_yet_to_attack
    if spot.place == HAND and arriving:
        is_missing = unit is not TYPICAL and unit.grade == missing_grade(owner)
        return NEXT_RIDE if is_missing else worth_as_a_guardian(unit)
    if spot.place == HAND:
        return worth_in_hand_of(owner, unit)
    if spot.place == SOUL:
        is_the_only_one = sum(other.name == unit.name for other in owner.soul) + arriving == 1
        return 0.3 + 3 * (is_the_only_one and unit.name in summary_of(owner.circles[VANGUARD].unit).names)
    if spot.place == DECK and spot.unit is not TYPICAL:
        is_named = arriving and unit.name in summary_of(owner.circles[VANGUARD].unit).names
        return (
            0.3 * is_named + 0.1 * (unit.trigger is not None) + 0.1 * (unit.trigger in ("critical", "heal"))
        )
    return _IN_A_PILE.get(spot.place, 0)


def _body(spot: Spot) -> float:
    return 3 + spot.unit.power / 2500
