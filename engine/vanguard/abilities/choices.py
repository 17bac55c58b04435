"""What all choices of cards share, and the commonest of them by itself: one card that everybody can see."""

from typing import Final

from engine.core.messages import Action, Decision
from engine.core.state import Question
from engine.core.trees import Node, nodes_in
from engine.vanguard.abilities import trees as t
from engine.vanguard.abilities.card_effects import MOVEMENTS, can_affect
from engine.vanguard.abilities.placing import apply, choice_of
from engine.vanguard.abilities.selection import select
from engine.vanguard.abilities.sequels import Sequel
from engine.vanguard.cards import Card
from engine.vanguard.state import Table
from engine.vanguard.zones import MATE, VANGUARD

_REMOVALS: Final = MOVEMENTS | {t.Lock}


def choose_one(table: Table, effect: t.CardEffect, choice: t.Choose, sequel: Sequel) -> None:
    """As `Picking` would for a choice that `is_of_one_open_card`, such as a trigger's."""
    context = sequel.context
    candidates = fit_for(table, effect, select(table, choice.among, context))
    if is_pointless(table, effect, candidates, False, sequel):
        apply(table, effect, (), False, sequel)
        return
    cards: list[Card] = []
    options: list[Action] = []
    for card in candidates:
        if (option := choice_of(table, context.seat, card)) not in options:
            cards.append(card)
            options.append(option)
    if len(cards) == 1:
        apply(table, effect, cards, False, sequel)
    else:
        decision = Decision(context.seat, "choose", tuple(options), context.this.card.key, effect)
        table.ask(_ChoosingOne(effect, cards, decision, sequel), decision)


class _ChoosingOne(Question[Table]):
    __slots__ = ("cards", "decision", "effect", "sequel")

    def __init__(self, effect: t.CardEffect, cards: list[Card], decision: Decision, sequel: Sequel) -> None:
        self.effect = effect
        self.cards = cards  # one for each option
        self.decision = decision
        self.sequel = sequel

    def run(self, table: Table) -> None:
        table.ask(self, self.decision)

    def answer(self, table: Table, action: Action) -> None:
        apply(table, self.effect, (self.cards[self.decision.options.index(action)],), False, self.sequel)


def fit_for(table: Table, effect: t.CardEffect, cards: list[Card]) -> list[Card]:
    """Where it is removed, "one of your units" must be one that can go."""
    if type(effect) not in _REMOVALS:
        return cards
    fixed = [VANGUARD] if type(effect) is t.Retire else [VANGUARD, MATE]
    return [card for card in cards if table.place[card.index] not in fixed]


def is_pointless(table: Table, effect: t.CardEffect, cards: list[Card], paying: bool, sequel: Sequel) -> bool:
    """None of them would be changed, and nothing that follows speaks of the one chosen."""
    for card in cards:
        if can_affect(table, effect, card, sequel.context, paying):
            return False
    following = nodes_in(tuple([each for each in sequel.todo if isinstance(each, Node)]))
    return not cards or not any(isinstance(node, t.It) for node in following)
