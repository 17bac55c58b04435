"""An ability's effects as a chain of instructions, which runs until it ends or a player must choose."""

from engine.core.messages import PASS, UNFINISHED, Action, Decision
from engine.core.state import Question
from engine.farmilliar.abilities import trees as t
from engine.farmilliar.abilities.conditions import Condition
from engine.farmilliar.state import PASSES, Context, Table


class Instruction:
    """One effect, which does as much as it can (H6)."""

    __slots__ = ("remaining", "rest")

    def __init__(self, effect: t.Effect, rest: "Instruction | None") -> None:
        self.rest = rest
        self.remaining: tuple[t.Effect, ...] = (effect,) if rest is None else (effect, *rest.remaining)

    def carry_out(self, table: Table, context: Context) -> "Instruction | None":
        """Gives the instruction to go on with. One that asks gives none, and goes on once it is answered."""
        raise NotImplementedError

    def is_affordable(self, table: Table, context: Context) -> bool:
        """As a cost, which must be paid in full."""
        return True


def resolve(table: Table, instruction: Instruction | None, context: Context) -> None:
    while instruction is not None and table.outcome is None:
        if table.effects_left:
            table.effects_left -= 1
            instruction = instruction.carry_out(table, context)
        else:
            table.outcome = UNFINISHED


# Each branch of the following runs on into the rest of the ability.


class If(Instruction):
    __slots__ = ("condition", "otherwise", "then")

    def __init__(
        self,
        effect: t.If,
        rest: Instruction | None,
        condition: Condition,
        then: Instruction | None,
        otherwise: Instruction | None,
    ) -> None:
        super().__init__(effect, rest)
        self.condition = condition
        self.then = then
        self.otherwise = otherwise

    def carry_out(self, table: Table, context: Context) -> Instruction | None:
        return self.then if self.condition.holds(table, context) else self.otherwise


class Flip(Instruction):
    __slots__ = ("heads", "tails")

    def __init__(
        self, effect: t.Flip, rest: Instruction | None, heads: Instruction | None, tails: Instruction | None
    ) -> None:
        super().__init__(effect, rest)
        self.heads = heads
        self.tails = tails

    def carry_out(self, table: Table, context: Context) -> Instruction | None:
        is_heads = table.dice.below(2) == 0
        table.log("flip", context.seat, other="heads" if is_heads else "tails")
        return self.heads if is_heads else self.tails


class Roll(Instruction):
    __slots__ = ("by_pips",)

    def __init__(
        self, effect: t.Roll, rest: Instruction | None, by_pips: dict[int, Instruction | None]
    ) -> None:
        super().__init__(effect, rest)
        self.by_pips = by_pips

    def carry_out(self, table: Table, context: Context) -> Instruction | None:
        pips = 1 + table.dice.below(t.DIE_FACES)
        table.log("roll", context.seat, amount=pips)
        return self.by_pips.get(pips, self.rest)


class May(Instruction):
    __slots__ = ("accepted", "cost")

    def __init__(self, effect: t.May, rest: Instruction | None, accepted: Instruction | None) -> None:
        super().__init__(effect, rest)
        self.accepted = accepted
        self.cost = None if effect.cost is None else accepted

    def carry_out(self, table: Table, context: Context) -> Instruction | None:
        if self.cost is not None and not self.cost.is_affordable(table, context):
            return self.rest
        seat, key = context.seat, context.card.key
        options = (Action(seat, "accept", key), PASSES[seat])
        table.ask(_Offer(self, context), Decision(seat, "may", options, key, self.remaining[0]))
        return None


class _Offer(Question[Table]):
    __slots__ = ("context", "may")

    def __init__(self, may: May, context: Context) -> None:
        self.may = may
        self.context = context

    def answer(self, table: Table, action: Action) -> None:
        resolve(table, self.may.rest if action.do == PASS else self.may.accepted, self.context)
