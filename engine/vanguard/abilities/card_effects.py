"""What each effect does to one card, once that card has been selected."""

from typing import assert_never

from engine.core.messages import Action, Decision
from engine.core.state import Question
from engine.vanguard import moves
from engine.vanguard.abilities import trees as t
from engine.vanguard.cards import Card
from engine.vanguard.state import Ref, Table
from engine.vanguard.zones import (
    DROP,
    FIELD,
    HAND,
    HIDDEN,
    LOCKED,
    MATE,
    REAR_CIRCLES,
    REAR_GUARD,
    VANGUARD,
    ZONE_OF,
)


def can_affect(table: Table, effect: t.CardEffect, card: Card) -> bool:
    zone, player = ZONE_OF[table.place[card.index]], table.players[card.owner]
    on_field = zone in FIELD
    if zone == LOCKED or (zone == VANGUARD and isinstance(effect, t.Movement)):
        return False  # only a ride takes a vanguard from its circle
    match effect:
        case t.Stand():
            return card in table.rested
        case t.Rest():
            return on_field and card not in table.rested
        case t.TurnFaceUp():
            return card in table.face_down
        case t.Retire():
            return on_field
        case t.Ride():
            return card.known
        case t.Call():
            return card.known and not on_field and len(player.locked) < len(REAR_CIRCLES)
        case t.Legion():
            return card.known and player.circles[MATE] is None
        case t.Lock():
            return zone == REAR_GUARD
        case t.Delete():
            return zone == VANGUARD and card not in table.deleted
        case _:
            return True


def affect(table: Table, effect: t.CardEffect, card: Card, you: int) -> None:
    place = table.place[card.index]
    match effect:
        case t.Give():
            _give(table, effect, card)
        case t.Put():
            _put(table, effect, card)
        case t.Retire():
            moves.retire(table, card)
        case t.Stand():
            moves.set_rested(table, card, False)
            table.log("stand", card.owner, card.key, at=place)
        case t.Rest():
            moves.set_rested(table, card, True)
            table.log("rest", card.owner, card.key, at=place)
        case t.TurnFaceUp():
            table.face_down.remove(card)
            table.log("face-up", card.owner, card.key)
        case t.Reveal():
            _reveal(table, card)
        case t.Ride():
            moves.ride(table, card, "ability-ride")
            _arrive(table, card, effect.rested)
        case t.Call():
            table.then(_ChooseCircle(table.ref(card), effect.rested))
        case t.Legion():
            moves.legion(table, card)
        case t.Lock():
            table.log("lock", card.owner, card.key, at=place)
            moves.lock(table, card)
        case t.Delete():
            table.deleted |= {card}
            table.log("delete", card.owner, card.key)
        case t.CounterBlast():
            table.face_down.add(card)
            table.log("counter-blast" if card.owner == you else "partner-counter-blast", card.owner, card.key)
        case t.SoulBlast():
            table.log("soul-blast" if card.owner == you else "partner-soul-blast", card.owner, card.key)
            moves.drop(table, card)
        case _:
            assert_never(effect)


def _arrive(table: Table, card: Card, rested: bool) -> None:
    if rested:
        table.rested.add(card)
        table.log("arrives-rested", card.owner, card.key)


def _give(table: Table, effect: t.Give, card: Card) -> None:
    given = tuple((grant, effect.until) for grant in effect.grants)
    table.modifiers[card] = table.modifiers.get(card, ()) + given
    table.stop_if_runaway(table.modifiers[card])
    for grant in effect.grants:
        if isinstance(grant, t.Figure):
            figure = str(grant.__struct_config__.tag)
            table.log("give", card.owner, card.key, other=figure, to=effect.until, amount=grant.amount)
        elif isinstance(grant, t.CannotBeHit):
            table.log("shelter", card.owner, card.key, to=effect.until)


def _put(table: Table, effect: t.Put, card: Card) -> None:
    place = table.place[card.index]
    secret = place in HIDDEN and effect.to in HIDDEN and not effect.revealed
    if secret and HAND in (place, effect.to):
        table.log_in_hand("put", card, at=place, to=effect.to)
    else:
        table.log("put", card.owner, card.key, at=place, to=effect.to, secret=secret)
    if effect.to == DROP:
        moves.drop(table, card)
    else:
        moves.move(table, card, effect.to, secret=secret)


def _reveal(table: Table, card: Card) -> None:
    table.log("reveal", card.owner, card.key)
    revealed = table.players[card.owner].revealed
    if table.place[card.index] == HAND and card.key not in revealed:
        revealed.append(card.key)


class _ChooseCircle(Question[Table]):
    """A call by an ability: any grade (V11), to a circle of its player's choice."""

    __slots__ = ("called", "rested")

    def __init__(self, called: Ref, rested: bool) -> None:
        self.called = called
        self.rested = rested

    def run(self, table: Table) -> None:
        card = self.called.card
        if table.is_current(self.called):
            locked = table.players[card.owner].locked
            options = [
                Action(card.owner, "place", card.key, to=to) for to in REAR_CIRCLES if to not in locked
            ]
            table.ask(self, Decision(card.owner, "place", tuple(options), card.key, card.unit))

    def answer(self, table: Table, action: Action) -> None:
        moves.call(table, self.called.card, action.to or "", "ability-call")
        _arrive(table, self.called.card, self.rested)
