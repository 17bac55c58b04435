"""Costs, of which no part is paid unless every part can be (V27)."""

from engine.vanguard.abilities import trees as t
from engine.vanguard.abilities.card_effects import can_affect
from engine.vanguard.abilities.interpreter import Resolve
from engine.vanguard.abilities.selection import select
from engine.vanguard.losing import CHECK_DAMAGE
from engine.vanguard.state import Context, Table
from engine.vanguard.zones import HIDDEN


def can_pay(table: Table, cost: tuple[t.CardEffect, ...], context: Context) -> bool:
    for part in cost:
        target = part.target
        usable = [card for card in select(table, target, context) if can_affect(table, part, card)]
        if len(usable) < (target.count if isinstance(target, t.Choose) else 1):
            return False
    return True


def could_pay_for_all_others_know(table: Table, cost: tuple[t.CardEffect, ...], context: Context) -> bool:
    return can_pay(table, tuple(part for part in cost if not _needs_certain_hidden_cards(part)), context)


def _needs_certain_hidden_cards(part: t.CardEffect) -> bool:
    cards = part.target.among if isinstance(part.target, t.Choose) else part.target
    return isinstance(cards, t.Cards) and cards.match is not None and not HIDDEN.isdisjoint(cards.zones)


def pay_and_resolve(table: Table, ability: t.Act | t.Auto, context: Context) -> None:
    table.log("ability", context.seat, context.this.card.key, amount=context.number)
    table.then(Resolve(ability.effects, context), CHECK_DAMAGE)
    if ability.cost:
        table.then(Resolve(ability.cost, context, paying=True))
