"""The main phase (V10): call, move and use ACT abilities, in any order and any number of times."""

from typing import Final

from engine.core.messages import Action, Decision
from engine.core.state import Question
from engine.vanguard import arrivals, moves
from engine.vanguard.abilities.conditions import hold
from engine.vanguard.abilities.costs import can_pay
from engine.vanguard.abilities.granting import gained, is_active
from engine.vanguard.abilities.interpreter import pay_and_resolve
from engine.vanguard.abilities.timing import SETTLE
from engine.vanguard.abilities.trees import Act
from engine.vanguard.cards import Card
from engine.vanguard.plays import PASSES, Plays
from engine.vanguard.profiles import Held
from engine.vanguard.state import Table
from engine.vanguard.zones import COLUMN_MOVES

_MOVABLE: Final = list(COLUMN_MOVES)


class _Main(Question[Table]):
    __slots__ = ()

    def run(self, table: Table) -> None:
        seat = table.turn_seat
        player = table.players[seat]
        grade, circles = player.grade, player.circles
        offered: list[Plays] = []
        options: list[Action] = []
        for card in player.hand:
            if card.grade <= grade and card.plays not in offered:
                offered.append(card.plays)
                options += card.plays.calls
        for circle in _MOVABLE:
            if unit := circles[circle]:
                options.append(unit.plays.moves[circle])
        if player.locked:
            options = [option for option in options if option.to not in player.locked]
        if actors := _actors(table, seat):
            options += _usable_acts(table, actors)
        options.append(PASSES[seat])
        table.ask(self, Decision(seat, "main", tuple(options)))

    def answer(self, table: Table, action: Action) -> None:
        if action.do == "call":
            arrivals.call(table, table.players[action.seat].in_hand(action.card), action.to or "")
            if table.waiting:
                table.then(SETTLE, self)
            else:
                self.run(table)
        elif action.do == "move":
            moves.swap(table, action.seat, action.at or "", action.to or "")
            self.run(table)
        elif action.do == "act":
            table.then(SETTLE, self)
            actors = [card for card in _actors(table, action.seat) if card.key == action.card]
            card, held = _usable_acts(table, actors)[action]
            table.spend(table.ref(card), held.ability, held.copy)
            pay_and_resolve(table, held.ability, table.context(card, held.number))


def acts_of(table: Table, card: Card) -> list[Held[Act]]:
    return card.acts + gained(table, card, Act)


def _actors(table: Table, seat: int) -> list[Card]:
    """The cards that may have an ACT to use."""
    player, box = table.players[seat], table.box
    actors = []
    for unit in player.circles.values():
        if unit is not None and unit.may_act:
            actors.append(unit)
    for pile in box.act_piles[seat]:
        for card in player.piles[pile]:
            if card.acts:
                actors.append(card)
    return actors


def _usable_acts(table: Table, actors: list[Card]) -> dict[Action, tuple[Card, Held[Act]]]:
    usable: dict[Action, tuple[Card, Held[Act]]] = {}
    for card in actors:
        for held in acts_of(table, card) if table.box.grants_acts else card.acts:
            if table.place[card.index] in held.places and _can_be_used(table, card, held):
                option = Action(card.owner, "act", card.key, table.place[card.index], ability=held.number)
                usable.setdefault(option, (card, held))
    return usable


def _can_be_used(table: Table, card: Card, held: Held[Act]) -> bool:
    ability, context = held.ability, table.context(card)
    return (
        can_pay(table, ability.cost, context)
        and is_active(table, ability, card)
        and not table.is_spent(context.this, ability, held.copy)
        and hold(table, ability.conditions, context)
    )


MAIN_PHASE: Final = _Main()
