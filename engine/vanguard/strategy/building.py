"""The main phase, and building columns."""

from typing import Final

from msgspec import structs

from engine.core.messages import Action
from engine.vanguard.strategy.abilities import worth_of_act
from engine.vanguard.strategy.outlook import CANNOT_ATTACK, FRONT_OF, Outlook, as_called, worth_in_hand_of
from engine.vanguard.strategy.sight import bars_its_own_attack
from engine.vanguard.strategy.summaries import summary_of
from engine.vanguard.units import Unit
from engine.vanguard.views import UnitView
from engine.vanguard.zones import BEHIND, FRONT_LEFT, FRONT_ROW, VANGUARD

_WORTH_OF_A_BODY: Final = 3
_SENTINEL_IN_RESERVE: Final = 8  # on top of its worth in hand: any other card would boost as well
_WORTH_DOING: Final = 0.5
PATIENCE: Final = 80


class _Recruit:
    """A card in hand as it would stand on a circle, and what the hand would lose with it."""

    __slots__ = ("cost", "on")

    def __init__(self, on: UnitView, cost: float) -> None:
        self.on = on
        self.cost = cost


def main_phase(outlook: Outlook) -> Action:
    """Every action gains worth or spends a cost, but abilities can undo both, so patience has a limit."""
    if outlook.view.actions_this_turn > PATIENCE:
        return outlook.passing
    worths = worths_of_options(outlook)
    best = max(worths)
    return outlook.options[worths.index(best)] if best > _WORTH_DOING else outlook.passing


def worths_of_options(outlook: Outlook) -> list[float]:
    """Of all but the pass. Before attacks are allowed, what is called can only be attacked."""
    circles, may_attack = outlook.me.circles, outlook.view.may_attack
    is_vanguard_fussy = bool(summary_of(circles[VANGUARD].unit).attack_bans)
    columns = {
        front: outlook.worth_of_column(front, circles.get(front), circles.get(behind))
        for front, behind in BEHIND.items()
    }
    recruits: dict[str | None, _Recruit | None] = {}
    worths: list[float] = []
    for option in outlook.options[:-1]:
        worth, to = 0.0, option.to or ""
        if option.do == "act":
            worth = worth_of_act(outlook, option)
        elif may_attack and option.do == "move":  # these come after the calls
            worth = _worth_after_a_move(outlook, option, recruits) - columns[FRONT_OF[to]]
        elif may_attack:
            if option.card not in recruits:
                recruits[option.card] = _recruit(outlook, outlook.in_hand(option.card))
            recruit, front = recruits[option.card], FRONT_OF[to]
            if recruit and not (is_vanguard_fussy and _holds_back_the_vanguard(outlook, to, recruit.on)):
                if to == front:
                    worth = outlook.worth_of_column(front, recruit.on, circles.get(BEHIND[front]))
                else:
                    worth = outlook.worth_of_column(front, circles.get(front), recruit.on)
                worth -= columns[front] + recruit.cost + (_WORTH_OF_A_BODY if to in circles else 0)
        worths.append(worth)
    return worths


def _recruit(outlook: Outlook, unit: Unit) -> _Recruit | None:
    on = as_called(unit)
    if unit.abilities:
        summary = summary_of(unit)
        if summary.leaves_when_called:
            return None
        is_bound = summary.attack_bans and not summary.can_shed_a_keyword
        if is_bound and bars_its_own_attack(outlook.view, outlook.seat, FRONT_LEFT, on):
            on = structs.replace(on, traits=(CANNOT_ATTACK,))
    return _Recruit(on, worth_in_hand_of(outlook.me, unit) + (_SENTINEL_IN_RESERVE if unit.sentinel else 0))


def _worth_after_a_move(outlook: Outlook, move: Action, recruits: dict[str | None, _Recruit | None]) -> float:
    """Of the column. A unit that steps back makes room for the best attacker in hand."""
    circles, front = outlook.me.circles, FRONT_OF[move.to or ""]
    ahead, behind = circles.get(BEHIND[front]), circles.get(front)
    worth = outlook.worth_of_column(front, ahead, behind)
    if ahead is None and behind is not None and behind.unit.skill == "boost":
        for recruit in recruits.values():
            if (
                recruit
                and recruit.on.power > behind.power
                and not _holds_back_the_vanguard(outlook, front, recruit.on)
            ):
                worth = max(worth, outlook.worth_of_column(front, recruit.on, behind) - recruit.cost)
    return worth


def _holds_back_the_vanguard(outlook: Outlook, circle: str, on: UnitView) -> bool:
    me, vanguard = outlook.me, outlook.me.circles[VANGUARD]
    if CANNOT_ATTACK in vanguard.traits or not summary_of(vanguard.unit).attack_bans:
        return False
    then = outlook.imagining(structs.replace(me, circles={**me.circles, circle: on}))
    return bars_its_own_attack(then, outlook.seat, VANGUARD, vanguard)


def place(outlook: Outlook) -> Action:
    unit, open_circles = outlook.about, outlook.open_circles
    options = [option for option in outlook.options if option.to in open_circles] or list(outlook.options)
    if not isinstance(unit, Unit) or options[0].do != "place" or options[0].card is None:
        return options[0]  # the vanguard, if it is a unit to guard
    if unit.skill == "boost":
        options = [option for option in options if option.to not in FRONT_ROW] or options
    on = as_called(unit)
    return max(options, key=lambda option: outlook.gain(option.to or "", on))
