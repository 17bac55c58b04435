"""A unit's current figures and skills: what is printed, what it was given, and the CONTs that hold now."""

from engine.vanguard.abilities import trees as t
from engine.vanguard.abilities.selection import hold, includes, is_active
from engine.vanguard.cards import Card
from engine.vanguard.state import Battle, Table
from engine.vanguard.zones import VANGUARD


def grants(table: Table, card: Card) -> list[t.Grant]:
    given = table.modifiers.get(card)
    found = [grant for grant, _ in given] if given else []
    for ability in card.conts:
        if _is_in_force(table, ability, card):
            found += ability.grants
    for source, aura in table.box.auras:
        if (
            isinstance(aura.target, t.Cards)
            and _is_in_force(table, aura, source)
            and includes(table, aura.target, card, table.place[card.index], table.context(source))
        ):
            found += aura.grants
    return found


def _is_in_force(table: Table, ability: t.Cont, source: Card) -> bool:
    return is_active(table, ability, source, table.place[source.index]) and (
        not ability.conditions or hold(table, ability.conditions, table.context(source))
    )


def _bonus(table: Table, card: Card, kind: type[t.Power | t.Critical | t.Shield]) -> int:
    total = 0
    for grant in grants(table, card):
        if isinstance(grant, kind):
            total += grant.amount
    return total


def power(table: Table, card: Card) -> int:
    return card.unit.power + _bonus(table, card, t.Power)


def critical(table: Table, card: Card) -> int:
    return card.unit.critical + _bonus(table, card, t.Critical)


def shield(table: Table, card: Card) -> int:
    return (card.unit.shield or 0) + _bonus(table, card, t.Shield)


def has_skill(table: Table, card: Card, skill: t.Skill) -> bool:
    return card.skill == skill and t.Loses(skill) not in grants(table, card)


def attack_power(table: Table, battle: Battle) -> int:
    """The booster's power counts as it is now, and only while it is there (V15)."""
    total = power(table, battle.attacker.card)
    if battle.booster is not None and table.has_not_moved(battle.booster):
        total += power(table, battle.booster.card)
    return total


def defence_power(table: Table, battle: Battle) -> int:
    target = battle.target.card
    total = power(table, target)
    for seat in table.seating.team_of(target.owner):
        for guardian in table.players[seat].guardians:
            total += shield(table, guardian)
    return total


def drive_checks(table: Table, battle: Battle) -> int:
    if battle.attacker.place != VANGUARD or not table.has_not_moved(battle.attacker):
        return 0
    return 2 if has_skill(table, battle.attacker.card, "twin-drive") else 1
