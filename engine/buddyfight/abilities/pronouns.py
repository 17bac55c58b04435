"""Which cards a pronoun or a zone stands for, before any test of them."""

from typing import assert_never

from engine.buddyfight.abilities import trees as t
from engine.buddyfight.cards import Card
from engine.buddyfight.pending import Context, Ref
from engine.buddyfight.state import Table
from engine.buddyfight.zones import BUDDY, DROP, SOUL


def seats_of(whose: t.Whose, seat: int) -> tuple[int, ...]:
    return (seat,) if whose == "you" else (1 - seat,) if whose == "opponent" else (seat, 1 - seat)


def refs_of(table: Table, pronoun: t.Pronoun, context: Context) -> tuple[Ref, ...]:
    """Stale ones too."""
    match pronoun:
        case t.This():
            return (context.this,)
        case t.That():
            return context.that
        case t.Paid():
            return context.paid
        case t.Subject():
            return context.subjects
        case t.Other():
            return context.others
        case t.Host():
            card = context.this.card
            return (table.ref(table.host_of(card)),) if table.place[card.index] == SOUL else ()
        case _:
            assert_never(pronoun)


def is_at_hand(table: Table, ref: Ref) -> bool:
    """Whether an effect can still find the card."""
    moves = table.stay[ref.card.index] - ref.stay
    return moves == 0 or (moves == 1 and ref.follows and table.place[ref.card.index] == DROP)


def at_hand(table: Table, refs: tuple[Ref, ...]) -> list[Card]:
    return [ref.card for ref in refs if is_at_hand(table, ref)]


def soul_of(table: Table, host: Ref) -> list[Card]:
    if table.is_current(host):
        return list(table.souls.get(host.card, ()))
    remains = table.remains.get(host.card)
    return at_hand(table, remains.soul) if remains and remains.stay == host.stay else []


def cards_in(table: Table, seat: int, zone: str, context: Context) -> list[Card]:
    """Of any zone but the monsters or a soul."""
    player = table.players[seat]
    if (pile := player.piles.get(zone)) is not None and zone != BUDDY:
        return pile
    if zone in player.areas:
        card = player.areas[zone]
        return [card] if card else []
    if zone == BUDDY:
        return [player.chosen_buddy or player.buddy]
    refs = context.shown if zone == "shown" else context.subjects
    return [card for card in at_hand(table, refs) if card.owner == seat]
