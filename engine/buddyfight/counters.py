"""The moments for a Counter (B21). Whether a player is asked never depends on what their hand holds."""

from typing import Final

from engine.buddyfight import legality, plays
from engine.buddyfight.cards import CAST, Card
from engine.buddyfight.state import COUNTER, Table
from engine.core.messages import PASS, Action, Decision
from engine.core.state import Question, Step


def _ask(table: Table, question: Question[Table], seat: int) -> bool:
    """Returns whether the seat had to be asked."""
    options = legality.options(table, seat, COUNTER)
    if not (options or table.players[seat].hand):
        return False
    table.ask(question, Decision(seat, COUNTER, (*options, Action(seat, PASS))))
    return True


def _use(table: Table, action: Action) -> None:
    card = table.players[action.seat].get(action.card, action.at)
    if action.do == CAST and card.spell and card.spell.in_any_number:
        table.then(_AnotherCopy(card))
    table.log("counter", action.seat)
    plays.declare(table, action)


class _Answer(Question[Table]):
    """The opponent's one chance to answer the play that has been declared."""

    __slots__ = ()

    def run(self, table: Table) -> None:
        _ask(table, self, 1 - table.turn_seat)

    def answer(self, table: Table, action: Action) -> None:
        if action.do != PASS:
            _use(table, action)


ANSWER: Final = _Answer()


class _InBattle(Question[Table]):
    """The first of `seats` is asked now. `passed` have let a chance go, and get another after a Counter."""

    __slots__ = ("passed", "seats")

    def __init__(self, seats: tuple[int, ...], passed: tuple[int, ...]) -> None:
        self.seats = seats
        self.passed = passed

    def run(self, table: Table) -> None:
        if self.seats and table.is_battle_on() and not _ask(table, self, self.seats[0]):
            self.answer(table, Action(self.seats[0], PASS))

    def answer(self, table: Table, action: Action) -> None:
        if action.do == PASS:
            table.then(_InBattle(self.seats[1:], (*self.passed, action.seat)))
        else:
            table.then(_InBattle((*self.seats[1:], *self.passed), ()))
            _use(table, action)


def in_battle(attacker: int) -> Step[Table]:
    return _InBattle((attacker, 1 - attacker), ())


class _AnotherCopy(Question[Table]):
    __slots__ = ("first",)

    def __init__(self, first: Card) -> None:
        self.first = first

    def run(self, table: Table) -> None:
        seat = self.first.owner
        hand = table.players[seat].hand
        copies = {card.key: card for card in hand if card.printed.name == self.first.printed.name}.values()
        usable = [card for card in copies if not legality.cast_obstacle(table, card, COUNTER)]
        if hand:
            options = (*[Action(seat, CAST, card.key) for card in usable], Action(seat, PASS))
            table.ask(self, Decision(seat, "another-copy", options, self.first.key))

    def answer(self, table: Table, action: Action) -> None:
        if action.do != PASS:
            table.then(self)
            plays.declare(table, action)
