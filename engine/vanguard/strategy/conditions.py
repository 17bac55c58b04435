"""What the bot can tell of a condition from its own cards."""

from collections.abc import Mapping, Sequence

from engine.vanguard.abilities import trees as t
from engine.vanguard.strategy.outlook import fits
from engine.vanguard.units import Unit
from engine.vanguard.zones import REAR_GUARD, SOUL, VANGUARD

Zones = Mapping[str, Sequence[Unit]]


def seem_to_hold(conditions: tuple[t.Condition, ...], zones: Zones, this: Unit | None = None) -> bool:
    """True only of counts of these zones of the bot's own: what it cannot tell, it does not count on."""
    return all(
        isinstance(condition, t.Count)
        and condition.cards.whose == "you"
        and zones.keys() >= set(condition.cards.zones)
        and condition.allows(_count(condition.cards, zones, this))
        for condition in conditions
    )


def _count(cards: t.Cards, zones: Zones, this: Unit | None) -> int:
    units = [unit for zone in cards.zones for unit in zones[zone] if fits(cards.match, unit)]
    if this and cards.match and cards.match.same_clan is not None:
        return sum(set(unit.clans).isdisjoint(this.clans) != cards.match.same_clan for unit in units)
    return len(units)


def bars_its_own_attack(vanguard: Unit, rear_guards: Sequence[Unit], soul: Sequence[Unit]) -> bool:
    return any(
        isinstance(ability, t.Cont)
        and t.CannotAttack() in ability.grants
        and isinstance(ability.target, t.This)
        and VANGUARD in ability.zones
        and seem_to_hold(
            ability.conditions, {VANGUARD: [vanguard], REAR_GUARD: rear_guards, SOUL: soul}, vanguard
        )
        for ability in vanguard.abilities
    )
