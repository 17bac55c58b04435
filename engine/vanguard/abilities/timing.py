"""Between any two things that happen: resolve the waiting AUTOs (V27)."""

from typing import Final

from engine.core.messages import PASS, Action, Decision
from engine.core.state import Question, Step
from engine.vanguard.abilities.costs import can_pay, could_pay_for_all_others_know, pay_and_resolve
from engine.vanguard.abilities.selection import hold
from engine.vanguard.state import Fired, Table


class _Settle(Step[Table]):
    __slots__ = ()

    def run(self, table: Table) -> None:
        if not table.waiting and not table.hand_windows:
            return
        for seat in table.seating.in_turn_order(table.turn_seat):
            if seat in table.hand_windows or any(fired.context.seat == seat for fired in table.waiting):
                table.then(_Ordering(seat), self)
                return


SETTLE: Final = _Settle()


class _Ordering(Question[Table]):
    """One seat picks its next ability. To pick one from the hand is to use it, since picking shows it."""

    __slots__ = ("seat",)

    def __init__(self, seat: int) -> None:
        self.seat = seat

    def run(self, table: Table) -> None:
        choices = self._choices(table)
        if len(choices) == 1 and self.seat not in table.hand_windows:
            self.answer(table, *choices)
            return
        options = sorted(choices, key=lambda option: (option.card, option.at, option.ability))
        if all(fired.secret for fired in choices.values()):
            options.append(Action(self.seat, PASS))
        table.ask(self, Decision(self.seat, "order", tuple(options)))

    def answer(self, table: Table, action: Action) -> None:
        if action.do == PASS:
            table.hand_windows.discard(self.seat)
            table.waiting = [fired for fired in table.waiting if fired.context.seat != self.seat]
            return
        fired = self._choices(table)[action]
        table.waiting.remove(fired)
        ability, context = fired.ability, fired.context
        if not hold(table, ability.conditions, context):
            return
        if fired.secret or not ability.cost:
            pay_and_resolve(table, ability, context)
        elif could_pay_for_all_others_know(table, ability.cost, context):
            table.then(_Paying(fired))

    def _choices(self, table: Table) -> dict[Action, Fired]:
        choices: dict[Action, Fired] = {}
        for fired in table.waiting:
            context = fired.context
            if context.seat == self.seat and (not fired.secret or _is_usable(table, fired)):
                this = context.this
                option = Action(self.seat, "resolve", this.card.key, this.place, ability=context.number)
                choices.setdefault(option, fired)
        return choices


def _is_usable(table: Table, fired: Fired) -> bool:
    ability, context = fired.ability, fired.context
    return hold(table, ability.conditions, context) and can_pay(table, ability.cost, context)


class _Paying(Question[Table]):
    __slots__ = ("fired",)

    def __init__(self, fired: Fired) -> None:
        self.fired = fired

    def run(self, table: Table) -> None:
        ability, context = self.fired.ability, self.fired.context
        options: tuple[Action, ...] = (Action(context.seat, PASS),)
        if can_pay(table, ability.cost, context):
            options = (Action(context.seat, "pay"), *options)
        table.ask(self, Decision(context.seat, "pay", options, context.this.card.key, ability))

    def answer(self, table: Table, action: Action) -> None:
        if action.do != PASS:
            pay_and_resolve(table, self.fired.ability, self.fired.context)
