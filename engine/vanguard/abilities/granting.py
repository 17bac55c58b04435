"""What a card has beyond its print: what it was given, what is forbidden, and the CONTs that hold now."""

from collections.abc import Collection
from typing import TypeVar

from msgspec import structs

from engine.core.trees import Node
from engine.vanguard.abilities import conditions, selection
from engine.vanguard.abilities import trees as t
from engine.vanguard.abilities.exactness import FOUNDATIONS
from engine.vanguard.cards import Card
from engine.vanguard.profiles import A, Held
from engine.vanguard.state import Table
from engine.vanguard.zones import ZONE_OF

N = TypeVar("N", bound=Node)


def grants(table: Table, card: Card, kind: type[N]) -> list[N]:
    """The card's grants of one type; of all types, for `Node`."""
    found: list[N] = []
    if card in table.modifiers and kind in table.box.kinds:
        for given in table.modifiers[card]:
            if isinstance(given.grant, kind):
                found.append(given.grant)
    if kind in card.open_to:
        for grant in _continuous(table, card, kind):
            if isinstance(grant, kind):
                found.append(grant)
    return found


def _continuous(table: Table, card: Card, kind: type[Node]) -> list[t.Grant]:
    """All that it has by the CONTs and bans that give something of this kind."""
    box = table.box
    found: list[t.Grant] = []
    for ability in card.profile.conts.get(kind, ()):
        found += _granted(table, card, ability, card)
    for aura in box.auras[card.owner].get(kind, ()):
        if table.place[aura.source.index] in aura.places:  # most are in a deck
            found += _granted(table, aura.source, aura.ability, card)
    if t.Cont in box.granted and kind not in FOUNDATIONS:
        for source, ability in _gained_conts(table, card):
            if any(isinstance(grant, kind) for grant in ability.grants):
                found += _granted(table, source, ability, card)
    for forbid, context in table.forbidden:
        if isinstance(forbid.ban, kind) and selection.includes(table, forbid.cards, card, context):
            found.append(forbid.ban)
    return found


def _gained_conts(table: Table, card: Card) -> list[tuple[Card, t.Cont]]:
    """Those that the card has gained for itself, and those that any card was given for others."""
    found: list[tuple[Card, t.Cont]] = []
    for gains in grants(table, card, t.Gains):
        if isinstance(gains.ability, t.Cont) and isinstance(gains.ability.target, t.This):
            found.append((card, gains.ability))
    for source, modifiers in table.modifiers.items():
        for given in modifiers:
            ability = given.grant.ability if type(given.grant) is t.Gains else None
            if ability and isinstance(ability, t.Cont) and isinstance(ability.target, t.Cards):
                found.append((source, ability))
    return found


def _granted(table: Table, source: Card, ability: t.Cont, card: Card) -> tuple[t.Grant, ...]:
    if not is_active(table, ability, source) or (ability.keyword and _has_lost(table, source, ability)):
        return ()
    context = table.context(source)
    if isinstance(ability.target, t.Cards) and not selection.includes(table, ability.target, card, context):
        return ()
    if not conditions.hold(table, ability.conditions, context):
        return ()
    if ability.for_each is None:
        return ability.grants
    return multiplied(ability.grants, selection.measure(table, ability.for_each, context))


def _has_lost(table: Table, card: Card, ability: t.Cont) -> bool:
    return t.LosesKeyword(ability.keyword) in grants(table, card, t.LosesKeyword)


def multiplied(granted: tuple[t.Grant, ...], factor: int) -> tuple[t.Grant, ...]:
    if factor == 1:
        return granted
    return tuple(
        structs.replace(grant, amount=grant.amount * factor) if isinstance(grant, t.Figure) else grant
        for grant in granted
    )


def gained(table: Table, card: Card, kind: type[A]) -> list[Held[A]]:
    if kind not in table.box.granted or not (card in table.modifiers or t.Gains in card.open_to):
        return []
    abilities, found = list(card.unit.abilities), []
    for gains in grants(table, card, t.Gains):
        if isinstance(gains.ability, kind):
            found.append(Held(gains.ability, abilities))
        abilities.append(gains.ability)
    return found


def clans(table: Table, card: Card) -> tuple[str, ...]:
    if not table.box.changes_clans:
        return card.unit.clans
    return (*card.unit.clans, *(also.clan for also in grants(table, card, t.AlsoClan)))


def is_active(
    table: Table, ability: t.Ability, card: Card, place: str = "", had: Collection[t.Grant] = ()
) -> bool:
    """An ability needs its zone (V26), a card that is face up (V32), and its Limit Break (V29, T6).

    Of a card that has just left `place`, `had` is what it had there.
    """
    return (
        ZONE_OF[place or table.place[card.index]] in ability.zones
        and card not in table.deleted
        and (card not in table.face_down or place not in ("", table.place[card.index]))
        and (
            not ability.limit_break
            or table.team_damage(card.owner) >= ability.limit_break
            or t.BreaksLimit(ability.limit_break) in had
            or t.BreaksLimit(ability.limit_break) in grants(table, card, t.BreaksLimit)
        )
    )
