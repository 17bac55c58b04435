"""Which options a search can spare itself."""

from engine.buddyfight.attacks import LINK
from engine.buddyfight.cards import BUDDY_CALL, CALL
from engine.buddyfight.prompts import ATTACK
from engine.buddyfight.strategy.traits import traits_of
from engine.buddyfight.views import View
from engine.buddyfight.zones import CENTRE, FIGHTER, ITEM, LEFT, RIGHT
from engine.core.messages import Action


def is_worth_trying(view: View, option: Action) -> bool:
    if option.do in (ATTACK, LINK):
        return _is_sensible_attack(view, option)
    if option.do in (CALL, BUDDY_CALL):
        return _is_sensible_area(view, option)
    return True


def _is_sensible_attack(view: View, attack: Action) -> bool:
    """It is strong enough, and would not be with a card less."""
    mine, theirs = view.players[attack.seat].areas, view.players[1 - attack.seat].areas
    powers = [mine[area].power for area in (attack.at or "").split("+")]
    guard = theirs.get(ITEM if attack.to == FIGHTER else attack.to or "")
    spare = sum(powers) - (guard.defense if guard else 0)
    return spare >= 0 and (len(powers) == 1 or spare < min(powers))


def _is_sensible_area(view: View, call: Action) -> bool:
    """An empty side is as good as the other, and a monster on a side is not replaced while one is empty."""
    mine = view.players[call.seat]
    if call.to in (CENTRE, ITEM) or any(
        card.key == call.card and traits_of(card).buries for card in mine.hand
    ):
        return True
    empty = [area for area in (RIGHT, LEFT) if area not in mine.areas]
    return not empty or call.to == empty[0]
