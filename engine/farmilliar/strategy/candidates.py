"""The options between which a search is worth its time."""

from typing import Final, cast

from engine.core.messages import PASS, Action, Decision
from engine.farmilliar.faces import CURSE, Face
from engine.farmilliar.state import COMBAT, FINISHING, SUMMON
from engine.farmilliar.strategy.cards import holding_worth, keyed
from engine.farmilliar.strategy.outlook import Outlook
from engine.farmilliar.strategy.profiles import NO_TRICKS
from engine.farmilliar.strategy.resuming import WITHIN_AN_ABILITY
from engine.farmilliar.strategy.standard import MOST_MOVES_A_TURN, choose
from engine.farmilliar.strategy.study import outlook_of
from engine.farmilliar.strategy.units import Unit
from engine.farmilliar.views import View

_SEARCHED: Final = (SUMMON, COMBAT, FINISHING, *WITHIN_AN_ABILITY)
_MOST_CARDS: Final = 5  # to search among, of a deck or a graveyard


def worth_trying(view: View, decision: Decision) -> list[Action]:
    if decision.prompt not in _SEARCHED or view.moves >= MOST_MOVES_A_TURN:
        return []
    usual, outlook = choose(view, decision), outlook_of(view, decision.seat)
    if decision.prompt == COMBAT:
        options = _attacks(outlook, decision, usual)
    elif decision.prompt in ("search", "recover", "revive"):
        options = _best_cards(outlook, decision)
    else:
        options = list(decision.options)
    distinct: dict[object, Action] = {}
    for option in (usual, *options):
        distinct.setdefault(_likeness(outlook, option), option)
    return list(distinct.values())


def _best_cards(outlook: Outlook, decision: Decision) -> list[Action]:
    worths = {face.key: holding_worth(outlook, face) for face in cast("tuple[Face, ...]", decision.about)}
    best = sorted(worths, key=worths.__getitem__, reverse=True)[:_MOST_CARDS]
    return [option for option in decision.options if option.card in best]


def _attacks(outlook: Outlook, decision: Decision, usual: Action) -> list[Action]:
    """Not a fight that would simply be lost, nor a halt before one that would simply be won."""
    if not outlook.foes:
        return []
    sensible = []
    for option in decision.options:
        if option.do == PASS:
            if usual.do != PASS and _plain_lead(outlook, usual) <= 0:
                sensible.append(option)
        elif _plain_lead(outlook, option) >= 0:
            sensible.append(option)
    return sensible


def _plain_lead(outlook: Outlook, attack: Action) -> int:
    """In strength. It is 0 where abilities make the fight hard to call."""
    attacker, foe = outlook.unit(attack.at, opposing=False), outlook.unit(attack.to, opposing=True)
    lead = attacker.might - foe.strength
    return lead if (attacker if lead < 0 else foe).tricks is NO_TRICKS else 0


def _likeness(outlook: Outlook, option: Action) -> object:
    """Equal for options that differ only in which of two twins they name."""
    if option.do == "attack":
        return _twin(outlook.unit(option.at, opposing=False)), _twin(outlook.unit(option.to, opposing=True))
    if option.do == "attach":
        is_a_curse = keyed(outlook.me.hand, option.card).kind == CURSE
        return option.card, _twin(outlook.unit(option.to, opposing=is_a_curse))
    if option.do == "choose":
        return option.owner, _twin(outlook.unit(option.at, opposing=option.owner is not None))
    return option


def _twin(unit: Unit) -> object:
    seen = unit.seen
    return seen.face, seen.damage, seen.attacked, seen.borne, seen.used, seen.given
