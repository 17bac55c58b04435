"""A unit's current figures and skills: what is printed, with what it has been granted.

Most units have been granted nothing, so each function first asks whether that is possible at all.
"""

from engine.vanguard.abilities import granting
from engine.vanguard.abilities import trees as t
from engine.vanguard.cards import Card
from engine.vanguard.sides import Battle
from engine.vanguard.state import Table
from engine.vanguard.zones import GUARDIAN, VANGUARD


def _bonus(table: Table, card: Card, kind: type[t.Figure]) -> int:
    total = 0
    for grant in granting.grants(table, card, kind):
        total += grant.amount
    return total


def power(table: Table, card: Card) -> int:
    printed = 0 if card in table.deleted else card.power
    return printed + _bonus(table, card, t.Power) if card.open_to or card in table.modifiers else printed


def critical(table: Table, card: Card) -> int:
    printed = card.unit.critical
    return printed + _bonus(table, card, t.Critical) if card.open_to or card in table.modifiers else printed


def shield(table: Table, card: Card) -> int:
    printed = card.unit.shield or 0
    return printed + _bonus(table, card, t.Shield) if card.open_to or card in table.modifiers else printed


def has_skill(table: Table, card: Card, skill: t.Skill) -> bool:
    if not (card.open_to or card in table.modifiers):
        return card.skill == skill
    if card.skill != skill:
        gained = granting.grants(table, card, t.HasSkill)
        if not gained or t.HasSkill(skill) not in gained:
            return False
    lost = granting.grants(table, card, t.Loses)
    return not lost or t.Loses(skill) not in lost


def has_trait(table: Table, card: Card, trait: type[t.Trait]) -> bool:
    return trait in table.box.kinds and bool(granting.grants(table, card, trait))


def without_trait(table: Table, cards: list[Card], trait: type[t.Trait]) -> list[Card]:
    if trait not in table.box.kinds:
        return cards
    return [card for card in cards if not granting.grants(table, card, trait)]


def attack_power(table: Table, battle: Battle) -> int:
    """A booster (V15) and a mate (V31) count as they are now, and only while they are there."""
    total = power(table, battle.attacker.card)
    if (booster := battle.booster) and table.has_not_moved(booster):
        total += power(table, booster.card)
    if (mate := battle.mate) and table.has_not_moved(mate):
        total += power(table, mate.card)
    return total


def guardians_of(table: Table, battle: Battle, target: Card) -> list[Card]:
    return [
        card for card, ward in battle.guards.items() if ward is target and table.place[card.index] == GUARDIAN
    ]


def defence_power(table: Table, battle: Battle, target: Card) -> int:
    total = power(table, target)
    if battle.guards:
        for card, ward in battle.guards.items():
            if ward is target and table.place[card.index] == GUARDIAN:
                total += shield(table, card)
    return total


def fighting_power(table: Table, card: Card) -> int:
    """The power that an ability sees: boost, mate and shields are all added to a unit's own (V15, V16)."""
    if (battle := table.battle) is None:
        return power(table, card)
    if card is battle.attacker.card and table.has_not_moved(battle.attacker):
        return attack_power(table, battle)
    return defence_power(table, battle, card)


def drive_checks(table: Table, battle: Battle) -> int:
    if battle.attacker.place != VANGUARD or not table.has_not_moved(battle.attacker):
        return 0
    card = battle.attacker.card
    checks = 2 if has_skill(table, card, "twin-drive") else 1
    return max(0, checks + _bonus(table, card, t.Drive)) if t.Drive in table.box.kinds else checks
