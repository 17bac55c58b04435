"""Effects that decide which other effects happen, now or later."""

from typing import Final, assert_never

from msgspec import structs

from engine.buddyfight.abilities import trees as t
from engine.buddyfight.abilities.costs import unpaid_part
from engine.buddyfight.abilities.on_cards import can_last
from engine.buddyfight.abilities.queries import hold, how_many
from engine.buddyfight.pending import Context, Lingering, Order
from engine.buddyfight.state import Table
from engine.buddyfight.steps import END, NOT_DONE, Begin, Fork, Runner, Steps
from engine.core.messages import PASS, Action, Decision
from engine.core.state import Question, Step

_BEATS: Final = {"rock": "scissors", "paper": "rock", "scissors": "paper"}


def steer(table: Table, effect: t.Flow, is_cost: bool, runner: Runner) -> None:
    context = table.frame
    match effect:
        case t.If():
            branch = effect.then if hold(table, effect.conditions, context) else effect.otherwise
            table.then(runner(branch, is_cost))
        case t.IfDone():
            then, otherwise = runner(effect.then, False), runner(effect.otherwise, False)
            table.then(runner((effect.attempt,), False), _IfDone(then, otherwise))
        case t.May():
            _offer(table, effect, is_cost, runner)
        case t.Either():
            _offer_modes(table, effect, runner)
        case t.Repeat():
            rounds = [runner(effect.effects, False)] * how_many(table, effect.times, context)
            table.stop_if_runaway(rounds)
            table.then(*rounds)
        case t.RockPaperScissors():
            table.then(_Throwing(effect, runner))
        case t.AttackWith():
            if context.seat == table.turn_seat and table.battle is None:
                table.order = Order(context, effect.on_damage)
        case t.Lasting():
            _leave_in_force(table, effect)
        case _:
            assert_never(effect)


class _IfDone(Step[Table]):
    __slots__ = ("otherwise", "then")

    def __init__(self, then: Step[Table], otherwise: Step[Table]) -> None:
        self.then = then
        self.otherwise = otherwise

    def run(self, table: Table) -> None:
        table.then(self.then if table.frame.is_done else self.otherwise)


class _NewCost(Step[Table]):
    __slots__ = ()

    def run(self, table: Table) -> None:
        table.note(paid=())


_NEW_COST: Final = _NewCost()


def _offer(table: Table, may: t.May, is_cost: bool, runner: Runner) -> None:
    """Asked also of a player who cannot pay, since that can depend on the hand."""
    context = table.frame
    payer = structs.replace(context, seat=context.seat ^ may.by_opponent)
    paying: Steps = (_NEW_COST, runner(may.cost, True)) if may.cost else ()
    if may.by_opponent:
        paying = (Begin(payer), *paying, END)
    branches: dict[Action, Steps] = {}
    if not unpaid_part(table, may.cost, payer):
        branches[Action(payer.seat, "pay" if may.cost else "accept")] = (
            *paying,
            runner(may.effects, is_cost),
        )
    branches[Action(payer.seat, PASS)] = (runner(may.otherwise, is_cost), NOT_DONE)
    Fork(branches).put(table, "pay" if may.cost else "may", context.this.card.key, may)


def _offer_modes(table: Table, either: t.Either, runner: Runner) -> None:
    context = table.frame
    fitting = {n: mode for n, mode in enumerate(either.modes, 1) if hold(table, mode.conditions, context)}
    branches: dict[Action, Steps] = {
        Action(context.seat, "mode", to=str(number)): (
            _Chose(number),
            *([_NEW_COST, runner(mode.cost, True)] if mode.cost else []),
            runner(mode.effects, False),
        )
        for number, mode in fitting.items()
        if not unpaid_part(table, mode.cost, context)
    }
    if any(mode.cost for mode in fitting.values()):  # what can be paid may depend on the hand
        Fork(branches or {Action(context.seat, PASS): ()}).put(table, "mode", context.this.card.key, either)
    else:
        Fork(branches).put_unless_forced(table, "mode", context.this.card.key, either)


class _Chose(Step[Table]):
    __slots__ = ("number",)

    def __init__(self, number: int) -> None:
        self.number = number

    def run(self, table: Table) -> None:
        table.log("mode", table.frame.seat, table.frame.this.card.key, amount=self.number)


class _Throwing(Question[Table]):
    """The ability's player throws first. Until the other has thrown too, that is known only to this step."""

    __slots__ = ("effect", "first", "runner")

    def __init__(self, effect: t.RockPaperScissors, runner: Runner, first: str = "") -> None:
        self.effect = effect
        self.runner = runner
        self.first = first

    def run(self, table: Table) -> None:
        context = table.frame
        seat = context.seat ^ bool(self.first)
        options = tuple(Action(seat, "throw", to=sign) for sign in _BEATS)
        table.ask(self, Decision(seat, "throw", options, context.this.card.key, self.effect))

    def answer(self, table: Table, action: Action) -> None:
        effect, sign = self.effect, action.to or ""
        if not self.first:
            table.then(_Throwing(effect, self.runner, sign))
            return
        table.log("throw", 1 - action.seat, to=self.first)
        table.log("throw", action.seat, to=sign)
        if sign == self.first:
            table.this_turn.ties += 1
            table.then(_Throwing(effect, self.runner))
            return
        has_won = _BEATS[self.first] == sign
        table.log("throw-won", action.seat ^ has_won)
        table.then(self.runner(effect.win if has_won else effect.lose, False))


def _leave_in_force(table: Table, lasting: t.Lasting) -> None:
    context = table.frame
    if not can_last(table, lasting.until, context.this):
        return
    kept = Context(context.seat, context.this, context.that, context.paid)
    table.lingering += (Lingering(lasting.ability, kept, lasting.until, lasting.once),)
    table.stop_if_runaway(table.lingering)
    table.note_done(True)
