"""What abilities forbid and allow, to cards and to players."""

from typing import TypeVar

from engine.buddyfight.abilities import trees as t
from engine.buddyfight.abilities.pronouns import seats_of
from engine.buddyfight.abilities.queries import fits_face_up, grants, hold, includes, sourced_grants
from engine.buddyfight.cards import Card
from engine.buddyfight.pending import Context, Ref
from engine.buddyfight.state import Table

L = TypeVar("L")


def can(table: Table, card: Card, what: str) -> bool:
    return what in table.box.restrictions and any(
        isinstance(grant, t.Can) and grant.what == what for grant in grants(table, card)
    )


def cannot(table: Table, card: Card, what: str, by: Ref | None = None) -> bool:
    """`by` is the card whose effect would do it, if an effect would."""
    if what not in table.box.restrictions:
        return False
    return any(
        grant.by is None or (by and includes(table, grant.by, by, Context(source.card.owner, source)))
        for grant, source in sourced_grants(table, card)
        if isinstance(grant, t.Cannot) and grant.what == what
    )


def is_warded(table: Table, seat: int) -> bool:
    if t.WardsOffEffectDamage not in table.box.node_types:
        return False
    return any(t.WardsOffEffectDamage() in grants(table, card) for card in table.players[seat].field)


def laws_for(table: Table, seat: int, kind: type[L]) -> list[tuple[L, Context]]:
    if kind not in table.box.node_types:
        return []
    rules = [
        (rule, table.context(card)) for card, rule in table.box.rules if table.is_at_home(card, rule.home)
    ]
    rules += [(each.ability, each.context) for each in table.in_force() if isinstance(each.ability, t.Rule)]
    return [
        (rule.law, context)
        for rule, context in rules
        if isinstance(rule.law, kind)
        and seat in seats_of(rule.whose, context.seat)
        and hold(table, rule.conditions, context)
    ]


def never(table: Table, seat: int, what: str) -> bool:
    return what in table.box.restrictions and any(
        law.what == what for law, _ in laws_for(table, seat, t.Never)
    )


def covers(table: Table, match: t.Match | None, card: Card, context: Context) -> bool:
    """Of a card that is to be played, which shows it even if it lies face down."""
    return match is None or fits_face_up(table, card, match, context)


def is_barred(table: Table, card: Card, area: str | None) -> bool:
    return area in card.face.barred_areas or any(
        (not law.to or area in law.to) and covers(table, law.match, card, context)
        for law, context in laws_for(table, card.owner, t.NoCalls)
    )


def is_unstoppable(table: Table, card: Card) -> bool:
    laws = laws_for(table, card.owner, t.NeverNullified)
    is_protected = any(covers(table, law.match, card, context) for law, context in laws)
    return is_protected or (card.face.spell is not None and card.face.spell.unstoppable)
