"""When automatic abilities resolve: between any two things that happen, or in the face of a threat."""

from collections.abc import Sequence
from typing import Final

from msgspec import structs

from engine.buddyfight import life, responses
from engine.buddyfight.abilities import trees as t
from engine.buddyfight.abilities.choosing import Choosing, Task
from engine.buddyfight.abilities.costs import unpaid_part
from engine.buddyfight.abilities.interpreter import Run
from engine.buddyfight.abilities.queries import hold, total_size
from engine.buddyfight.arriving import FitSize
from engine.buddyfight.legality import allowances
from engine.buddyfight.pending import Fired, Ref, Threat
from engine.buddyfight.state import Table
from engine.buddyfight.steps import END, Begin, Fork, Steps
from engine.buddyfight.zones import MAX_SIZE
from engine.core.messages import PASS, Action, Decision
from engine.core.state import Question, Step

_ONE_SUBJECT: Final = t.Choose(t.Cards("each", ("event",)))


def _pick_next(table: Table, question: Question[Table], waiting: Sequence[Fired]) -> None:
    """The turn player's abilities come first, in the order that their player likes."""
    options = list(dict.fromkeys(fired.option for fired in waiting))
    options = [option for option in options if option.seat == table.turn_seat] or options
    if len(options) == 1:
        question.answer(table, options[0])
    else:
        table.ask(question, Decision(options[0].seat, "order", tuple(options)))


def _fitting(table: Table) -> list[FitSize]:
    """For each seat whose monsters have outgrown its field. Afterwards no card is a newcomer."""
    newcomers, table.newcomers = table.newcomers, ()
    first, second = table.players
    if not table.box.resizes and first.printed_size <= MAX_SIZE and second.printed_size <= MAX_SIZE:
        return []
    owners, crowded = [card.owner for card in newcomers], []
    for seat in (table.turn_seat, 1 - table.turn_seat):
        may_have_grown = table.box.resizes or seat in owners
        if may_have_grown and total_size(table, seat) > MAX_SIZE:
            crowded.append(FitSize(seat, newcomers))
    return crowded


def _any_unspent(table: Table) -> bool:
    """Of the waiting abilities. The others wait no longer."""
    table.waiting = [fired for fired in table.waiting if not _is_spent(table, fired)]
    return bool(table.waiting)


class _Settle(Question[Table]):
    """Losses, then sizes, then abilities, then responses, and last a Lifelink that no response nullified."""

    __slots__ = ()

    def run(self, table: Table) -> None:
        if table.is_in_peril and life.halts(table, self):
            return
        if (table.newcomers or table.box.resizes) and (crowded := _fitting(table)):
            table.then(*crowded, self)
            return
        if table.waiting and _any_unspent(table):
            _pick_next(table, self, table.waiting)
        elif table.moments:
            moment, table.moments = table.moments[0], table.moments[1:]
            table.then(*responses.chances(table, moment), self)
        elif table.lifelinks:
            owed, table.lifelinks = table.lifelinks[0], table.lifelinks[1:]
            table.then(self)
            life.lifelink(table, owed)

    def answer(self, table: Table, action: Action) -> None:
        fired = next(fired for fired in table.waiting if fired.option == action)
        table.waiting.remove(fired)
        table.then(self)
        _resolve(table, fired)


class _Intervene(Question[Table]):
    """Abilities, and then responses, for as long as anything is left of the newest threat."""

    __slots__ = ()

    def run(self, table: Table) -> None:
        threat = table.threats[-1]
        if threat.occurrence.event == "would-be-damaged" and not threat.amount:
            return
        if threat.occurrence.event == "would-reach-zero" and table.players[threat.occurrence.seat or 0].life:
            return
        if useful := self._useful(table, threat):
            _pick_next(table, self, useful)
        elif threat.moment and _any_at_risk(table, threat, threat.occurrence.subjects):
            table.then(*responses.chances(table, threat.moment))

    def answer(self, table: Table, action: Action) -> None:
        threat = table.threats[-1]
        fired = next(fired for fired in self._useful(table, threat) if fired.option == action)
        rest = tuple([each for each in threat.fired if each is not fired])
        table.threats = (*table.threats[:-1], structs.replace(threat, fired=rest))
        table.then(self)
        _resolve(table, fired)

    def _useful(self, table: Table, threat: Threat) -> list[Fired]:
        live = [fired for fired in threat.fired if not _is_spent(table, fired)]
        return [fired for fired in live if _any_at_risk(table, threat, fired.context.subjects)]


def _any_at_risk(table: Table, threat: Threat, subjects: tuple[Ref, ...]) -> bool:
    spared = dict(threat.fates)
    return not subjects or any(table.is_current(ref) and ref.card not in spared for ref in subjects)


SETTLE: Final = _Settle()
INTERVENE: Final = _Intervene()


def _allowances(fired: Fired) -> list[tuple[object, ...]]:
    return allowances(fired.ability, fired.context.this, fired.origin or fired.option.ability)


def _is_spent(table: Table, fired: Fired) -> bool:
    if fired.origin and fired.origin.once and fired.origin not in table.lingering:
        return True
    return not table.this_turn.used.isdisjoint(_allowances(fired))


def _resolve(table: Table, fired: Fired) -> None:
    ability, context = fired.ability, fired.context
    if fired.origin and fired.origin.once:
        table.lingering = tuple([each for each in table.lingering if each is not fired.origin])
    if not hold(table, ability.conditions, context):
        return
    narrowing: Steps = ()
    if len(context.subjects) > 1:
        narrowing = (Choosing(Task("choose", ability.effects, lambda *_: True), (_ONE_SUBJECT,)), _NARROW)
    using = (Begin(context), _Use(fired), *narrowing, Run(ability.cost, True), Run(ability.effects), END)
    if not ability.cost:
        table.then(*using)
        return
    # Asked also of a player who cannot pay, since that can depend on the hand.
    branches: dict[Action, Steps] = {}
    if not unpaid_part(table, ability.cost, context):
        branches[Action(context.seat, "pay")] = using
    branches[Action(context.seat, PASS)] = ()
    Fork(branches).put(table, "pay", context.this.card.key, ability)


class _Use(Step[Table]):
    __slots__ = ("fired",)

    def __init__(self, fired: Fired) -> None:
        self.fired = fired

    def run(self, table: Table) -> None:
        option = self.fired.option
        table.this_turn.use(_allowances(self.fired))
        table.log("ability", option.seat, option.card, amount=option.ability)


class _Narrow(Step[Table]):
    """An ability that fires only once is about one card, of those that met its trigger together."""

    __slots__ = ()

    def run(self, table: Table) -> None:
        context = table.frame
        one = tuple([ref for ref in context.subjects if ref.card in context.picked])
        table.note(subjects=one, that=one if context.that == context.subjects else context.that)


_NARROW: Final = _Narrow()
