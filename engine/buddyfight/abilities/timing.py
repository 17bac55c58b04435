"""Between any two things that happen: check for a loss, then resolve the waiting abilities one by one."""

from typing import Final

from engine.buddyfight.abilities.costs import unpaid_part
from engine.buddyfight.abilities.interpreter import Pay, Resolve
from engine.buddyfight.moves import check_losses
from engine.buddyfight.state import Fired, Table
from engine.core.messages import PASS, Action, Decision
from engine.core.state import Question


class _Settle(Question[Table]):
    """The turn player's abilities come first, in the order that their player likes."""

    __slots__ = ()

    def run(self, table: Table) -> None:
        check_losses(table)
        if not table.waiting or table.outcome:
            return
        options = list(dict.fromkeys(fired.option for fired in table.waiting))
        options = [option for option in options if option.seat == table.turn_seat] or options
        if len(options) == 1:
            self.answer(table, options[0])
        else:
            table.ask(self, Decision(options[0].seat, "order", tuple(options)))

    def answer(self, table: Table, action: Action) -> None:
        fired = next(fired for fired in table.waiting if fired.option == action)
        table.waiting.remove(fired)
        table.then(self)
        if fired.ability.cost:
            table.then(_Offer(fired))
        else:
            _use(table, fired)


SETTLE: Final = _Settle()


class _Offer(Question[Table]):
    """Asked also of a player who cannot pay, since that can depend on the hand."""

    __slots__ = ("fired",)

    def __init__(self, fired: Fired) -> None:
        self.fired = fired

    def run(self, table: Table) -> None:
        ability, context = self.fired.ability, self.fired.context
        seat, card = context.seat, context.this.card
        options = [] if unpaid_part(table, ability.cost, context, card) else [Action(seat, "pay")]
        table.ask(self, Decision(seat, "pay", (*options, Action(seat, PASS)), card.key, ability))

    def answer(self, table: Table, action: Action) -> None:
        if action.do != PASS:
            _use(table, self.fired)


def _use(table: Table, fired: Fired) -> None:
    ability, option = fired.ability, fired.option
    table.log("ability", option.seat, option.card, amount=option.ability)
    table.then(Pay(ability.cost, fired.context), Resolve(ability.effects, fired.context))
