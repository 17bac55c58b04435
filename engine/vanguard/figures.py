"""A unit's current figures and skills: what is printed, what it was given, and the CONTs that hold now."""

from engine.vanguard.abilities import trees as t
from engine.vanguard.abilities.selection import hold, includes, is_active, select
from engine.vanguard.cards import Card
from engine.vanguard.state import Battle, Table
from engine.vanguard.zones import GUARDIAN, VANGUARD


def grants(table: Table, card: Card) -> list[t.Grant]:
    given = table.modifiers.get(card)
    found = [grant for grant, _ in given] if given else []
    for ability in card.conts:
        if _is_in_force(table, ability, card):
            found += _granted(table, ability, card)
    for source, aura in table.box.auras:
        if (
            isinstance(aura.target, t.Cards)
            and _is_in_force(table, aura, source)
            and includes(table, aura.target, card, table.place[card.index], table.context(source))
        ):
            found += _granted(table, aura, source)
    return found


def _is_in_force(table: Table, ability: t.Cont, source: Card) -> bool:
    return is_active(table, ability, source, table.place[source.index]) and (
        not ability.conditions or hold(table, ability.conditions, table.context(source))
    )


def _granted(table: Table, ability: t.Cont, source: Card) -> tuple[t.Trait, ...]:
    if ability.for_each is None:
        return ability.grants
    return ability.grants * len(select(table, ability.for_each, table.context(source)))


def _bonus(table: Table, card: Card, kind: type[t.Figure]) -> int:
    total = 0
    for grant in grants(table, card):
        if isinstance(grant, kind):
            total += grant.amount
    return total


def power(table: Table, card: Card) -> int:
    return (0 if card in table.deleted else card.unit.power) + _bonus(table, card, t.Power)


def critical(table: Table, card: Card) -> int:
    return card.unit.critical + _bonus(table, card, t.Critical)


def shield(table: Table, card: Card) -> int:
    return (card.unit.shield or 0) + _bonus(table, card, t.Shield)


def has_skill(table: Table, card: Card, skill: t.Skill) -> bool:
    return card.skill == skill and t.Loses(skill) not in grants(table, card)


def has_trait(table: Table, card: Card, trait: type[t.Trait]) -> bool:
    return any(isinstance(grant, trait) for grant in grants(table, card))


def attack_power(table: Table, battle: Battle) -> int:
    """A booster (V15) and a mate (V31) count as they are now, and only while they are there."""
    total = power(table, battle.attacker.card)
    for helper in (battle.booster, battle.mate):
        if helper is not None and table.has_not_moved(helper):
            total += power(table, helper.card)
    return total


def guardians_of(table: Table, battle: Battle, target: Card) -> list[Card]:
    return [card for card, ward in battle.guards if ward is target and table.place[card.index] == GUARDIAN]


def defence_power(table: Table, battle: Battle, target: Card) -> int:
    return power(table, target) + sum(shield(table, card) for card in guardians_of(table, battle, target))


def drive_checks(table: Table, battle: Battle) -> int:
    if battle.attacker.place != VANGUARD or not table.has_not_moved(battle.attacker):
        return 0
    return 2 if has_skill(table, battle.attacker.card, "twin-drive") else 1
