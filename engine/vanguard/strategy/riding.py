"""What to ride."""

from typing import Final

from msgspec import structs

from engine.core.messages import Action
from engine.vanguard.abilities import trees as t
from engine.vanguard.strategy.abilities import net_worth
from engine.vanguard.strategy.outlook import CANNOT_ATTACK, Outlook, as_called, fits
from engine.vanguard.strategy.sight import bars_its_own_attack
from engine.vanguard.strategy.spots import Spot, spot_at
from engine.vanguard.strategy.summaries import summary_of
from engine.vanguard.units import Unit
from engine.vanguard.zones import HAND, MATE, VANGUARD

_WORTH_A_RIDE: Final = 10


def ride(outlook: Outlook) -> Action:
    """Up if it can; at the same grade only for a vanguard that does much more than the present one."""
    units = {option: outlook.in_hand(option.card) for option in outlook.options[:-1]}
    grade = outlook.grade
    rides = [option for option, unit in units.items() if unit.grade > grade]
    rides = rides or [option for option, unit in units.items() if _is_better(outlook, unit)]
    if len(rides) > 1:
        return max(rides, key=lambda option: _appeal(outlook, units[option]))
    return rides[0] if rides else outlook.passing


def order(outlook: Outlook) -> Action:
    """Take abilities as they come, but ride by one only if the hand holds nothing better to ride."""
    for option in outlook.options:
        unit = spot_at(outlook.view, outlook.seat, option.at, option.card).unit
        rivals = [other.power for other in outlook.me.hand if other.grade == unit.grade]
        if option.at != HAND or max(rivals, default=0) <= unit.power:
            return option
    return outlook.options[0]


def _appeal(outlook: Outlook, unit: Unit) -> tuple[bool, bool, int]:
    abilities = len([ability for ability in unit.abilities if VANGUARD in ability.zones])
    present = outlook.me.circles[VANGUARD].unit
    is_in_a_chain = unit.name in summary_of(present).names or present.name in summary_of(unit).names
    return (
        _could_attack(outlook, unit),
        not unit.sentinel,
        unit.power + 500 * abilities + 2000 * is_in_a_chain,
    )


def _could_attack(outlook: Outlook, unit: Unit) -> bool:
    if not summary_of(unit).attack_bans:
        return True
    me, on = outlook.me, as_called(unit)
    then = structs.replace(
        me, circles={**me.circles, VANGUARD: on}, soul=(*me.soul, me.circles[VANGUARD].unit)
    )
    return not bars_its_own_attack(outlook.imagining(then), outlook.seat, VANGUARD, on)


def _is_better(outlook: Outlook, unit: Unit) -> bool:
    present = outlook.me.circles[VANGUARD]
    if not _could_attack(outlook, unit):
        return False
    if present.deleted or CANNOT_ATTACK in present.traits:
        return True
    if MATE in outlook.me.circles:
        return False
    this = Spot(outlook.seat, VANGUARD, present.unit, present)
    return any(_rewards_a_ride(outlook, ability, this, unit) for ability in present.unit.abilities) or any(
        isinstance(ability, t.Act)
        and ability not in present.unit.abilities
        and _can_be_used_at_once(outlook, ability)
        and net_worth(outlook, ability, this) >= _WORTH_A_RIDE
        for ability in unit.abilities
    )


def _rewards_a_ride(outlook: Outlook, ability: t.Ability, this: Spot, rider: Unit) -> bool:
    """As a Break Ride does."""
    return (
        isinstance(ability, t.Auto)
        and ability.when.event == "ridden"
        and (ability.when.other is None or fits(ability.when.other.match, rider))
        and _can_be_used_at_once(outlook, ability)
        and net_worth(outlook, ability, this) >= _WORTH_A_RIDE
    )


def _can_be_used_at_once(outlook: Outlook, ability: t.Act | t.Auto) -> bool:
    view = outlook.view
    if (
        VANGUARD not in ability.zones
        or ability.conditions
        or ability.limit_break > view.team_damage(outlook.seat)
    ):
        return False
    face_up = sum([len(view.players[seat].face_up_damage) for seat in outlook.team])
    return all(isinstance(part, t.CounterBlast) and part.count <= face_up for part in ability.cost)
