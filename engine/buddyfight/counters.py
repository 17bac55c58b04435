"""The moments for a Counter (B21). Whether a player is asked never depends on what their hand holds."""

from typing import Final

from engine.buddyfight import legality, offers, plays, responses
from engine.buddyfight.abilities.interpreter import Run
from engine.buddyfight.abilities.timing import SETTLE
from engine.buddyfight.addresses import card_of
from engine.buddyfight.cards import CAST, Card
from engine.buddyfight.prompts import COUNTER, PASSES
from engine.buddyfight.state import Table
from engine.buddyfight.steps import Steps
from engine.core.messages import PASS, Action, Decision
from engine.core.state import Question, Step


def _ask(table: Table, question: Question[Table], seat: int) -> bool:
    """Returns whether the seat had to be asked."""
    decision = offers.decision(table, seat, COUNTER)
    if table.players[seat].hand or len(decision.options) > 1 or responses.holds_secrets(table, seat):
        table.ask(question, decision)
        return True
    return False


def _use(table: Table, action: Action, answers: Steps = ()) -> None:
    card = card_of(table, action)
    if action.do == CAST and card.face.spell and card.face.spell.in_any_number:
        table.then(_AnotherCopy(card, answers))
    responses.spend_counter(table, action.seat)
    table.then(SETTLE)
    plays.declare(table, action, Run, answers)


class _Answer(Question[Table]):
    """The opponent's one chance to answer the play that has been declared."""

    __slots__ = ()

    def run(self, table: Table) -> None:
        table.moment = table.plays[-1].moment
        if not _ask(table, self, 1 - table.turn_seat):
            table.moment = None

    def answer(self, table: Table, action: Action) -> None:
        if action.do != PASS:
            _use(table, action)
        table.moment = None


class _AnswerByName(Step[Table]):
    """A Counter in a battle answers nothing, so a card that responds to just such a play may answer it."""

    __slots__ = ()

    def run(self, table: Table) -> None:
        if moment := table.plays[-1].moment:
            table.then(*responses.chances(table, moment))


ANSWERS: Final[Steps] = (_Answer(),)
_ANSWER_BY_NAME: Final = _AnswerByName()


class _InBattle(Question[Table]):
    """The first of `seats` is asked now. `passed` have let a chance go, and get another after a Counter."""

    __slots__ = ("after_a_pass", "passed", "seats")

    def __init__(self, seats: tuple[int, ...], passed: tuple[int, ...]) -> None:
        self.seats = seats
        self.passed = passed
        self.after_a_pass = _InBattle(seats[1:], (*passed, seats[0])) if len(seats) > 1 else None

    def run(self, table: Table) -> None:
        battle = table.battle
        if self.seats and battle and battle.is_on:
            seat = self.seats[0]
            if seat in battle.countered or not _ask(table, self, seat):
                self.answer(table, PASSES[seat])

    def answer(self, table: Table, action: Action) -> None:
        if action.do != PASS:
            table.then(_InBattle((*self.seats[1:], *self.passed), ()))
            _use(table, action, (_ANSWER_BY_NAME,))
        elif self.after_a_pass:
            self.after_a_pass.run(table)


CHANCES_IN_BATTLE: Final = tuple([_InBattle((attacker, 1 - attacker), ()) for attacker in (0, 1)])


class _AnotherCopy(Question[Table]):
    __slots__ = ("answers", "first")

    def __init__(self, first: Card, answers: Steps) -> None:
        self.first = first
        self.answers = answers

    def run(self, table: Table) -> None:
        seat = self.first.owner
        hand = table.players[seat].hand
        copies = {card.key: card for card in hand if card.name == self.first.name}.values()
        usable = [card for card in copies if not legality.cast_obstacle(table, card, COUNTER)]
        if hand:
            options = (*[Action(seat, CAST, card.key) for card in usable], PASSES[seat])
            table.ask(self, Decision(seat, "another-copy", options, self.first.key))

    def answer(self, table: Table, action: Action) -> None:
        if action.do != PASS:
            table.then(SETTLE, self)
            plays.declare(table, action, Run, self.answers)
