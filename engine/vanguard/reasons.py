"""Why a card cannot do what its player asks of it, although the moment is right."""

from collections.abc import Callable
from typing import Final

from engine.core.messages import Action
from engine.core.refusals import Reason
from engine.vanguard import figures
from engine.vanguard.abilities import trees as t
from engine.vanguard.abilities.conditions import hold
from engine.vanguard.abilities.costs import can_pay
from engine.vanguard.abilities.granting import grants, is_active
from engine.vanguard.attacking import sweep_of, targets_of
from engine.vanguard.cards import Card
from engine.vanguard.main_phase import acts_of
from engine.vanguard.state import Table
from engine.vanguard.zones import (
    ALL_UNITS,
    COLUMN_MOVES,
    FRONT_LEFT,
    FRONT_RIGHT,
    FRONT_ROW,
    MATE,
    REAR_CIRCLES,
    ZONE_OF,
)

LOCKED_CIRCLE: Final = "V30", "A circle with a locked card on it cannot be used."


def _vanguard_grade(table: Table, card: Card) -> int:
    return table.players[card.owner].vanguard.grade


def _ride(table: Table, action: Action, card: Card) -> Reason | None:
    grade = _vanguard_grade(table, card)
    if card.grade not in (grade, grade + 1):
        return "V9", f"{card.key} is grade {card.grade}; only grade {grade} or {grade + 1} may ride."
    if figures.has_trait(table, card, t.CannotRide):
        return "V25", f"An ability keeps {card.key} from riding."
    return None


def _call(table: Table, action: Action, card: Card) -> Reason | None:
    if card.grade > _vanguard_grade(table, card):
        return "V10", f"{card.key} is grade {card.grade}, above the vanguard's."
    if action.to in table.players[card.owner].locked:
        return LOCKED_CIRCLE
    return None if action.to in REAR_CIRCLES else ("V10", "A unit is called to a rear-guard circle.")


def _move(table: Table, action: Action, card: Card) -> Reason | None:
    if action.to is None or action.to != COLUMN_MOVES.get(action.at or ""):
        return "V10", "Rear-guards move within their column, never sideways and never with the vanguard."
    return LOCKED_CIRCLE if action.to in table.players[card.owner].locked else None


def _act(table: Table, action: Action, card: Card) -> Reason | None:
    found = next((each for each in acts_of(table, card) if action.ability in (None, each.number)), None)
    if found is None:
        return "V25", f"{card.key} has no such ACT ability."
    ability, place, context = found.ability, table.place[card.index], table.context(card)
    if ZONE_OF[place] not in ability.zones:
        return "V26", f"That ability of {card.key} does not work at {place}."
    if card in table.deleted:
        return "V32", f"{card.key} is deleted, and has no abilities."
    if card in table.face_down:
        return "V26", f"{card.key} is face down, and has no abilities."
    if not is_active(table, ability, card):
        return (
            "T6" if table.mode.has_partners else "V29",
            f"Limit Break {ability.limit_break} needs that much damage.",
        )
    if table.is_spent(context.this, ability, found.copy):
        return "V31" if ability.is_legion else "V25", f"{card.key} has had its one use of that ability."
    if not hold(table, ability.conditions, context):
        if ability.is_legion:
            return "V31", "Legion needs a lone vanguard, and an opposing one of grade 3 or more."
        return "V25", f"The condition for that ability of {card.key} is not met."
    if can_pay(table, ability.cost, context):
        return None
    unpaid = next((part for part in ability.cost if not can_pay(table, (part,), context)), None)
    if ability.is_legion:
        return "V31", "Legion needs four cards in the drop zone."
    is_blast = isinstance(unpaid, t.CounterBlast | t.SoulBlast)
    return "V28" if is_blast else "V27", f"The cost of {card.key} cannot be paid whole."


def _attack(table: Table, action: Action, card: Card) -> Reason | None:
    faced = table.seating.facing[card.owner]
    if action.at == MATE:
        return "V31", "A mate attacks only together with its leader."
    if action.at not in FRONT_ROW:
        return "V14", "Only a front-row unit attacks."
    if card in table.rested:
        return "V14", f"{card.key} is rested."
    if t.CannotAttack() in grants(table, card, t.CannotAttack):
        keywords = [cont.keyword for cont in card.profile.conts.get(t.CannotAttack, ()) if cont.keyword]
        return (
            "V29" if keywords else "V25",
            f"{' or '.join(keywords) or 'An ability'} keeps {card.key} from attacking.",
        )
    if action.owner is not None:
        is_other = table.mode.has_partners and action.owner != faced
        return ("T7", "A player attacks only the opponent whom they face.") if is_other else None
    if action.to in targets_of(table, card, action.at):
        return None
    if sweep_of(table, card):
        return "V25", f"An ability makes {card.key} attack many units at once: its target is “{ALL_UNITS}”."
    if action.to in table.players[faced].locked:
        return "V30", "A locked card is no unit, and cannot be attacked."
    if action.to == MATE:
        return "V31", "An attack on a Legion is an attack on its leader."
    if action.to in FRONT_ROW and table.players[faced].circles[action.to]:
        return "V25", f"An ability keeps {card.key} from attacking that unit."
    return "V14", "The target must be an opposing front-row unit."


def _guard(table: Table, action: Action, card: Card) -> Reason | None:
    if card.unit.shield is None:
        return "V16", f"{card.key} has no shield."
    if card.grade > _vanguard_grade(table, card):
        rule = "V16" if card.owner == table.current_battle.defender else "T8"
        return rule, f"{card.key} is grade {card.grade}, above its own player's vanguard."
    if figures.has_trait(table, card, t.CannotGuard):
        return "V25", f"An ability keeps {card.key} from guarding."
    return _ward(table, action)


def _intercept(table: Table, action: Action, card: Card) -> Reason | None:
    if table.current_battle.is_target(card):
        return "V16", "A unit that is attacked cannot intercept."
    if action.at not in (FRONT_LEFT, FRONT_RIGHT) or not figures.has_skill(table, card, "intercept"):
        return "V16", "Only a front-row rear-guard with Intercept may intercept."
    if figures.has_trait(table, card, t.CannotIntercept):
        return "V25", f"An ability keeps {card.key} from intercepting."
    return _ward(table, action)


def _ward(table: Table, action: Action) -> Reason | None:
    if len(table.current_battle.targets) > 1:
        return "V16", "Several units are attacked, so a guardian names the one of them that it protects."
    return None if action.to is None else ("V16", "One unit is attacked, so a guardian names none.")


EXPLAINERS: Final[dict[str, Callable[[Table, Action, Card], Reason | None]]] = {
    "ride": _ride,
    "call": _call,
    "move": _move,
    "act": _act,
    "attack": _attack,
    "guard": _guard,
    "intercept": _intercept,
}
