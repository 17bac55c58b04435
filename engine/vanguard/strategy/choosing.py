"""Which card an effect or a cost should take, and the small questions that abilities ask."""

from math import inf

from engine.core.messages import PASS, Action
from engine.vanguard.abilities import trees as t
from engine.vanguard.checks import TRIGGER_EFFECTS
from engine.vanguard.strategy.abilities import in_the_midst
from engine.vanguard.strategy.outlook import Outlook, total
from engine.vanguard.strategy.spots import spot_at
from engine.vanguard.views import PlayerView
from engine.vanguard.zones import FRONT_ROW, VANGUARD


def choose(outlook: Outlook) -> Action:
    effect = outlook.about
    if isinstance(effect, t.Give) and _is_of_a_trigger(outlook, effect):
        return _for_a_trigger(outlook, effect.grants)
    if isinstance(effect, t.CounterBlast):  # so that either partner's heal finds a spent card
        return min(outlook.options, key=lambda option: len(_owner(outlook, option).face_down_damage))
    assert isinstance(effect, t.CardEffect)
    appraisal, later = in_the_midst(outlook)
    best, most = outlook.options[0], (-inf, 0)
    for option in outlook.options:
        appeal = -0.25, 0  # the cost is paid, so a card of no clear worth is taken rather than none
        if option.do != PASS:
            spot = spot_at(outlook.view, _seat_of(option), option.at, option.card)
            tie_break = (
                len(_owner(outlook, option).soul) if isinstance(effect, t.SoulBlast) else spot.unit.power
            )
            appeal = appraisal.of_choosing(spot, effect, later), tie_break
        if appeal > most:
            best, most = option, appeal
    return best


def _seat_of(option: Action) -> int:
    return option.seat if option.owner is None else option.owner


def _owner(outlook: Outlook, option: Action) -> PlayerView:
    return outlook.view.players[_seat_of(option)]


def _is_of_a_trigger(outlook: Outlook, effect: t.Give) -> bool:
    for unit in outlook.me.trigger:
        if unit.key == outlook.card and unit.trigger and effect in TRIGGER_EFFECTS[unit.trigger]:
            return True
    return False


def _for_a_trigger(outlook: Outlook, grants: tuple[t.Grant, ...]) -> Action:
    power, critical = total(grants, t.Power), total(grants, t.Critical)
    circles = [option.at or "" for option in outlook.options if option.do != PASS]
    uses = [(_use(outlook, circle, power, critical), outlook.me.circles[circle].power) for circle in circles]
    return outlook.options[uses.index(max(uses))]


def _use(outlook: Outlook, circle: str, power: int, critical: int) -> float:
    battle = outlook.view.battle
    if outlook.view.turn_seat != outlook.seat:
        return 1 if circle == VANGUARD else 0
    if circle not in FRONT_ROW:
        return 0
    if battle and circle == battle.attacker and battle.targets[0].can_be_hit:
        hits = battle.attack >= battle.defence
        if critical:
            return 3 if hits and battle.target == VANGUARD else 0
        return 3 if not hits and battle.attack + power >= battle.defence else 0.5
    if not outlook.me.circles[circle].rested:
        return 2
    return 2.5 if circle != VANGUARD and "stand" in [card.trigger for card in outlook.me.trigger] else 0


def deck_end(outlook: Outlook) -> Action:
    """A trigger stays on top, to be checked."""
    is_a_trigger = any(unit.key == outlook.options[0].card and unit.trigger for unit in outlook.me.looking)
    return max(outlook.options, key=lambda option: (option.to == "top") == is_a_trigger)


def target(outlook: Outlook) -> Action:
    return max(outlook.options, key=lambda option: (option.at == VANGUARD, option.at in FRONT_ROW))
