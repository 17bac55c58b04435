"""Effects that choose from a pile. Whether a seat is asked must not tell what a hand or a deck holds."""

from typing import Final

from engine.core.messages import PASS, Action, Decision
from engine.core.state import Question
from engine.farmilliar import moves
from engine.farmilliar.abilities import trees as t
from engine.farmilliar.abilities.interpreter import Instruction, resolve
from engine.farmilliar.abilities.kits import OWN
from engine.farmilliar.abilities.queries import SIDES, Sieve
from engine.farmilliar.faces import FARMILLIAR
from engine.farmilliar.state import LOST_TOKENS, PASSES, TOKENS, Card, Context, Table, in_key_order

_ANY: Final = Sieve()


class _FromPile(Instruction):
    __slots__ = ("count", "prompt", "side", "sieve")

    def __init__(
        self,
        effect: t.Effect,
        rest: Instruction | None,
        prompt: str,
        count: int = 1,
        *,
        side: int = OWN,
        sieve: Sieve = _ANY,
    ) -> None:
        super().__init__(effect, rest)
        self.prompt = prompt
        self.count = count
        self.side = side  # of the player who chooses
        self.sieve = sieve

    def pile(self, table: Table, seat: int) -> list[Card]:
        raise NotImplementedError

    def offered(self, table: Table, context: Context) -> list[Card]:
        return in_key_order(self.sieve.sift(self.pile(table, context.seat ^ self.side)))

    def take(self, table: Table, card: Card) -> None:
        moves.take(table, card)

    def carry_out(self, table: Table, context: Context) -> Instruction | None:
        return self.choose(table, context, self.count)

    def choose(self, table: Table, context: Context, wanted: int) -> Instruction | None:
        cards = self.offered(table, context)
        if len(cards) > wanted:
            self.ask(table, context, cards, wanted)
            return None
        for card in cards:
            self.take(table, card)
        return self.rest

    def ask(self, table: Table, context: Context, cards: list[Card], wanted: int, *more: Action) -> None:
        seat, faces = context.seat ^ self.side, {card.key: card.face for card in cards}
        options = (*[Action(seat, self.prompt, key) for key in faces], *more)
        decision = Decision(seat, self.prompt, options, context.card.key, tuple(faces.values()))
        table.ask(_Choosing(self, context, wanted), decision)

    def go_on(self, table: Table, context: Context, wanted: int) -> Instruction | None:
        """After an answer."""
        return self.choose(table, context, wanted) if wanted else self.rest


class _Choosing(Question[Table]):
    __slots__ = ("context", "effect", "wanted")

    def __init__(self, effect: _FromPile, context: Context, wanted: int) -> None:
        self.effect = effect
        self.context = context
        self.wanted = wanted

    def answer(self, table: Table, action: Action) -> None:
        effect, context = self.effect, self.context
        if action.do != PASS:
            effect.take(table, moves.first_with_key(effect.pile(table, action.seat), action.card))
        resolve(table, effect.go_on(table, context, self.wanted - 1), context)


class Discard(_FromPile):
    __slots__ = ()

    def __init__(self, effect: t.Discard, rest: Instruction | None) -> None:
        super().__init__(effect, rest, "discard", effect.count, side=SIDES[effect.player])

    def pile(self, table: Table, seat: int) -> list[Card]:
        return table.players[seat].hand

    def take(self, table: Table, card: Card) -> None:
        moves.discard(table, card)

    def is_affordable(self, table: Table, context: Context) -> bool:
        hand = table.players[context.seat].hand
        return len(hand) - hand.count(context.card) >= self.count


class DiscardAtRandom(Discard):
    __slots__ = ()

    def carry_out(self, table: Table, context: Context) -> Instruction | None:
        hand = table.players[context.seat ^ self.side].hand
        for _ in range(min(self.count, len(hand))):
            moves.discard(table, hand[table.dice.below(len(hand))])
        return self.rest


class Recover(_FromPile):
    __slots__ = ()

    def __init__(self, effect: t.Recover, rest: Instruction | None) -> None:
        super().__init__(
            effect, rest, "recover", effect.count, sieve=Sieve(effect.cards.kind, effect.cards.name)
        )

    def pile(self, table: Table, seat: int) -> list[Card]:
        return table.players[seat].graveyard


class Revive(_FromPile):
    __slots__ = ()

    def __init__(self, effect: t.Revive, rest: Instruction | None) -> None:
        super().__init__(effect, rest, "revive", sieve=Sieve(FARMILLIAR, effect.name))

    def pile(self, table: Table, seat: int) -> list[Card]:
        return table.players[seat].graveyard

    def take(self, table: Table, card: Card) -> None:
        moves.summon(table, card, "revive")


class Search(_FromPile):
    __slots__ = ()

    def __init__(self, effect: t.Search, rest: Instruction | None) -> None:
        super().__init__(effect, rest, "search", sieve=Sieve(effect.kind, effect.name))

    def pile(self, table: Table, seat: int) -> list[Card]:
        return table.players[seat].deck

    def carry_out(self, table: Table, context: Context) -> Instruction | None:
        self.ask(table, context, self.offered(table, context), 1, PASSES[context.seat])
        return None

    def go_on(self, table: Table, context: Context, wanted: int) -> Instruction | None:
        moves.shuffle(table, context.seat)
        table.log("shuffle", context.seat)
        return self.rest


class BreakToken(_FromPile):
    __slots__ = ()

    def __init__(self, effect: t.BreakToken, rest: Instruction | None) -> None:
        super().__init__(effect, rest, "break")

    def pile(self, table: Table, seat: int) -> list[Card]:
        return table.players[1 - seat].tokens

    def take(self, table: Table, card: Card) -> None:
        moves.break_token(table, card)


class RegainToken(_FromPile):
    __slots__ = ()

    def __init__(self, effect: t.RegainToken, rest: Instruction | None) -> None:
        super().__init__(effect, rest, "regain")

    def pile(self, table: Table, seat: int) -> list[Card]:
        return table.players[seat].piles[LOST_TOKENS]

    def take(self, table: Table, card: Card) -> None:
        moves.move(table, card, TOKENS)
        table.log("regain", card.owner, card.key, amount=len(table.players[card.owner].tokens))
