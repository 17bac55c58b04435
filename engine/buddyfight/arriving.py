"""A monster or an item takes its place, and whatever has no room goes (B6, B7, B9)."""

from typing import Final

from engine.buddyfight import life, moves
from engine.buddyfight.abilities.laws import cannot
from engine.buddyfight.abilities.listeners import befall
from engine.buddyfight.abilities.queries import total_size
from engine.buddyfight.addresses import card_of
from engine.buddyfight.cards import Card
from engine.buddyfight.leaving import leaving
from engine.buddyfight.pending import Destination, Ref
from engine.buddyfight.state import Table
from engine.buddyfight.steps import Fork
from engine.buddyfight.zones import FIELD, HAND, ITEM, MAX_SIZE
from engine.core.messages import PASS, Action, Decision
from engine.core.state import Question, Step

_CHANGE: Final = "equipment-change"


def arrive(table: Table, card: Card, area: str, rested: bool) -> None:
    seat, old = card.owner, table.players[card.owner].areas[area]
    if old and area == ITEM and _may_change(table, old, card):
        placing = _Placing(table.ref(card), area, rested)
        changing = (_Changing(seat), leaving(table, old, Destination(HAND)), placing)
        Fork({Action(seat, "accept"): changing, Action(seat, PASS): (placing,)}).put(table, _CHANGE, card.key)
    else:
        _place(table, card, area, rested)


def _may_change(table: Table, old: Card, new: Card) -> bool:
    is_unused = _CHANGE in new.face.keywords and (new.owner, _CHANGE) not in table.this_turn.used
    return is_unused and not cannot(table, old, "be-returned", table.ref(new))


def _place(table: Table, card: Card, area: str, rested: bool) -> None:
    table.newcomers += (card,)
    if old := table.players[card.owner].areas[area]:
        moves.drop(table, old, "replace-item" if area == ITEM else "replace")
    is_new = table.place[card.index] not in FIELD
    moves.move(table, card, area)
    if rested:
        table.rested.add(card)
    if is_new:
        befall(table, "enters", [card])
    if area == ITEM:
        befall(table, "equipped", [card])


class _Changing(Step[Table]):
    __slots__ = ("seat",)

    def __init__(self, seat: int) -> None:
        self.seat = seat

    def run(self, table: Table) -> None:
        table.this_turn.use([(self.seat, _CHANGE)])


class _Placing(Step[Table]):
    __slots__ = ("area", "ref", "rested")

    def __init__(self, ref: Ref, area: str, rested: bool) -> None:
        self.ref = ref
        self.area = area
        self.rested = rested

    def run(self, table: Table) -> None:
        if table.is_current(self.ref):
            _place(table, self.ref.card, self.area, self.rested)


class FitSize(Question[Table]):
    """Once the effect in progress is over. The newcomers are kept, unless they alone are too large."""

    __slots__ = ("newcomers", "seat")

    def __init__(self, seat: int, newcomers: tuple[Card, ...]) -> None:
        self.seat = seat
        self.newcomers = newcomers

    def run(self, table: Table) -> None:
        seat = self.seat
        if life.halts(table, self) or total_size(table, seat) <= MAX_SIZE:
            return
        monsters = table.players[seat].monsters
        others = [card for card in monsters if card not in self.newcomers] or monsters
        options = tuple([Action(seat, "drop", card.key, table.place[card.index]) for card in others])
        if len(options) == 1:
            self.answer(table, options[0])
        else:
            newest = next((card.key for card in self.newcomers[::-1] if card.owner == seat), None)
            table.ask(self, Decision(seat, "size", options, newest))

    def answer(self, table: Table, action: Action) -> None:
        table.then(self)
        moves.drop(table, card_of(table, action), "oversize")
