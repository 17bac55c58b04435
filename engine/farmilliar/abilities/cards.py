"""The other effects on players and their cards."""

from engine.core.messages import Action, Decision
from engine.core.state import Question
from engine.farmilliar import moves
from engine.farmilliar.abilities import trees as t
from engine.farmilliar.abilities.interpreter import Instruction, resolve
from engine.farmilliar.abilities.kits import OPPOSING, OWN
from engine.farmilliar.abilities.queries import SIDES, Group, multiplier_of
from engine.farmilliar.state import GRAVEYARD, Card, Context, Piece, Table, in_key_order


class Draw(Instruction):
    __slots__ = ("count", "per", "side")

    def __init__(self, effect: t.Draw, rest: Instruction | None) -> None:
        super().__init__(effect, rest)
        self.count = effect.count
        self.per = multiplier_of(effect.per)
        self.side = OPPOSING if effect.by_opponent else OWN

    def carry_out(self, table: Table, context: Context) -> Instruction | None:
        for _ in range(self.count if self.per is None else self.count * self.per.count(table, context)):
            moves.draw(table, context.seat ^ self.side)
        return self.rest


class DiscardHand(Instruction):
    __slots__ = ("side",)

    def __init__(self, effect: t.DiscardHand, rest: Instruction | None) -> None:
        super().__init__(effect, rest)
        self.side = SIDES[effect.player]

    def carry_out(self, table: Table, context: Context) -> Instruction | None:
        for card in in_key_order(table.players[context.seat ^ self.side].hand):
            moves.discard(table, card)
        return self.rest


class Retrieve(Instruction):
    __slots__ = ()

    def carry_out(self, table: Table, context: Context) -> Instruction | None:
        if table.place[context.card] == GRAVEYARD:
            moves.take(table, context.card)
        return self.rest


class MoreSummons(Instruction):
    __slots__ = ("count",)

    def __init__(self, effect: t.MoreSummons, rest: Instruction | None) -> None:
        super().__init__(effect, rest)
        self.count = effect.count

    def carry_out(self, table: Table, context: Context) -> Instruction | None:
        if context.seat == table.turn.seat:
            table.turn.summons += self.count
            table.log("more-summons", context.seat, amount=table.turn.summons)
        return self.rest


class Spend(Instruction):
    __slots__ = ()

    def carry_out(self, table: Table, context: Context) -> Instruction | None:
        if self.is_affordable(table, context):
            moves.strip(table, context.card, table.pieces[context.home])
        return self.rest

    def is_affordable(self, table: Table, context: Context) -> bool:
        home = table.pieces.get(context.home)
        return home is not None and context.card in home.borne


class StripOne(Instruction):
    """The card is chosen and not its bearer, so Ward does not matter."""

    __slots__ = ("kind", "on")

    def __init__(self, effect: t.StripOne, rest: Instruction | None) -> None:
        super().__init__(effect, rest)
        self.kind: str = effect.kind
        self.on = Group(effect.on)

    def carry_out(self, table: Table, context: Context) -> Instruction | None:
        candidates = self.candidates(table, context)
        if len(candidates) > 1:
            decision = Decision(context.seat, "strip", tuple(candidates), context.card.key, self.remaining[0])
            table.ask(_Stripping(self, context), decision)
            return None
        for card, bearer in candidates.values():
            moves.strip(table, card, bearer)
        return self.rest

    def candidates(self, table: Table, context: Context) -> dict[Action, tuple[Card, Piece]]:
        seat = context.seat
        return {
            Action(seat, "strip", card.key, bearer.label, owner=bearer.owner_named_by(seat)): (card, bearer)
            for bearer in self.on.select(table, context)
            for card in bearer.borne
            if card.kind == self.kind
        }


class _Stripping(Question[Table]):
    __slots__ = ("context", "effect")

    def __init__(self, effect: StripOne, context: Context) -> None:
        self.effect = effect
        self.context = context

    def answer(self, table: Table, action: Action) -> None:
        card, bearer = self.effect.candidates(table, self.context)[action]
        moves.strip(table, card, bearer)
        resolve(table, self.effect.rest, self.context)
