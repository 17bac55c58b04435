"""Why an action is not among the options, with the rule that says so. Never on the path of legal play."""

from collections.abc import Callable
from typing import Final

import msgspec

from engine.core.errors import IllegalAction
from engine.core.messages import Action, Decision
from engine.vanguard import figures
from engine.vanguard.abilities import trees as t
from engine.vanguard.abilities.selection import is_active
from engine.vanguard.battle import CANNOT_ATTACK, current_battle
from engine.vanguard.cards import Card
from engine.vanguard.state import Table
from engine.vanguard.zones import FRONT_ROW, HAND, TRIGGER, ZONE_OF

Reason = tuple[str, str]

# For each prompt: its rule, and what the seat is doing.
_PROMPTS: Final[dict[str, Reason]] = {
    "first-vanguard": ("V4", "choose a grade 0 of their deck as first vanguard"),
    "mulligan": ("V4", "return cards from their opening hand, or keep it"),
    "ride": ("V9", "ride or pass"),
    "main": ("V10", "call, move, use an ACT ability or pass"),
    "attack": ("V14", "attack or pass"),
    "boost": ("V14", "boost with the unit behind the attacker, or pass"),
    "guard": ("V16", "guard, intercept or pass"),
    "order": ("V27", "pick the next waiting ability"),
    "pay": ("V27", "pay a whole cost or decline"),
    "may": ("V25", "accept or decline an optional effect"),
    "choose": ("V27", "choose a card that the effect allows"),
    "place": ("V11", "choose a rear-guard circle"),
}

# For each kind of action: the prompt that offers it, and the rule that keeps it there.
_TIMING: Final[dict[str, tuple[str, Reason]]] = {
    "return": ("mulligan", ("V4", "Cards are returned once, before the game.")),
    "ride": ("ride", ("V9", "A player rides at most once, in their own ride phase.")),
    "call": ("main", ("V10", "A player calls in their own main phase.")),
    "move": ("main", ("V10", "A player moves units in their own main phase.")),
    "act": ("main", ("V25", "An ACT ability is used in its player's main phase.")),
    "attack": ("attack", ("V14", "A player attacks in their own battle phase, between battles.")),
    "boost": ("boost", ("V14", "Only a standing unit with Boost, directly behind the attacker, boosts.")),
    "guard": ("guard", ("V16", "Only the defender guards, and only in the guard step.")),
    "intercept": ("guard", ("V16", "Only the defender intercepts, and only in the guard step.")),
}
_FROM_HAND: Final = ("return", "ride", "call", "guard")


def refusal(table: Table, decision: Decision, action: Action) -> IllegalAction:
    rule, task = _PROMPTS[decision.prompt]
    if decision.prompt == "choose" and table.players[decision.seat].piles[TRIGGER]:
        rule = "V23"
    reason = _particular_reason(table, decision, action)
    return IllegalAction(*(reason or (rule, _not_an_option(decision, action, task))))


def _not_an_option(decision: Decision, action: Action, task: str) -> str:
    def likeness(option: Action) -> list[bool]:
        return [
            option.do == action.do,
            option.card == action.card,
            option.at == action.at,
            option.to == action.to,
        ]

    given, nearest = (
        msgspec.json.encode(each).decode() for each in (action, max(decision.options, key=likeness))
    )
    return f"Here seat {decision.seat} must {task}. {given} is no option; the nearest is {nearest}."


def _particular_reason(table: Table, decision: Decision, action: Action) -> Reason | None:
    if action.do not in _TIMING or action.seat not in table.seating.seats:
        return None
    prompt, mistimed = _TIMING[action.do]
    if decision.prompt != prompt or decision.seat != action.seat:
        if action.do == "attack" and _latest_turn_of(table, action.seat) in range(
            1, table.mode.first_attack_turn
        ):
            return "V12", "The first player cannot attack on the game's first turn."
        return mistimed
    place = HAND if action.do in _FROM_HAND else action.at
    if action.card is None or place not in ZONE_OF or action.to not in (None, *ZONE_OF):
        return None
    card = _card_at(table, action.seat, place, action.card)
    if card is None:
        return mistimed[0], f"Seat {action.seat} has no “{action.card}” at {place}."
    explain = _EXPLAINERS.get(action.do)
    return explain(table, action, card) if explain else None


def _latest_turn_of(table: Table, seat: int) -> int:
    turns_until = table.seating.in_turn_order(seat).index(table.turn_seat)
    return table.turn - turns_until


def _card_at(table: Table, seat: int, place: str, key: str | None) -> Card | None:
    player = table.players[seat]
    cards = [*player.piles.get(place, ()), player.circles.get(place)]
    return next((card for card in cards if card and card.key == key), None)


def _vanguard_grade(table: Table, card: Card) -> int:
    return table.players[card.owner].vanguard.grade


def _ride(table: Table, action: Action, card: Card) -> Reason | None:
    grade = _vanguard_grade(table, card)
    if card.grade in (grade, grade + 1):
        return None
    return "V9", f"{card.key} is grade {card.grade}; only grade {grade} or {grade + 1} may ride."


def _call(table: Table, action: Action, card: Card) -> Reason | None:
    if card.grade > _vanguard_grade(table, card):
        return "V10", f"{card.key} is grade {card.grade}, above the vanguard's."
    return "V10", "A unit is called from hand to a rear-guard circle."


def _move(table: Table, action: Action, card: Card) -> Reason | None:
    return "V10", "Rear-guards move within their column, never sideways and never with the vanguard."


def _act(table: Table, action: Action, card: Card) -> Reason | None:
    ability = next((ability for number, ability in card.acts if number == action.ability), None)
    place = table.place[card.index]
    if ability is None:
        return "V25", f"Ability {action.ability} of {card.key} is no ACT ability."
    if ZONE_OF[place] not in ability.zones:
        return "V26", f"That ability of {card.key} does not work at {place}."
    if not is_active(table, ability, card, place):
        return "V29", f"Limit Break {ability.limit_break} needs that much damage."
    rule = "V28" if any(isinstance(part, t.CounterBlast | t.SoulBlast) for part in ability.cost) else "V27"
    return rule, f"The cost of {card.key} cannot be paid whole."


def _attack(table: Table, action: Action, card: Card) -> Reason | None:
    if action.at not in FRONT_ROW:
        return "V14", "Only a front-row unit attacks."
    if card in table.rested:
        return "V14", f"{card.key} is rested."
    if CANNOT_ATTACK in figures.grants(table, card):
        return "V29", f"An ability keeps {card.key} from attacking."
    return "V14", "The target must be an opposing front-row unit."


def _guard(table: Table, action: Action, card: Card) -> Reason | None:
    if card.unit.shield is None:
        return "V16", f"{card.key} has no shield."
    if card.grade > _vanguard_grade(table, card):
        return "V16", f"{card.key} is grade {card.grade}, above the vanguard's."
    return None


def _intercept(table: Table, action: Action, card: Card) -> Reason | None:
    if card is current_battle(table).target.card:
        return "V16", "The attacked unit cannot intercept."
    return "V16", "Only a front-row rear-guard with Intercept may intercept."


_EXPLAINERS: Final[dict[str, Callable[[Table, Action, Card], Reason | None]]] = {
    "ride": _ride,
    "call": _call,
    "move": _move,
    "act": _act,
    "attack": _attack,
    "guard": _guard,
    "intercept": _intercept,
}
