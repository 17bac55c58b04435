"""What it is worth to change Farmilliars' figures and marks, or to be rid of them."""

from typing import Final

from engine.farmilliar.abilities import trees as t
from engine.farmilliar.figures import mark_of
from engine.farmilliar.strategy.outlook import RAID, Outlook
from engine.farmilliar.strategy.units import MARK_WORTH, Unit

FOR_GOOD: Final = "leaves-play"
_AMPLE_STRENGTH: Final = 7  # more wins few more fights, unless a rival has it too
_PASSING: Final = 0.25  # the share of a trait's worth that comes in one round of turns


def removal_worth(outlook: Outlook, unit: Unit) -> float:
    if unit.sign > 0:
        return -unit.worth - (RAID if len(outlook.own) == 1 else 0.0)
    return unit.worth + (outlook.gain_without(unit) if outlook.ready else 0.0)


def traits_worth(
    outlook: Outlook, traits: tuple[t.Trait, ...], until: t.Duration, units: list[Unit], home: Unit | None
) -> float:
    total = 0.0
    changes: list[tuple[Unit, int]] = []
    for unit in units:
        share = stay(outlook, unit) if until == FOR_GOOD else _PASSING if until == "your-next-turn" else 0.0
        for trait in traits:
            if isinstance(trait, t.Strength):
                change = trait.amount * outlook.times(trait.per, home, unit) if trait.per else trait.amount
                change = change if change > -unit.strength else -unit.strength
                if share:
                    total += share * _strength_worth(outlook, unit, change)
                if _turns_a_fight(outlook, unit, change):
                    changes.append((unit, change))
            elif isinstance(trait, t.Endurance):
                change = trait.amount * outlook.times(trait.per, home, unit) if trait.per else trait.amount
                if -change >= unit.endurance:
                    total += removal_worth(outlook, unit)
                else:
                    total += share * unit.sign * change * unit.worth / 5
            elif (mark := mark_of(trait)) not in unit.marks:
                is_fighting = unit in outlook.ready and bool(outlook.foes)
                total += max(share, 0.5 * is_fighting) * unit.sign * MARK_WORTH[mark] * unit.worth * 1.2
    return total + outlook.gain_from(changes) if changes else total


def stay(outlook: Outlook, unit: Unit) -> float:
    """How much it will make of something that lasts: next to nothing, if the bot is about to kill it."""
    if unit.sign > 0 or not outlook.ready:
        return 1.0
    outlook.plan()
    return 0.05 if unit.falls else 1.0


def _strength_worth(outlook: Outlook, unit: Unit, change: int) -> float:
    """It matters more on a Farmilliar that will live long."""
    ample = _AMPLE_STRENGTH
    for rival in outlook.foes if unit.sign > 0 else outlook.own:
        if rival.strength >= ample:
            ample = rival.strength + 1
    before, after = unit.strength, unit.strength + change
    telling = (after if after < ample else ample) - (before if before < ample else ample)
    life = 0.4 + 0.3 * (unit.endurance if unit.endurance < 4 else 4)
    return unit.sign * life * (0.55 * telling + 0.25 * change)


def _turns_a_fight(outlook: Outlook, unit: Unit, change: int) -> bool:
    """Whether it could change the result of one of this turn's."""
    if unit.sign < 0:
        for attacker in outlook.ready:
            lead = attacker.might - unit.strength
            if lead * (lead - change) <= 0:
                return True
    elif unit in outlook.ready:
        for foe in outlook.foes:
            lead = unit.might - foe.strength
            if lead * (lead + change) <= 0:
                return True
    return False
