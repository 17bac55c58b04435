"""Which rule of thumb answers which prompt."""

from collections.abc import Callable
from typing import Final

from engine.core.messages import Action, Decision
from engine.vanguard.strategy import abilities, attacking, building, choosing, guarding, riding
from engine.vanguard.strategy.outlook import Outlook
from engine.vanguard.views import View


def _take_the_first(outlook: Outlook) -> Action:
    return outlook.options[0]


_POLICIES: Final[dict[str, Callable[[Outlook], Action]]] = {
    "first-vanguard": building.first_vanguard,
    "mulligan": building.mulligan,
    "ride": riding.ride,
    "main": building.main_phase,
    "place": building.place,
    "attack": attacking.attack,
    "boost": _take_the_first,
    "guard": guarding.guard,
    "order": building.order,
    "pay": abilities.pay,
    "may": abilities.may,
    "choose": choosing.choose,
}


def choose(view: View, decision: Decision) -> Action:
    if len(decision.options) == 1:
        return decision.options[0]
    return _POLICIES[decision.prompt](Outlook(view, decision))
