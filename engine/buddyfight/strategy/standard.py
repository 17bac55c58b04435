"""The standard bot: it puts a worth on every option, where passing is worth nothing, and takes the best."""

from collections.abc import Callable
from math import inf
from typing import Final

from engine.buddyfight.attacks import LINK
from engine.buddyfight.cards import CAST
from engine.buddyfight.prompts import ATTACK, COUNTER, FINAL, MAIN, RESPOND
from engine.buddyfight.strategy import answers, building, fighting
from engine.buddyfight.strategy.hand import Hand
from engine.buddyfight.strategy.outlook import Outlook, Spot
from engine.buddyfight.strategy.traits import traits_of
from engine.buddyfight.views import View
from engine.buddyfight.zones import CENTRE, ITEM, MAX_SIZE, MONSTER_AREAS
from engine.core.messages import PASS, Action, Decision

_LOW_DECK: Final = 6
_WORTH_KEEPING: Final = 4.9  # a card that is wanted less is charged


def choose(view: View, decision: Decision) -> Action:
    outlook, prompt, options = Outlook(view, decision.seat), decision.prompt, decision.options
    if prompt == "charge":
        return _charge(outlook, options)
    if prompt == MAIN:
        return building.best_play(outlook, options)
    if prompt in (ATTACK, "target"):
        return fighting.best_attack(outlook, options, may_hold_back=prompt == ATTACK) or options[-1]
    if prompt == FINAL:
        return _final(outlook, options)
    judge, best, most = _JUDGES.get(prompt, _anything), options[-1], -inf
    for option in options:
        worth = 0.0 if option.do == PASS else judge(outlook, decision, option)
        if worth >= most:  # passing comes last, so it wins among equals
            best, most = option, worth
    return best


def _charge(outlook: Outlook, options: tuple[Action, ...]) -> Action:
    best, least = options[-1], _WORTH_KEEPING
    if outlook.mine.deck_size > _LOW_DECK:
        hand = Hand(outlook)
        for option in options[-2::-1]:
            if (wanted := hand.keeping(outlook.card_of(option.card))) < least:
                best, least = option, wanted
    return best


def _final(outlook: Outlook, options: tuple[Action, ...]) -> Action:
    play = building.best_play(outlook, tuple([each for each in options if each.do not in (ATTACK, LINK)]))
    return (play.do == PASS and fighting.best_attack(outlook, options, may_hold_back=False)) or play


def _spot(action: Action) -> Spot:
    return action.seat if action.owner is None else action.owner, action.at or ""


def _anything(outlook: Outlook, decision: Decision, action: Action) -> float:
    return 1


def _counter(outlook: Outlook, decision: Decision, action: Action) -> float:
    """What can be done in answer to a play can be done to more purpose once its attack is declared."""
    view = outlook.view
    is_threatened = bool(view.plays) and view.plays[0].target == _spot(action)
    if not (view.battle or is_threatened or traits_of(outlook.card_of(action.card)).nullifies):
        return -1.0
    # With life to spare, a Counter is kept for a larger blow.
    can_wait = action.do == CAST and outlook.mine.life > 6 and view.turn_seat != outlook.seat
    return _respond(outlook, decision, action) - 1.2 * can_wait


def _respond(outlook: Outlook, decision: Decision, action: Action) -> float:
    if action.do == CAST:
        return building.cast(outlook, outlook.card_of(action.card))
    return building.Plays(outlook).gain(action)


def _size(outlook: Outlook, decision: Decision, action: Action) -> float:
    areas = outlook.mine.areas
    over = sum(areas[at].size for at in MONSTER_AREAS if at in areas) - MAX_SIZE
    return outlook.removal(_spot(action), can_guard=False) + 3 * min(over, areas[action.at or ""].size)


def _move(outlook: Outlook, decision: Decision, action: Action) -> float:
    """Out of the item's way to attack, and into the centre to defend."""
    if outlook.view.turn_seat == outlook.seat:
        return 1.0 if action.at == CENTRE and ITEM in outlook.mine.areas else -1.0
    return outlook.mine.areas[action.at or ""].defense + 1.0 if action.to == CENTRE else -1.0


def _counterattack(outlook: Outlook, decision: Decision, action: Action) -> float:
    return outlook.removal(_spot(action))


_JUDGES: Final[dict[str, Callable[[Outlook, Decision, Action], float]]] = {
    COUNTER: _counter,
    "another-copy": _counter,
    "size": _size,
    "move": _move,
    "counterattack": _counterattack,
    RESPOND: _respond,
    "choose": answers.choose,
    "host": answers.host,
    "pay": answers.pay,
    "may": answers.pay,
    "mode": answers.mode,
    "area": answers.area,
    "throw": answers.throw,
    "waive": answers.waive,
}
