"""Which rule of thumb answers which prompt."""

from collections.abc import Callable
from typing import Final

from engine.core.messages import Action, Decision
from engine.vanguard.strategy import abilities, attacking, building, choosing, guarding, opening, riding
from engine.vanguard.strategy.outlook import Outlook
from engine.vanguard.views import View

_POLICIES: Final[dict[str, Callable[[Outlook], Action]]] = {
    "first-vanguard": opening.first_vanguard,
    "mulligan": opening.mulligan,
    "ride": riding.ride,
    "main": building.main_phase,
    "place": building.place,
    "attack": attacking.attack,
    "guard": guarding.guard,
    "order": riding.order,
    "pay": abilities.pay_or_accept,
    "may": abilities.pay_or_accept,
    "choose": choosing.choose,
    "deck-end": choosing.deck_end,
    "target": choosing.target,
}


def choose(view: View, decision: Decision) -> Action:
    """Without a rule of thumb, as for a boost, the first option will do."""
    if len(decision.options) == 1 or decision.prompt not in _POLICIES:
        return decision.options[0]
    return _POLICIES[decision.prompt](Outlook(view, decision))
