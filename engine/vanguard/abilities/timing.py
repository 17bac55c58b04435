"""Between any two things that happen: resolve the waiting AUTOs (V27)."""

from typing import Final, get_args

from engine.core.messages import PASS, Action, Decision
from engine.core.state import Question, Step
from engine.core.trees import nodes_in
from engine.vanguard.abilities import lasting
from engine.vanguard.abilities import trees as t
from engine.vanguard.abilities.conditions import hold
from engine.vanguard.abilities.costs import can_pay, could_pay_for_all_others_know
from engine.vanguard.abilities.interpreter import pay_and_resolve
from engine.vanguard.abilities.questions import pay_or_not
from engine.vanguard.references import Fired
from engine.vanguard.state import Table
from engine.vanguard.zones import CIRCLES


class _Settle(Step[Table]):
    __slots__ = ()

    def run(self, table: Table) -> None:
        waiting = table.waiting
        if not table.hand_windows:
            if not waiting:
                return
            if len(waiting) == 1 and not waiting[0].secret:  # there is no order to choose
                table.steps.append(self)
                _begin(table, waiting.pop())
                return
        for seat in table.seating.in_turn_order(table.turn_seat):
            if seat in table.hand_windows or any(fired.context.seat == seat for fired in waiting):
                table.then(_Ordering(seat), self)
                return


SETTLE: Final = _Settle()


def settle_before(table: Table, step: Step[Table]) -> None:
    """Makes it the next step but for any abilities that wait."""
    table.steps.append(step)
    if table.waiting:
        table.steps.append(SETTLE)


class Lingering(Step[Table]):
    """Resolves what was put off until the end of a battle or turn, also while that was already ending."""

    __slots__ = ("event",)

    def __init__(self, event: t.Happening) -> None:
        self.event = event

    def run(self, table: Table) -> None:
        if (table.delayed and lasting.release(table, self.event)) or table.waiting or table.hand_windows:
            table.then(SETTLE, self)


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
        options = sorted(
            choices, key=lambda option: (option.card, option.at, option.ability, option.to or "")
        )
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
        _begin(table, fired)

    def _choices(self, table: Table) -> dict[Action, Fired]:
        choices: dict[Action, Fired] = {}
        for fired in table.waiting:
            context = fired.context
            if context.seat == self.seat and (not fired.secret or _is_usable(table, fired)):
                this, subject = context.this, _subject_at_stake(fired)
                option = Action(
                    self.seat, "resolve", this.card.key, this.place, subject, None, context.number
                )
                choices.setdefault(option, fired)
        return choices


def _begin(table: Table, fired: Fired) -> None:
    ability, context = fired.ability, fired.context
    if ability.once_a_turn or ability.once_a_battle:
        table.spend(context.this, ability, fired.copy)
        table.waiting = [f for f in table.waiting if not table.is_spent(f.context.this, f.ability, f.copy)]
    if not hold(table, ability.conditions, context):
        return
    if fired.secret or not ability.cost:
        pay_and_resolve(table, ability, context)
    elif could_pay_for_all_others_know(table, ability.cost, context):
        table.then(_Paying(fired))


def _subject_at_stake(fired: Fired) -> str | None:
    """An ability with a cost or one use may not serve every card that set it off, so its player says which.

    A unit goes by its circle. A card that has left one goes by its name, since it is now like its copies.
    """
    ability, subject = fired.ability, fired.context.subject
    is_scarce = ability.cost or ability.once_a_turn or ability.once_a_battle
    is_about_others = isinstance(ability.when.who, t.Cards)
    if not (is_scarce and is_about_others and t.Subject() in nodes_in((ability.cost, ability.effects))):
        return None
    is_on_a_circle = subject[0].place in CIRCLES and ability.when.event not in get_args(t.Departure)
    return subject[0].place if is_on_a_circle else subject[0].card.key


def _is_usable(table: Table, fired: Fired) -> bool:
    ability, context = fired.ability, fired.context
    return hold(table, ability.conditions, context) and can_pay(table, ability.cost, context)


class _Paying(Question[Table]):
    __slots__ = ("fired",)

    def __init__(self, fired: Fired) -> None:
        self.fired = fired

    def run(self, table: Table) -> None:
        table.ask(self, pay_or_not(table, self.fired.ability, self.fired.context))

    def answer(self, table: Table, action: Action) -> None:
        if action.do != PASS:
            pay_and_resolve(table, self.fired.ability, self.fired.context)
