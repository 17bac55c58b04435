"""The tests that the table answers by itself, whatever continuous abilities are in force."""

from typing import assert_never

from engine.buddyfight.abilities import trees as t
from engine.buddyfight.abilities.printed_match import names_of
from engine.buddyfight.abilities.pronouns import seats_of
from engine.buddyfight.cards import Card
from engine.buddyfight.pending import Context
from engine.buddyfight.state import Table
from engine.buddyfight.zones import FACING

Circumstance = (
    t.LifeAtMost
    | t.LifeAtLeast
    | t.During
    | t.UnderAttack
    | t.FighterAttacked
    | t.LinkAttack
    | t.Responding
    | t.Happened
)


def is_the_case(table: Table, condition: Circumstance, context: Context) -> bool:
    seat, battle = context.seat, table.battle
    match condition:
        case t.LifeAtMost():
            return table.players[seats_of(condition.who, seat)[0]].life <= condition.life
        case t.LifeAtLeast():
            return table.players[seats_of(condition.who, seat)[0]].life >= condition.life
        case t.During():
            is_their_turn = table.turn_seat in seats_of(condition.whose, seat)
            return is_their_turn and condition.phase in (None, table.phase)
        case t.UnderAttack():
            return battle is not None and table.turn_seat != seat
        case t.FighterAttacked():
            is_direct = battle is not None and battle.is_on_fighter
            return is_direct and table.turn_seat not in seats_of(condition.who, seat)
        case t.LinkAttack():
            return battle is not None and len(battle.declared) > 1
        case t.Responding():
            return context.moment is not None and (context.this.card, condition.to) in context.moment.met
        case t.Happened():
            return (context.this.card, condition.what) in table.this_turn.happened
        case _:
            assert_never(condition)


def fits_state(table: Table, card: Card, match: t.Match) -> bool:
    if match.battling:
        attacks = match.battling != "attacked" and card in table.attackers()
        if not (attacks or (match.battling != "attacking" and card is table.attacked_monster())):
            return False
    return (
        not (match.standing and card in table.rested)
        and not (match.rested and card not in table.rested)
        and not (match.soulless and card in table.souls)
        and len(table.souls.get(card, ())) >= (match.min_soul or 0)
    )


def fits_relations(table: Table, card: Card, match: t.Match, context: Context) -> bool:
    this, player = context.this.card, table.players[card.owner]
    if match.another and card is this:
        return False
    if match.buddy and not _is_namesake(card, player.chosen_buddy or player.buddy):
        return False
    if match.facing:
        across = FACING.get(table.place[this.index]) if table.is_current(context.this) else None
        return card.owner != this.owner and table.place[card.index] == across
    return True


def _is_namesake(card: Card, other: Card) -> bool:
    return any(name in names_of(other.printed) for name in names_of(card.printed))
