"""What a call, an equip, a cast or an Act would gain."""

from typing import Final

from engine.buddyfight.cards import ACT, CALL, CAST, EQUIP
from engine.buddyfight.printed import Printed
from engine.buddyfight.strategy.abilities import best_use, price, worth
from engine.buddyfight.strategy.guesses import NO_SCOPE, Scope, odds, scope_of
from engine.buddyfight.strategy.outlook import CARD, Outlook, Seen
from engine.buddyfight.strategy.room import Room
from engine.buddyfight.strategy.traits import Traits, traits_of
from engine.buddyfight.zones import AREAS, CENTRE, HAND, ITEM
from engine.core.messages import Action

MAX_ACTS: Final = 8  # in a turn: an Act that costs nothing could be worth using for ever
MAX_PLAYS: Final = 20  # and so could a card that comes back to the hand
_SPELLS_FIRST: Final = 10.0  # some need an empty centre, and what they draw can still be called
_SET_SPELL: Final = 3.5
_LIFELINK_RISK: Final = 0.3  # for each point
_FATAL_LIFELINK: Final = 3.0


def best_play(outlook: Outlook, options: tuple[Action, ...]) -> Action:
    """The last option is to pass."""
    plays, best, most = Plays(outlook), options[-1], 0.0
    for option in options[-2::-1]:
        if (gain := plays.gain(option)) > most:
            best, most = option, gain
    return best


class Plays:
    """Judges the options of one decision, where a monster is offered once for each area."""

    __slots__ = ("_calls", "_is_spent", "_outlook", "_room")

    def __init__(self, outlook: Outlook) -> None:
        self._outlook = outlook
        self._is_spent = outlook.view.plays_made >= MAX_PLAYS
        self._room = Room(outlook)
        self._calls: dict[str | None, tuple[Printed, float]] = {}

    def gain(self, action: Action) -> float:
        outlook, do = self._outlook, action.do
        if self._is_spent:
            return 0.0
        if do == CALL:
            call = self._calls.get(action.card)
            if call is None:
                card = outlook.card_of(action.card)
                call = self._calls[action.card] = (card, _call(outlook, card))
            return call[1] + self._room.worth_of_area(call[0], action.to or CENTRE)
        if do == CAST:
            card = outlook.card_of(action.card)
            total = cast(outlook, card)
            return (
                total + _SPELLS_FIRST
                if total > 0 and not traits_of(card).empties_the_hand
                else min(total, 0.01)
            )
        if do == ACT:
            return _act(outlook, outlook.meant_by(action), action.ability or 0)
        if do == EQUIP:
            return _equip(outlook, outlook.card_of(action.card), action.at in AREAS)
        return 1 + self._buddy_call(action.to or ITEM)

    def _buddy_call(self, area: str) -> float:
        buddy = self._outlook.mine.buddy
        if area == ITEM:
            return _equip(self._outlook, buddy, False)
        if buddy.key not in self._calls:
            self._calls[buddy.key] = (buddy, _call(self._outlook, buddy))
        return self._calls[buddy.key][1] + self._room.worth_of_area(buddy, area)


def cast(outlook: Outlook, card: Printed) -> float:
    traits = traits_of(card)
    spell, scope = traits.spell, scope_of(outlook, traits.cue, Seen(outlook.seat, HAND, card))
    total = best_use(outlook, spell.effects, spell.target, scope) if spell else 0.0
    if traits.is_set and card not in outlook.mine.set_spells:
        total += _SET_SPELL
    unplayed = 0.6 * CARD if traits.is_supply else CARD  # supplies gain little by waiting
    return total - unplayed - _price_of(outlook, traits, scope)


def _price_of(outlook: Outlook, traits: Traits, scope: Scope) -> float:
    if not traits.cost or (traits.free_if and odds(outlook, traits.free_if.conditions, scope) == 1):
        return 0.0
    return price(outlook, traits.cost, scope)


def _act(outlook: Outlook, seen: Seen, number: int) -> float:
    acts = traits_of(seen.card).acts
    if number not in acts or outlook.view.acts_used >= MAX_ACTS:
        return 0.0
    act, cue = acts[number]
    scope = scope_of(outlook, cue, seen)
    total = best_use(outlook, act.effects, act.target, scope) - price(outlook, act.cost, scope)
    return total - 0.2  # not for a trifle


def _equip(outlook: Outlook, card: Printed, is_on_field: bool) -> float:
    traits = traits_of(card)
    if not (is_on_field or CENTRE not in outlook.mine.areas or card.defense > 0 or traits.acts):
        return 0.0
    total = (
        outlook.removal((outlook.seat, ITEM), can_guard=False)
        - 0.5
        + (0.0 if is_on_field else traits.strength)
    )
    if total <= 0:
        return total
    transform = traits.transform
    spent = price(outlook, transform.cost, NO_SCOPE) if transform else _price_of(outlook, traits, NO_SCOPE)
    return total - max(0.0, spent)


def _call(outlook: Outlook, card: Printed) -> float:
    """To whatever area."""
    traits = traits_of(card)
    total = traits.strength - 1 - 0.2 * card.size - _price_of(outlook, traits, NO_SCOPE)
    if traits.buries:
        total += 2  # the monster beneath lives on as soul
    if traits.lifelink:
        total -= _FATAL_LIFELINK if traits.lifelink >= outlook.mine.life else _LIFELINK_RISK * traits.lifelink
    for auto in traits.entering:
        gained = worth(outlook, (*auto.cost, *auto.effects), NO_SCOPE)
        total += odds(outlook, auto.conditions, NO_SCOPE) * max(0.0, gained)
    return total
