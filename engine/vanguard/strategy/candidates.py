"""The few options of a decision that are worth a search: each differs from the usual choice in kind."""

from typing import Final

from engine.core.messages import Action, Decision
from engine.vanguard.strategy.building import PATIENCE, worths_of_options
from engine.vanguard.strategy.outlook import SHIELD_STEP, Outlook, column_power, worth_in_hand_of
from engine.vanguard.views import BattleView, View
from engine.vanguard.zones import VANGUARD

_MOST: Final = 3
_CLEAR_WORTH: Final = 6  # a call that gains or loses more needs no second thought
_RUINOUS: Final = -20  # such as emptying the deck, which one turn ahead does not show


def candidates_for(view: View, decision: Decision, usual: Action) -> list[Action]:
    outlook = Outlook(view, decision)
    if decision.prompt == "guard" and view.battle:
        return _guards(outlook, view.battle, usual)
    if decision.prompt == "main" and view.may_attack and view.actions_this_turn <= PATIENCE:
        return _plays(outlook, usual)
    if decision.prompt == "attack":
        return _attacks(outlook, usual)
    if decision.prompt == "ride" and view.may_attack:
        return _rides(outlook, usual)
    return []


def _guards(outlook: Outlook, battle: BattleView, usual: Action) -> list[Action]:
    """No guard, and the guardian of each kind that would be missed least."""
    me, target = outlook.me, battle.targets[0]
    shortfall = battle.attack - target.defence
    is_half_done = bool(target.guardians) and shortfall >= 0 and usual != outlook.passing
    if not target.can_be_hit or is_half_done or shortfall + battle.drive_checks * SHIELD_STEP < 0:
        return []
    kinds: dict[tuple[str, int | None], tuple[float, Action]] = {}
    for option in outlook.options[:-1]:
        unit = outlook.in_hand(option.card) if option.do == "guard" else me.circles[option.at or ""].unit
        kind, cost = (option.do, unit.shield), worth_in_hand_of(me, unit) + unit.power / 10_000
        if option == usual:
            kinds[kind] = 0.0, option
        elif kind not in kinds or cost < kinds[kind][0]:
            kinds[kind] = cost, option
    # `standard` would add one cheap card of each hand to the first guardian, but hardly more.
    least = shortfall + 1 - SHIELD_STEP * len(outlook.team) * (1 + battle.drive_checks)
    guards = [option for (_, shield), (_, option) in kinds.items() if not shield or shield >= least]
    return [outlook.passing, *guards]


def _plays(outlook: Outlook, usual: Action) -> list[Action]:
    """To stop sooner than usual, or to go on: with an ability, or with each card at its best circle."""
    worths = dict(zip(outlook.options[:-1], worths_of_options(outlook), strict=True))
    best: dict[tuple[str, str | None], Action] = {}
    for option in sorted(worths, key=worths.__getitem__, reverse=True):
        if option.do != "move" and worths[option] > (_RUINOUS if option.do == "act" else -_CLEAR_WORTH):
            best.setdefault((option.do, option.card), option)
    if usual == outlook.passing:
        return list(best.values())[:_MOST]
    return [outlook.passing] if worths[usual] < _CLEAR_WORTH else []


def _attacks(outlook: Outlook, usual: Action) -> list[Action]:
    """The usual attacker at another target, and each other attacker at the vanguard."""
    me, targets = outlook.me, outlook.foe.circles
    attacks: list[Action] = []
    for option in outlook.options[:-1]:
        target = targets.get(option.to or "", targets[VANGUARD])
        if column_power(me, option.at or "") >= target.power and (
            option.at == usual.at or option.to == VANGUARD
        ):
            attacks.append(option)
    return attacks


def _rides(outlook: Outlook, usual: Action) -> list[Action]:
    """At the same grade. Among the ways to ride up, a search finds nothing better than the usual one."""
    if usual != outlook.passing:
        return [outlook.passing] if outlook.in_hand(usual.card).grade == outlook.grade else []
    present = outlook.me.circles[VANGUARD].unit
    return [option for option in outlook.options[:-1] if outlook.in_hand(option.card).power > present.power]
