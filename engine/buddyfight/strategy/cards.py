"""What it is worth to do something to one card."""

from typing import Final

from engine.buddyfight.abilities import trees as t
from engine.buddyfight.printed import UNKNOWN_CARD
from engine.buddyfight.strategy import boosts
from engine.buddyfight.strategy.guesses import Scope
from engine.buddyfight.strategy.outlook import CARD, GAUGE_CARD, Outlook, Seen
from engine.buddyfight.strategy.room import Room
from engine.buddyfight.strategy.traits import traits_of
from engine.buddyfight.zones import AREAS, CENTRE, DECK, GAUGE, HAND, ITEM, MONSTER_AREAS, SET, SOUL

_PICKED: Final = 0.6  # a card of one's choice, over one that is drawn
_ON_THE_FIELD: Final = (*AREAS, SET)
_UNKNOWN_MONSTER: Final = 3.5
_TRIFLE: Final = 0.1


def on_card(outlook: Outlook, effect: t.CardEffect, seen: Seen, scope: Scope) -> float:
    if isinstance(effect, t.Put):
        return _put(outlook, effect, seen)
    if isinstance(effect, t.Give):
        return boosts.worth(outlook, seen.spot, effect.grants, scope)
    if isinstance(effect, t.Destroy):
        return _leaving(outlook, seen)
    if isinstance(effect, (t.Call, t.Cast, t.Equip)):
        spent = 0.0 if effect.free else GAUGE_CARD * traits_of(seen.card).gauge
        return _played(outlook, effect, seen) - spent - _held(outlook, seen.seat, seen.place) / 2
    return _in_place(outlook, effect, seen)


def _in_place(outlook: Outlook, effect: t.CardEffect, seen: Seen) -> float:
    sign, card = outlook.sign(seen.seat), outlook.at(seen.spot)
    if isinstance(effect, (t.Rest, t.Stand)):
        is_rest = isinstance(effect, t.Rest)
        if card is None or card.rested == is_rest:
            return 0.0
        return sign * (-1 if is_rest else 1) * (_TRIFLE + outlook.readiness(seen.spot))
    if isinstance(effect, t.Redirect):
        return _redirection(outlook, seen.card.defense if card is None else card.defense, seen)
    if isinstance(effect, t.Remain):
        return sign * traits_of(seen.card).strength
    if isinstance(effect, t.Divert):
        return sign * _held(outlook, seen.seat, effect.to)
    return _TRIFLE


def _held(outlook: Outlook, seat: int, place: str) -> float:
    """To its owner, a card in such a place."""
    return CARD if place == HAND else outlook.gauge_card(seat) if place == GAUGE else float(place == SOUL)


def _leaving(outlook: Outlook, seen: Seen) -> float:
    spot, card = seen.spot, outlook.at(seen.spot)
    if card is None:
        return -outlook.sign(seen.seat) * 2 * CARD * (seen.place == SET)
    total = outlook.removal(spot)
    if outlook.is_attacking(spot):
        total += outlook.battle(power=-card.power, critical=-card.critical) - outlook.battle()
    elif outlook.is_attacked(spot):
        total -= outlook.battle()
    elif spot == (1 - outlook.seat, CENTRE):
        total += 1  # it opens the way
    return total


def _put(outlook: Outlook, put: t.Put, seen: Seen) -> float:
    sign, gained = outlook.sign(seen.seat), _held(outlook, seen.seat, put.to)
    if seen.place not in _ON_THE_FIELD:
        if put.to == HAND and not isinstance(put.target, t.Top):
            gained += _PICKED
        if put.to == SOUL and traits_of(seen.card).helps_from_soul:
            gained += 2 * CARD
        return sign * (gained - _held(outlook, seen.seat, seen.place))
    if put.to == SOUL:
        # A soul is there to be spent, on whatever the opponent would least like to lose.
        gained = max([CARD, *[outlook.removal((1 - outlook.seat, area)) for area in MONSTER_AREAS]])
        return outlook.removal(seen.spot) + sign * gained
    return _leaving(outlook, seen) + sign * gained


def _played(outlook: Outlook, effect: t.Call | t.Cast | t.Equip, seen: Seen) -> float:
    if isinstance(effect, t.Cast):
        return 2 * CARD
    worth = _UNKNOWN_MONSTER if seen.card == UNKNOWN_CARD else traits_of(seen.card).strength
    if isinstance(effect, t.Equip):
        return worth + outlook.removal((outlook.seat, ITEM), can_guard=False)
    if effect.on_this or (seen.place == DECK and seen.card == UNKNOWN_CARD):
        return worth - CARD
    room = Room(outlook)
    return worth + max([room.displaced(seen.card.size, area) for area in effect.to or MONSTER_AREAS])


def _redirection(outlook: Outlook, defense: int, seen: Seen) -> float:
    battle = outlook.view.battle
    if battle is None:
        return 0
    lost = traits_of(seen.card).strength if battle.power >= defense else 0.0
    return -outlook.battle() - outlook.sign(seen.seat) * lost
