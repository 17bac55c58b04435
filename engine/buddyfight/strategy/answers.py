"""The worth of each answer to what an ability asks as it resolves."""

from typing import Final

from engine.buddyfight.abilities import trees as t
from engine.buddyfight.strategy import abilities
from engine.buddyfight.strategy.cards import on_card
from engine.buddyfight.strategy.guesses import SHOWN, Scope, scope_of
from engine.buddyfight.strategy.hand import Hand
from engine.buddyfight.strategy.outlook import Outlook, Seen
from engine.buddyfight.strategy.room import Room
from engine.buddyfight.strategy.traits import traits_of
from engine.buddyfight.zones import DECK, HAND
from engine.core.messages import Action, Decision

_THROWS: Final = ("rock", "paper", "scissors")
_BENEFIT_OF_THE_DOUBT: Final = 0.01  # an option that costs nothing is as a rule meant to be good


def _scope(outlook: Outlook, decision: Decision) -> Scope:
    this, view = outlook.find(decision.card), outlook.view
    if isinstance(decision.about, t.Auto):  # it has not begun, so the view has nothing singled out for it
        return scope_of(outlook, decision.about.when, this)
    on_field = [Seen(*spot, card.card) for spot in view.that if (card := outlook.at(spot))]
    return Scope(this, on_field or [Seen(outlook.seat, SHOWN, card) for card in view.shown], [])


def choose(outlook: Outlook, decision: Decision, action: Action) -> float:
    seen, about, scope = outlook.meant_by(action), decision.about, _scope(outlook, decision)
    if isinstance(about, tuple):  # the effects that follow
        total = abilities.worth(outlook, about, scope.about([seen])) + _BENEFIT_OF_THE_DOUBT
    elif isinstance(about, t.CardEffect):
        total = on_card(outlook, about, seen, scope)
    else:
        total = float(outlook.sign(seen.seat))
    if seen.seat != outlook.seat or outlook.at(seen.spot):
        return total
    is_given_up = seen.place == HAND and isinstance(about, t.Put)
    is_buried = isinstance(about, t.Put) and about.to != HAND and seen.place != DECK
    wanted = min(10.0, max(-10.0, Hand(outlook).keeping(seen.card))) / 100
    return total - wanted if is_given_up or is_buried else total + wanted


def host(outlook: Outlook, decision: Decision, action: Action) -> float:
    return traits_of(outlook.meant_by(action).card).strength


def pay(outlook: Outlook, decision: Decision, action: Action) -> float:
    about, scope = decision.about, _scope(outlook, decision)
    if isinstance(about, t.Auto):
        return abilities.worth(outlook, about.effects, scope) - abilities.price(outlook, about.cost, scope)
    if not isinstance(about, t.May):
        return 1
    asker = Outlook(outlook.view, 1 - outlook.seat) if about.by_opponent else outlook
    gained = abilities.offer(asker, about, scope) - abilities.worth(asker, about.otherwise, scope)
    return -gained if about.by_opponent else gained + _BENEFIT_OF_THE_DOUBT


def mode(outlook: Outlook, decision: Decision, action: Action) -> float:
    assert isinstance(decision.about, t.Either)
    chosen, scope = decision.about.modes[int(action.to or 1) - 1], _scope(outlook, decision)
    return abilities.worth(outlook, chosen.effects, scope) - abilities.price(outlook, chosen.cost, scope)


def area(outlook: Outlook, decision: Decision, action: Action) -> float:
    card, to = outlook.card_of(action.card), action.to or ""
    return Room(outlook).worth_of_area(card, to)


def throw(outlook: Outlook, decision: Decision, action: Action) -> float:
    """Each seat goes round at its own pace, so that two such bots do not tie for ever."""
    view = outlook.view
    return float(
        action.to == _THROWS[(outlook.mine.deck_size + view.ties * (1 + outlook.seat)) % len(_THROWS)]
    )


def waive(outlook: Outlook, decision: Decision, action: Action) -> float:
    return float(action.do == "waive")
