"""Running a sequence of effects, pausing wherever a player must choose."""

from typing import Final, assert_never

from engine.core.messages import PASS, Action, Decision
from engine.core.state import Question, Step
from engine.farmilliar import moves
from engine.farmilliar.abilities import trees as t
from engine.farmilliar.abilities.effects import affect
from engine.farmilliar.figures import holds, seat_of, select
from engine.farmilliar.state import DECK, GRAVEYARD, HAND, NOBODY, TOKENS, Card, Context, Piece, Table

DIE_FACES: Final = 6


def can_pay(table: Table, cost: t.Cost | None, context: Context) -> bool:
    if isinstance(cost, t.Discard):
        return sum(card is not context.card for card in table.players[context.seat].hand) >= cost.count
    if isinstance(cost, t.Sacrifice | t.Damage):
        needed = cost.target.count if isinstance(cost.target, t.Choose) else 1
        return len(select(table, cost.target, context)) >= needed
    return True


def resolution(context: Context) -> "Resolve":
    """The whole of an ability: its cost, then its effects."""
    ability = context.ability
    assert isinstance(ability, t.Resolving)
    cost = ability.cost if isinstance(ability, t.Activated | t.Instant) else None
    return Resolve((cost, *ability.effects) if cost else ability.effects, context)


class Resolve(Step[Table]):
    """Each effect does as much as it can (H6)."""

    __slots__ = ("context", "effects")

    def __init__(self, effects: tuple[t.Effect, ...], context: Context) -> None:
        self.effects = effects
        self.context = context

    def run(self, table: Table) -> None:
        if not self.effects:
            return
        effect, rest = self.effects[0], Resolve(self.effects[1:], self.context)
        if isinstance(effect, t.Targeted) and isinstance(effect.target, t.Choose):
            table.then(_ChoosingFarmilliars(effect, effect.target.count, (), rest))
        elif isinstance(effect, t.If | t.Flip | t.Roll):
            table.then(Resolve((*_branch(table, effect, self.context), *rest.effects), self.context))
        else:
            table.then(rest)
            _begin(table, effect, self.context)


def _branch(table: Table, effect: t.If | t.Flip | t.Roll, context: Context) -> t.Branch:
    if isinstance(effect, t.If):
        return effect.effects if holds(table, effect.condition, context) else ()
    if isinstance(effect, t.Flip):
        is_heads = table.dice.below(2) == 0
        table.log("flip", context.seat, other="heads" if is_heads else "tails")
        return effect.heads if is_heads else effect.tails
    pips = 1 + table.dice.below(DIE_FACES)
    table.log("roll", context.seat, amount=pips)
    return next((result.effects for result in effect.results if result.low <= pips <= result.high), ())


def _begin(table: Table, effect: t.Plain, context: Context) -> None:
    if isinstance(effect, t.Targeted):
        affect(table, effect, select(table, effect.target, context), context)
        return
    match effect:
        case t.Draw():
            for _ in range(effect.count):
                moves.draw(table, context.seat)
        case t.Discard() | t.Recover():
            table.then(_ChoosingCards(effect, effect.count, context))
        case t.Search() | t.BreakToken():
            table.then(_ChoosingCards(effect, 1, context))
        case t.MoreSummons():
            if context.seat == table.turn.seat:
                table.turn.summons += effect.count
                table.log("more-summons", context.seat, amount=table.turn.summons)
        case t.Spend():
            bearer = table.pieces.get(context.home)
            if bearer and context.card in bearer.borne:
                moves.detach(table, context.card, bearer, "strip")
        case _:
            assert_never(effect)


class _ChoosingFarmilliars(Question[Table]):
    """Picks them one at a time, then affects them together. A choice that is none is not asked."""

    __slots__ = ("effect", "picked", "rest", "wanted")

    def __init__(self, effect: t.Targeted, wanted: int, picked: tuple[int, ...], rest: Resolve) -> None:
        self.effect = effect
        self.wanted = wanted
        self.picked = picked
        self.rest = rest

    def run(self, table: Table) -> None:
        context = self.rest.context
        candidates = self._candidates(table) if self.wanted else {}
        if len(candidates) > self.wanted:
            about = (self.effect, *self.rest.effects)
            table.ask(self, Decision(context.seat, "choose", (*candidates,), context.card.key, about))
            return
        chosen = [*(table.pieces[serial] for serial in self.picked), *candidates.values()]
        table.then(
            Resolve(self.rest.effects, context.about(chosen[0].serial if chosen else NOBODY, context.foe))
        )
        affect(table, self.effect, chosen, context)

    def answer(self, table: Table, action: Action) -> None:
        picked = (*self.picked, self._candidates(table)[action].serial)
        table.then(_ChoosingFarmilliars(self.effect, self.wanted - 1, picked, self.rest))

    def _candidates(self, table: Table) -> dict[Action, Piece]:
        seat = self.rest.context.seat
        return {
            Action(seat, "choose", at=piece.label, owner=None if piece.seat == seat else piece.seat): piece
            for piece in select(table, self.effect.target, self.rest.context)
            if piece.serial not in self.picked
        }


CardChoice = t.Discard | t.Recover | t.Search | t.BreakToken


class _ChoosingCards(Question[Table]):
    """From a pile. Whether a seat is asked must not tell what a hand or a deck holds."""

    __slots__ = ("context", "effect", "seat", "wanted")

    def __init__(self, effect: CardChoice, wanted: int, context: Context) -> None:
        self.effect = effect
        self.wanted = wanted
        self.context = context
        self.seat = seat_of(effect.player, context) if isinstance(effect, t.Discard) else context.seat

    def run(self, table: Table) -> None:
        prompt, cards = self._offer(table)
        by_key = {card.key: card.face for card in sorted(cards, key=lambda card: card.key)}
        options = [Action(self.seat, prompt, key) for key in by_key]
        if isinstance(self.effect, t.Search):
            options.append(Action(self.seat, PASS))
        elif len(cards) <= self.wanted:
            for card in sorted(cards, key=lambda card: card.key):
                self._take(table, card)
            return
        table.ask(self, Decision(self.seat, prompt, (*options,), self.context.card.key, (*by_key.values(),)))

    def answer(self, table: Table, action: Action) -> None:
        if action.do != PASS:
            self._take(table, next(card for card in self._offer(table)[1] if card.key == action.card))
        if isinstance(self.effect, t.Search):
            moves.shuffle(table, self.seat)
            table.log("shuffle", self.seat)
        elif self.wanted > 1:
            table.then(_ChoosingCards(self.effect, self.wanted - 1, self.context))

    def _offer(self, table: Table) -> tuple[str, list[Card]]:
        piles = table.players[self.seat].piles
        match self.effect:
            case t.Discard():
                return "discard", piles[HAND]
            case t.Recover(cards=t.Graveyard(kind=kind, name=name)):
                return "recover", [card for card in piles[GRAVEYARD] if card.face.fits(kind, name)]
            case t.Search(kind=kind, name=name):
                return "search", [card for card in piles[DECK] if card.face.fits(kind, name)]
        return "break", table.players[1 - self.seat].piles[TOKENS]

    def _take(self, table: Table, card: Card) -> None:
        if isinstance(self.effect, t.BreakToken):
            moves.break_token(table, card)
        elif isinstance(self.effect, t.Discard):
            moves.move(table, card, GRAVEYARD)
            table.log("discard", self.seat, card.key)
        else:
            table.log("take", self.seat, card.key, at=table.place[card])
            moves.move(table, card, HAND)
