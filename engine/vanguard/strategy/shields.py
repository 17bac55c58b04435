"""What a team could guard with, and the cheapest of it that is enough."""

from math import fsum
from typing import Final

from engine.core.messages import Action
from engine.vanguard.abilities import trees as t
from engine.vanguard.strategy.appraisal import LOW_DECK
from engine.vanguard.strategy.deeds import worth_of_deed
from engine.vanguard.strategy.outlook import Outlook, worth_in_hand_of
from engine.vanguard.strategy.sight import Sight
from engine.vanguard.strategy.spots import Spot
from engine.vanguard.strategy.summaries import summary_of
from engine.vanguard.units import Unit
from engine.vanguard.views import BattleView, PlayerView
from engine.vanguard.zones import HAND, VANGUARD

WALL: Final = 20_000  # what five cards from the deck can be counted on for
_PERFECT: Final = 10**12
_WORTH_OF_AN_INTERCEPTOR: Final = 4.8
# Between equal shields, the fuller hand gives, and then the card that would be the weakest on a circle.
_FULLER_HAND: Final = 0.01
_POWER: Final = 1e-7


class Shield:
    """One guardian or several. `option` is None if the partner would have to play them all."""

    __slots__ = ("amount", "cost", "option")

    def __init__(self, amount: int, cost: float, option: Action | None) -> None:
        self.amount = amount
        self.cost = cost
        self.option = option


def shields_of(outlook: Outlook, battle: BattleView, budget: float) -> list[Shield]:
    """Those that cost no more than the budget. The attacked player counts on its partner's too."""
    me, partner, ward = outlook.me, outlook.partner, battle.targets[0].circle
    is_attacked = outlook.seat == outlook.view.facing[outlook.view.turn_seat]
    bias = _FULLER_HAND * (partner.hand_size - me.hand_size) if partner else 0.0
    shields: list[Shield] = []
    guards: dict[str | None, Action] = {}
    for option in outlook.options[:-1]:
        if option.to is not None and option.to != ward:
            continue
        if option.do == "guard":
            guards[option.card] = option
        elif budget >= _WORTH_OF_AN_INTERCEPTOR:
            shields.append(
                Shield(me.circles[option.at or ""].unit.shield or 0, _WORTH_OF_AN_INTERCEPTOR, option)
            )
    for unit in me.hand:
        if unit.key in guards and (cost := _cost(me, unit) + bias) <= budget:
            shields.append(Shield(unit.shield or 0, cost, guards[unit.key]))
            if is_attacked and unit.abilities and summary_of(unit).as_a_guardian:
                shields += _by_its_ability(outlook, ward, unit, shields[-1])
    if partner and is_attacked:
        grade = partner.circles[VANGUARD].unit.grade
        for unit in partner.hand:
            if unit.shield and unit.grade <= grade and (cost := _cost(partner, unit) - bias) <= budget:
                shields.append(Shield(unit.shield, cost, None))
    return shields


def _cost(holder: PlayerView, unit: Unit) -> float:
    return worth_in_hand_of(holder, unit) + _POWER * unit.power


def cheapest(shields: list[Shield], needed: int, budget: float) -> Shield | None:
    """The cheapest set that adds up to `needed`, with one of the bot's own guardians in it if any."""
    sets: dict[int, Shield] = {0: Shield(0, 0.0, None)}
    for shield in shields:
        for so_far in list(sets.values()):
            cost = so_far.cost + shield.cost
            if cost <= budget and so_far.amount < needed:
                amount = so_far.amount + shield.amount
                reached = amount if amount < needed else needed
                if reached not in sets or cost < sets[reached].cost:
                    sets[reached] = Shield(amount, cost, so_far.option or shield.option)
    return sets.get(needed)


def _by_its_ability(outlook: Outlook, ward: str, unit: Unit, printed: Shield) -> list[Shield]:
    """What guarding with this card could do: make the target unhittable, or call a wall."""
    sight = Sight(outlook.view, Spot(outlook.seat, HAND, unit), outlook.seat)
    shields: list[Shield] = []
    for ability in summary_of(unit).as_a_guardian:
        price = _price(outlook, sight, ability.cost)
        if price is None or not sight.likelihood(ability.conditions):
            continue
        for effect in ability.effects:
            match effect:
                case t.Give(target=t.Choose(among=t.Cards() as wards)) if t.CannotBeHit() in effect.grants:
                    if ward in [spot.place for spot in sight.cards(wards)]:
                        shields.append(Shield(_PERFECT, printed.cost + price, printed.option))
                case t.CallToGuard() if outlook.me.deck_size > 2 * LOW_DECK:
                    shields.append(Shield(WALL, printed.cost + price, printed.option))
    return shields


def _price(outlook: Outlook, sight: Sight, cost: tuple[t.CardEffect, ...]) -> float | None:
    """None if it cannot be paid, once the guardian itself has left the hand."""
    prices: list[float] = []
    for part in cost:
        if isinstance(choice := part.target, t.Choose) and isinstance(choice.among, t.Cards):
            payers = sight.cards(choice.among)
            if copies := [payer for payer in payers if payer.is_like(sight.this)]:
                payers.remove(copies[0])
            if len(payers) < choice.count:
                return None
            prices += sorted([-worth_of_deed(outlook, part, payer) for payer in payers])[: choice.count]
    return fsum(prices)
