"""The `standard` bot: it puts a worth on each option and takes the best. It does not look ahead."""

from math import inf
from typing import Final, cast

from engine.core.messages import PASS, Action, Decision
from engine.farmilliar.abilities import trees as t
from engine.farmilliar.faces import Face
from engine.farmilliar.state import COMBAT, FINISHING, SUMMON
from engine.farmilliar.strategy.cards import holding_worth, instant_worth, keyed, play_worth, summon_worth
from engine.farmilliar.strategy.effects import (
    branching_worth,
    choice_worth,
    is_targeted,
    on_the_chosen,
    strip_worth,
    worth_on,
)
from engine.farmilliar.strategy.fighting import next_attack
from engine.farmilliar.strategy.outlook import RAID, Outlook
from engine.farmilliar.strategy.study import outlook_of, profile_of
from engine.farmilliar.strategy.units import Unit
from engine.farmilliar.views import View

# Home-made cards can renew each other without end.
MOST_MOVES_A_TURN: Final = 60
_RELUCTANCE: Final = 0.01  # an offer that gains nothing is declined, lest it come again without end


def choose(view: View, decision: Decision) -> Action:
    prompt = decision.prompt
    if prompt not in (SUMMON, COMBAT, FINISHING):
        return _answer(outlook_of(view, decision.seat), decision)
    move = None
    if view.moves < MOST_MOVES_A_TURN:
        move = _attack(view, decision) if prompt == COMBAT else _play(view, decision)
    return move or Action(decision.seat, PASS)


def _play(view: View, decision: Decision) -> Action | None:
    """It summons first, since other cards may want the newcomer in play."""
    hand = view.players[decision.seat].hand
    outlook, best, chosen = None, 0.0, None
    for option in decision.options:
        if option.do == "summon":
            profile = profile_of(keyed(hand, option.card))
            worth = profile.promise
            if profile.arrival or profile.auras:
                outlook = outlook or outlook_of(view, decision.seat)
                worth = summon_worth(outlook, profile)
            if worth > best:
                best, chosen = worth, option
    if chosen:
        return chosen
    outlook = outlook or outlook_of(view, decision.seat)
    for option in decision.options:
        if option.do not in ("summon", PASS) and (worth := play_worth(outlook, option)) > best:
            best, chosen = worth, option
    return chosen


def _attack(view: View, decision: Decision) -> Action | None:
    outlook, chosen = outlook_of(view, decision.seat), None
    if not outlook.foes:
        best = -max(2 * RAID, outlook.raid())
        for option in decision.options:
            if option.at and (worth := outlook.unit(option.at, opposing=False).tricks.on_raid) > best:
                best, chosen = worth, option
    elif fight := next_attack(outlook.ready, outlook.foes, outlook.raid()):
        chosen = Action(decision.seat, "attack", None, fight[0].seen.label, fight[1].seen.label)
    return chosen


def _answer(outlook: Outlook, decision: Decision) -> Action:
    best, chosen = -inf, decision.options[0]
    for option in decision.options:
        if (worth := _answer_worth(outlook, decision, option)) > best:
            best, chosen = worth, option
    return chosen


def _answer_worth(outlook: Outlook, decision: Decision, option: Action) -> float:
    prompt = decision.prompt
    if option.do == PASS:
        return -inf if prompt == "search" else 0.0
    if prompt == "may":
        return _offer_worth(outlook, cast("t.May", decision.about), _home(outlook, decision.card))
    if prompt in ("choose", "strip"):
        unit = outlook.unit(option.at, opposing=option.owner is not None)
        if prompt == "strip":
            return strip_worth(cast("t.StripOne", decision.about).kind, unit) * unit.worth
        effects = on_the_chosen(outlook, cast("tuple[t.Effect, ...]", decision.about), None)
        return choice_worth(outlook, effects, unit, None)
    face = keyed(cast("tuple[Face, ...]", decision.about), option.card)
    if prompt == "token":
        return instant_worth(outlook, face)
    if prompt in ("break", "regain"):  # the better bonuses are left for our attacks, and kept from theirs
        return -profile_of(face).promise
    return -holding_worth(outlook, face) if prompt == "discard" else holding_worth(outlook, face)


def _home(outlook: Outlook, key: str | None) -> Unit | None:
    for unit in outlook.own + outlook.foes:
        if key in [face.key for face in (unit.seen.face, *unit.seen.borne)]:
            return unit
    return None


def _offer_worth(outlook: Outlook, may: t.May, home: Unit | None) -> float:
    """The decision does not say which Farmilliars the ability is about, so a foe is taken to be any."""
    worth = branching_worth(outlook, may, home) - _RELUCTANCE
    for effect in may.effects:
        if is_targeted(effect) and isinstance(effect.target, t.Foe):
            worth += worth_on(outlook, effect, outlook.foes[:1], home)
    return worth
