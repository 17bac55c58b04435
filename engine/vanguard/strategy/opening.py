"""The first vanguard and the mulligan."""

from engine.core.messages import Action
from engine.vanguard.abilities import trees as t
from engine.vanguard.strategy.outlook import TOP_GRADE, Outlook
from engine.vanguard.units import Unit


def first_vanguard(outlook: Outlook) -> Action:
    def appeal(unit: Unit) -> tuple[bool, bool, bool]:
        steps_aside = any(isinstance(a, t.Auto) and a.when.event == "ridden" for a in unit.abilities)
        return steps_aside, unit.trigger is None, unit.trigger not in ("heal", "critical")

    assert isinstance(outlook.about, tuple)
    units = {unit.key: unit for unit in outlook.about}
    return max(outlook.options, key=lambda option: appeal(units[option.card]))


def mulligan(outlook: Outlook) -> Action:
    """Triggers belong in the deck. Spare cards go back too while a grade is missing, but no sentinel."""
    grades = [unit.grade for unit in outlook.me.hand]
    can_ride_up = set(grades) >= set(range(1, TOP_GRADE + 1))
    for unit in sorted(outlook.me.hand, key=lambda unit: unit.power):
        is_spare = grades.count(unit.grade) > 1 and (unit.grade == TOP_GRADE or not can_ride_up)
        if unit.grade == 0 or (is_spare and not _is_kept(outlook, unit)):
            return next(option for option in outlook.options if option.card == unit.key)
    return outlook.passing


def _is_kept(outlook: Outlook, unit: Unit) -> bool:
    """A sentinel, or the one card of its grade that could be ridden in its stead."""
    others = [other for other in outlook.me.hand if other.grade == unit.grade and not other.sentinel]
    return unit.sentinel or len(others) == 1
