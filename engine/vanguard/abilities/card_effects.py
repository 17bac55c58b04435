"""What each effect does to one card, once that card has been selected."""

from typing import Final, assert_never, get_args

from engine.vanguard import arrivals, moves
from engine.vanguard.abilities import lasting
from engine.vanguard.abilities import trees as t
from engine.vanguard.abilities.granting import grants, multiplied
from engine.vanguard.abilities.selection import columns_of, measure, recall
from engine.vanguard.cards import Card
from engine.vanguard.references import Context
from engine.vanguard.state import Table
from engine.vanguard.zones import (
    BIND,
    COLUMN_OF,
    DAMAGE,
    DECK,
    FIELD,
    HAND,
    HIDDEN,
    LOCKED,
    MATE,
    ON_THE_FIELD,
    REAR_GUARD,
    UNITS,
    VANGUARD,
    ZONE_OF,
)

# A set answers at once, where `isinstance` or `match` would try one class after another.
MOVEMENTS: Final = frozenset(get_args(t.Movement))
_ON_ANY_CARD: Final = frozenset({t.Put, t.Select, t.Reveal, t.CounterBlast, t.SoulBlast})


def can_affect(table: Table, effect: t.CardEffect, card: Card, context: Context, paying: bool) -> bool:
    place = table.place[card.index]
    zone, kind = ZONE_OF[place], type(effect)
    if kind is t.Give and zone != LOCKED:
        return place in ON_THE_FIELD
    if zone == LOCKED:
        return isinstance(effect, t.Put | t.Unlock | t.Select) or (
            isinstance(effect, t.Give) and effect.grants == (t.CannotUnlock(),)
        )
    if zone == VANGUARD and kind in MOVEMENTS:
        return place == MATE and isinstance(effect, t.Retire)  # otherwise only a new vanguard moves the old
    if kind in _ON_ANY_CARD:
        return True
    player = table.players[card.owner]
    match effect:
        case t.Stand():
            return card in table.rested
        case t.Rest():
            return zone in FIELD and card not in table.rested
        case t.TurnFaceUp():
            return zone == DAMAGE and card in table.face_down
        case t.TurnFaceDown():
            return zone == DAMAGE and card not in table.face_down
        case t.Retire():
            return zone in FIELD and (paying or not grants(table, card, t.CannotBeRetired))
        case t.Ride():
            return card.known
        case t.MakeVanguard():
            return zone == REAR_GUARD
        case t.Call():
            return card.known and zone not in FIELD and bool(circles_for(table, effect, card, context))
        case t.CallToGuard():
            return card.known and zone not in FIELD and _can_guard(table, card)
        case t.Legion():
            return card.known and player.circles[MATE] is None
        case t.Exchange():
            this = context.this.card
            is_there = table.is_current(context.this) and ZONE_OF[table.place[this.index]] == REAR_GUARD
            return is_there and zone == REAR_GUARD and card is not this and card.owner == this.owner
        case t.Shift():
            return zone == REAR_GUARD and bool(player.usable_circles(open_only=True))
        case t.Lock():
            is_unseen = isinstance(effect.target, t.Top) and card.known
            return zone == REAR_GUARD or (is_unseen and bool(player.usable_circles()))
        case t.NullifyShelter():
            return not table.is_concealed(card)
        case t.Delete():
            return zone == VANGUARD and card not in table.deleted
        case t.Redirect():
            battle = table.undecided_battle
            return battle is not None and card.owner == battle.defender and zone in UNITS and place != MATE
        case _:
            return False  # only a locked card can be unlocked


def circles_for(table: Table, effect: t.Call, card: Card, context: Context) -> list[str]:
    circles = table.players[card.owner].usable_circles(open_only=effect.open_only)
    if effect.column_of is not None:
        columns = columns_of(table, effect.column_of, context, card.owner)
        circles = [circle for circle in circles if COLUMN_OF[circle] in columns]
    if effect.circle_of is not None:
        others = recall(table, effect.circle_of, context)
        meant = [table.last_circle[other.index] for other in others if other.owner == card.owner]
        circles = [circle for circle in circles if circle in meant]
    return circles


def _can_guard(table: Table, card: Card) -> bool:
    battle = table.undecided_battle
    is_banned = table.place[card.index] == HAND and t.CannotGuard() in grants(table, card, t.CannotGuard)
    return battle is not None and card.owner in table.seating.team_of(battle.defender) and not is_banned


def affect(table: Table, effect: t.CardEffect, card: Card, context: Context, by: int | None) -> None:
    """`by` is the seat whose effect it is; a cost has none."""
    place, you = table.place[card.index], context.seat
    match effect:
        case t.Give():
            granted = multiplied(effect.grants, measure(table, effect.for_each, context))
            lasting.give(table, card, granted, effect.until, context.this.card)
        case t.CounterBlast():
            table.face_down.add(card)
            table.log("counter-blast" if card.owner == you else "partner-counter-blast", card.owner, card.key)
        case t.Put():
            _put(table, effect, card, context, by)
        case t.Retire():
            moves.retire(table, card, by)
            if place == MATE:  # the one way but a ride in which a deleted card can leave, and be new (V26)
                table.deleted -= {card}
        case t.Stand() | t.Rest():
            table.log("stand" if isinstance(effect, t.Stand) else "rest", card.owner, card.key, at=place)
            moves.set_rested(table, card, isinstance(effect, t.Rest), by)
        case t.TurnFaceUp():
            table.face_down.remove(card)
            table.log("face-up", card.owner, card.key)
        case t.TurnFaceDown():
            table.face_down.add(card)
            table.log("face-down", card.owner, card.key)
        case t.Reveal():
            table.log("reveal", card.owner, card.key)
            if place == DECK:
                table.seen |= {card}
        case t.Ride():
            arrivals.ride(table, card, by)
            if effect.rested:
                moves.arrive_rested(table, card)
        case t.MakeVanguard():
            arrivals.make_vanguard(table, card)
        case t.Legion():
            arrivals.legion(table, card, by)
        case t.Exchange():
            moves.swap(table, card.owner, table.place[context.this.card.index], place)
        case t.Lock():
            table.log("lock", card.owner, card.key, at=place)
            moves.lock(table, card, by)
        case t.Unlock():
            moves.unlock(table, [card], by)
        case t.Delete():
            moves.delete(table, card, by)
        case t.Redirect():
            battle = table.current_battle
            battle.targets, battle.guards = (table.ref(card),), dict.fromkeys(battle.guards, card)
            table.log("redirect", card.owner, card.key, at=place)
        case t.NullifyShelter():
            lasting.nullify_shelter(table, card)
        case t.SoulBlast():
            table.log("soul-blast" if card.owner == you else "partner-soul-blast", card.owner, card.key)
            moves.drop(table, card, by)
        case t.Select() | t.Call() | t.CallToGuard() | t.Shift():
            pass  # these have their circles chosen first, in `placing`
        case _:
            assert_never(effect)


def _put(table: Table, effect: t.Put, card: Card, context: Context, by: int | None) -> None:
    place, to = table.place[card.index], effect.to
    is_shown = effect.revealed or context.has_revealed(card)
    secret = table.is_concealed(card) and (to in HIDDEN or (to == BIND and effect.face_down)) and not is_shown
    kind = "put-under" if effect.end == "bottom" else "put-face-down" if effect.face_down else "put"
    is_unseen = secret and to == DECK and (place == LOCKED or isinstance(effect.target, t.Top))
    if to == DECK and not is_unseen:
        table.seen |= {card}
    if secret and HAND in (place, to):
        table.log_in_hand(kind, card, at=place, to=to)
    else:
        table.log(kind, card.owner, None if is_unseen else card.key, at=place, to=to, secret=secret)
    moves.put(table, card, to, by, secret=secret, under=effect.end == "bottom", face_down=effect.face_down)
    if to == BIND:
        table.bound_by[card] = context.this.card, context.this.stay
