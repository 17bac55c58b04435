"""What to ride."""

from typing import Final

from engine.core.messages import Action
from engine.vanguard.abilities import trees as t
from engine.vanguard.strategy.abilities import net_worth
from engine.vanguard.strategy.conditions import bars_its_own_attack
from engine.vanguard.strategy.outlook import Outlook, rear_guards_of
from engine.vanguard.units import Unit
from engine.vanguard.zones import MATE, VANGUARD

_WORTH_A_RIDE: Final = 10


def ride(outlook: Outlook) -> Action:
    """Up if it can; at the same grade only for a vanguard that does much more than the present one."""
    units = {option: outlook.unit(option.card) for option in outlook.options[:-1]}
    if all(unit.grade == outlook.grade for unit in units.values()):
        units = {option: unit for option, unit in units.items() if _is_better(outlook, unit)}
    return max(units, key=lambda option: _appeal(outlook, units[option]), default=outlook.passing)


def _appeal(outlook: Outlook, unit: Unit) -> tuple[int, bool, int]:
    abilities = sum(VANGUARD in ability.zones for ability in unit.abilities)
    return unit.grade, _could_attack(outlook, unit), unit.power + 500 * abilities


def _could_attack(outlook: Outlook, unit: Unit) -> bool:
    me = outlook.me
    return not bars_its_own_attack(unit, rear_guards_of(me.circles), (*me.soul, me.circles[VANGUARD].unit))


def _is_better(outlook: Outlook, unit: Unit) -> bool:
    present = outlook.me.circles[VANGUARD]
    if not _could_attack(outlook, unit):
        return False
    if present.deleted or t.CannotAttack() in present.traits:
        return True
    return MATE not in outlook.me.circles and any(
        isinstance(ability, t.Act)
        and ability not in present.unit.abilities
        and _can_be_used_at_once(outlook, ability)
        and net_worth(outlook, ability, VANGUARD) >= _WORTH_A_RIDE
        for ability in unit.abilities
    )


def _can_be_used_at_once(outlook: Outlook, ability: t.Act) -> bool:
    view = outlook.view
    face_up = sum(len(view.players[seat].face_up_damage) for seat in view.team_of(outlook.seat))
    return (
        VANGUARD in ability.zones
        and not ability.conditions
        and ability.limit_break <= view.team_damage(outlook.seat)
        and all(isinstance(part, t.CounterBlast) and part.count <= face_up for part in ability.cost)
    )
