"""The `standard` bot: it puts a worth on each option and takes the best. It does not look ahead."""

from typing import Final, cast

from engine.core.messages import PASS, Action, Decision
from engine.farmilliar.abilities import trees as t
from engine.farmilliar.faces import Face
from engine.farmilliar.state import COMBAT, FINISHING, SUMMON
from engine.farmilliar.strategy.cards import holding_worth, instant_worth, play_worth
from engine.farmilliar.strategy.effects import choice_worth
from engine.farmilliar.strategy.fighting import attack_worths
from engine.farmilliar.strategy.outlook import Outlook
from engine.farmilliar.views import View

# Home-made cards can renew each other without end.
_MOST_MOVES_A_TURN: Final = 60


def choose(view: View, decision: Decision) -> Action:
    options = tuple(option for option in decision.options if option.do != PASS)
    outlook = Outlook(view, decision.seat)
    if decision.prompt not in (SUMMON, COMBAT, FINISHING):
        return max(options or decision.options, key=lambda option: _answer_worth(outlook, decision, option))
    worths = {Action(decision.seat, PASS): 0.0}
    if view.moves < _MOST_MOVES_A_TURN:
        if decision.prompt == COMBAT:
            worths |= attack_worths(outlook, options)
        else:
            worths |= {option: play_worth(outlook, option) for option in options}
    return max(worths, key=worths.__getitem__)


def _answer_worth(outlook: Outlook, decision: Decision, option: Action) -> float:
    if option.do == PASS:
        return 0
    if decision.prompt == "choose":
        piece = outlook.piece(option.at, opposing=option.owner is not None)
        return choice_worth(outlook, cast("tuple[t.Effect, ...]", decision.about), piece, None)
    face = next(face for face in cast("tuple[Face, ...]", decision.about) if face.key == option.card)
    match decision.prompt:
        case "token":
            return instant_worth(outlook, face)
        case "break":  # the better bonuses are left for attacks
            return -instant_worth(outlook, face)
        case "discard":
            return -holding_worth(outlook, face)
    return holding_worth(outlook, face)
