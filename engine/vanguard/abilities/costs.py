"""Costs, of which no part is paid unless every part can be (V27). A chosen card pays for one part only."""

from functools import lru_cache

from engine.core.trees import nodes_in
from engine.vanguard.abilities import trees as t
from engine.vanguard.abilities.card_effects import can_affect
from engine.vanguard.abilities.picking import Picking
from engine.vanguard.abilities.selection import select
from engine.vanguard.abilities.sequels import Sequel, Task
from engine.vanguard.abilities.wants import can_all_be_met, wants_of
from engine.vanguard.cards import Card
from engine.vanguard.references import Context, Want
from engine.vanguard.state import Table
from engine.vanguard.zones import HIDDEN, ZONE_OF


def _wants(table: Table, cost: tuple[t.CardEffect, ...], context: Context) -> list[Want]:
    """Only cards that a part would change can pay for it, and only those that are there beforehand."""
    wants = [
        want
        for part, effect in enumerate(cost)
        if type(effect.target) is not t.It
        for want in wants_of(table, effect.target, context, part)
    ]
    named = [card for want in wants if want.choice is None for card in want.cards]
    gone: list[Card] = []
    for index, want in enumerate(wants):
        effect, barred = cost[want.part], named if want.choice else gone
        cards = [c for c in want.cards if c not in barred and can_affect(table, effect, c, context, True)]
        wants[index] = Want(want.part, tuple(cards), want.least, want.most, want.choice)
        if want.choice is None and type(effect) not in (t.Reveal, t.Rest):
            gone += cards
    return wants


def can_pay(table: Table, cost: tuple[t.CardEffect, ...], context: Context) -> bool:
    for part in cost:
        if not _can_pay_alone(table, part, context):
            return False
    return len(cost) < 2 or _are_apart(table, cost, context) or _can_share_out(table, cost, context)


def _can_pay_alone(table: Table, part: t.CardEffect, context: Context) -> bool:
    """The usual parts, which are asked about at every move, are counted directly."""
    if type(part) is t.CounterBlast and part.match is None:
        return _has_face_up_damage(table, context.seat, part.count)
    target, this = part.target, context.this
    if type(target) is t.This:
        return table.is_current(this) and can_affect(table, part, this.card, context, True)
    if type(target) is not t.Choose or target.for_each:
        return _can_share_out(table, (part,), context)
    missing = 0 if target.up_to else target.count
    for card in select(table, target.among, context):
        missing -= can_affect(table, part, card, context, True)
        if missing <= 0:
            break
    return missing <= 0


def _are_apart(table: Table, cost: tuple[t.CardEffect, ...], context: Context) -> bool:
    """Each part is plainly paid from zones of its own, so that no two can want the same card."""
    zones: list[str] = []
    for part in cost:
        target = part.target
        if type(target) is t.This:
            zones.append(ZONE_OF[table.place[context.this.card.index]])
        elif type(target) is t.Choose and type(target.among) is t.Cards:
            zones += target.among.zones
        else:
            return False
    return len(set(zones)) == len(zones)


def _can_share_out(table: Table, cost: tuple[t.CardEffect, ...], context: Context) -> bool:
    wants = _wants(table, cost, context)
    return all(len(want.cards) >= want.least for want in wants) and can_all_be_met(
        [(want.cards, want.least) for want in wants if want.choice]
    )


def _has_face_up_damage(table: Table, seat: int, count: int) -> bool:
    for member in table.players[seat].team:
        for card in table.players[member].damage:
            if card not in table.face_down:
                count -= 1
                if count <= 0:
                    return True
    return count <= 0


def could_pay_for_all_others_know(table: Table, cost: tuple[t.CardEffect, ...], context: Context) -> bool:
    return can_pay(table, _what_others_can_check(cost), context)


@lru_cache(maxsize=1024)
def _what_others_can_check(cost: tuple[t.CardEffect, ...]) -> tuple[t.CardEffect, ...]:
    return tuple(part for part in cost if not _needs_certain_hidden_cards(part))


def _needs_certain_hidden_cards(part: t.CardEffect) -> bool:
    groups = (node for node in nodes_in(part.target) if isinstance(node, t.Cards))
    return any(cards.match is not None and not HIDDEN.isdisjoint(cards.zones) for cards in groups)


class Payment(Task):
    __slots__ = ("cost",)

    def __init__(self, cost: tuple[t.CardEffect, ...]) -> None:
        self.cost = cost

    def run(self, table: Table, sequel: Sequel) -> None:
        Picking(self.cost, _wants(table, self.cost, sequel.context), True, sequel).go_on(table)
