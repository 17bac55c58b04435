"""What each effect does to one card, once that card has been selected."""

from typing import assert_never

from engine.core.messages import Action, Decision
from engine.core.state import Question
from engine.vanguard import moves
from engine.vanguard.abilities import trees as t
from engine.vanguard.cards import Card
from engine.vanguard.state import Ref, Table
from engine.vanguard.zones import DROP, FIELD, HAND, HIDDEN, REAR_CIRCLES, VANGUARD, ZONE_OF


def can_affect(table: Table, effect: t.CardEffect, card: Card) -> bool:
    place = table.place[card.index]
    on_field = ZONE_OF[place] in FIELD
    match effect:
        case t.Stand():
            return card in table.rested
        case t.Rest():
            return on_field and card not in table.rested
        case t.TurnFaceUp():
            return card in table.face_down
        case t.Retire():
            return on_field and place != VANGUARD
        case t.Call():
            return not on_field
        case t.Put() | t.Ride():
            return place != VANGUARD  # the vanguard circle is never left empty
        case _:
            return True


def affect(table: Table, effect: t.CardEffect, card: Card) -> None:
    place = table.place[card.index]
    match effect:
        case t.Give():
            _give(table, effect, card)
        case t.Put():
            _put(table, effect, card)
        case t.Retire():
            moves.retire(table, card)
        case t.Stand():
            table.rested.remove(card)
            table.log("stand", card.owner, card.key, at=place)
        case t.Rest():
            table.rested.add(card)
            table.log("rest", card.owner, card.key, at=place)
        case t.TurnFaceUp():
            table.face_down.remove(card)
            table.log("face-up", card.owner, card.key)
        case t.Reveal():
            _reveal(table, card)
        case t.Ride():
            moves.ride(table, card)
        case t.Call():
            table.then(_ChooseCircle(table.ref(card)))
        case t.CounterBlast():
            table.face_down.add(card)
            table.log("counter-blast", card.owner, card.key)
        case t.SoulBlast():
            table.log("soul-blast", card.owner, card.key)
            moves.drop(table, card)
        case _:
            assert_never(effect)


def _give(table: Table, effect: t.Give, card: Card) -> None:
    given = tuple((grant, effect.until) for grant in effect.grants)
    table.modifiers[card] = table.modifiers.get(card, ()) + given
    table.stop_if_runaway(table.modifiers[card])
    for grant in effect.grants:
        if isinstance(grant, t.Power | t.Critical | t.Shield):
            figure = str(grant.__struct_config__.tag)
            table.log("give", card.owner, card.key, other=figure, to=effect.until, amount=grant.amount)


def _put(table: Table, effect: t.Put, card: Card) -> None:
    place = table.place[card.index]
    secret = place in HIDDEN and effect.to in HIDDEN and not effect.revealed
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

    __slots__ = ("called",)

    def __init__(self, called: Ref) -> None:
        self.called = called

    def run(self, table: Table) -> None:
        card = self.called.card
        if table.is_current(self.called):
            options = tuple(Action(card.owner, "place", card.key, to=circle) for circle in REAR_CIRCLES)
            table.ask(self, Decision(card.owner, "place", options, card.key))

    def answer(self, table: Table, action: Action) -> None:
        moves.call(table, self.called.card, action.to or "")
