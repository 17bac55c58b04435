"""What an ability asks of its player, besides cards and places."""

from msgspec import structs

from engine.core.messages import PASS, Action, Decision
from engine.core.state import Question
from engine.core.trees import nodes_in
from engine.vanguard.abilities import trees as t
from engine.vanguard.abilities.antecedents import DEED_OF, names_cards
from engine.vanguard.abilities.costs import Payment, can_pay, could_pay_for_all_others_know
from engine.vanguard.abilities.sequels import Sequel, Task
from engine.vanguard.references import Context
from engine.vanguard.state import Table


def _decision(context: Context, prompt: str, options: list[Action], about: object) -> Decision:
    return Decision(context.seat, prompt, tuple(options), context.this.card.key, about)


def pay_or_not(table: Table, about: t.Auto | t.Pay, context: Context) -> Decision:
    options = [Action(context.seat, "pay")] if can_pay(table, about.cost, context) else []
    return _decision(context, "pay", [*options, Action(context.seat, PASS)], about)


class _Done(Task):
    __slots__ = ()

    def run(self, table: Table, sequel: Sequel) -> None:
        sequel.resume(table, context=structs.replace(sequel.context, did=True))


class Offering(Question[Table]):
    __slots__ = ("effect", "sequel")

    def __init__(self, effect: t.May | t.Pay, sequel: Sequel) -> None:
        self.effect = effect
        self.sequel = sequel

    def run(self, table: Table) -> None:
        effect, context = self.effect, self.sequel.context
        if isinstance(effect, t.May):
            options = [Action(context.seat, "accept"), Action(context.seat, PASS)]
            table.ask(self, _decision(context, "may", options, effect))
        elif could_pay_for_all_others_know(table, effect.cost, context):
            table.ask(self, pay_or_not(table, effect, context))
        else:
            self._decline(table)

    def answer(self, table: Table, action: Action) -> None:
        if action.do == PASS:
            self._decline(table)
        elif isinstance(self.effect, t.May):
            self.sequel.resume(table, _Done(), *self.effect.effects)
        else:
            self.sequel.resume(table, Payment(self.effect.cost), _Done())

    def _decline(self, table: Table) -> None:
        context, offered = self.sequel.context, self.effect.effects if isinstance(self.effect, t.May) else ()
        nodes = list(nodes_in(offered))
        undone = {DEED_OF.get(type(node)) for node in nodes}
        if any(isinstance(n, t.Look) or (isinstance(n, t.CardEffect) and names_cards(n)) for n in nodes):
            context = structs.replace(context, it=())  # or "it" would fall back on older cards
        deeds = tuple(each for each in context.deeds if each[0] not in undone)
        self.sequel.resume(table, context=structs.replace(context, did=False, deeds=deeds))


class Looking(Question[Table]):
    __slots__ = ("effect", "sequel")

    def __init__(self, effect: t.Look, sequel: Sequel) -> None:
        self.effect = effect
        self.sequel = sequel

    def run(self, table: Table) -> None:
        context = self.sequel.context
        most = min(self.effect.count, len(table.players[context.seat].deck))
        # To see fewer cards of a deck that is about to be shuffled gains nothing.
        if self.effect.up_to and t.Shuffle() not in self.sequel.todo:
            options = [Action(context.seat, "number", to=str(count)) for count in range(most, -1, -1)]
            table.ask(self, _decision(context, "number", options, self.effect))
        else:
            self._look(table, most)

    def answer(self, table: Table, action: Action) -> None:
        self._look(table, int(action.to or 0))

    def _look(self, table: Table, count: int) -> None:
        context = self.sequel.context
        table.looking = seen = tuple(map(table.ref, table.players[context.seat].top(count)))
        table.seen |= {ref.card for ref in seen}
        for ref in seen:
            table.log("look", context.seat, ref.card.key, secret=True)
        self.sequel.resume(table, context=structs.replace(context, it=seen, looked=seen))


class Declaring(Question[Table]):
    """The names on offer are those of the player's own deck list. To pass is to name any other."""

    __slots__ = ("effect", "sequel")

    def __init__(self, effect: t.Declare, sequel: Sequel) -> None:
        self.effect = effect
        self.sequel = sequel

    def run(self, table: Table) -> None:
        context, match = self.sequel.context, self.effect.match or t.Match()
        keys = {
            card.unit.name: card.key
            for card in table.box.cards
            if card.owner == context.seat
            and card.known
            and match.fits(card.unit.name, card.unit.clans, card.grade)
        }
        options = [Action(context.seat, "declare", key) for key in sorted(keys.values())]
        table.ask(self, _decision(context, "declare", [*options, Action(context.seat, PASS)], self.effect))

    def answer(self, table: Table, action: Action) -> None:
        name = next((card.unit.name for card in table.box.cards if card.key == action.card), None)
        table.log("declare" if name else "declare-other", action.seat, action.card)
        self.sequel.resume(table, context=structs.replace(self.sequel.context, declared=name))
