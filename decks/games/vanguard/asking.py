"""A decision as a player meets it: the question, a hint for each option, and the spots to tap."""

from collections.abc import Mapping
from typing import Final

from msgspec import structs

from decks.games.mats import Gesture, owner_of, spot
from decks.games.vanguard.sums import clashes
from engine.core.messages import Action, Decision
from engine.core.narration import Line, Sentence
from engine.vanguard import zones
from engine.vanguard.abilities import trees as t
from engine.vanguard.abilities.wording import describe, describe_effect
from engine.vanguard.units import FIRST_VANGUARD, Unit
from engine.vanguard.views import UnitView, View

_QUESTIONS: Final = {
    "first-vanguard": "Choose your first vanguard.",
    "mulligan": "Return any cards to the deck, and draw as many again.",
    "ride": "Ride a new vanguard?",
    "main": "Call units, move them or use abilities.",
    "attack": "Choose an attacker and its target.",
    "boost": "Boost the attack?",
    "guard": "Guard? {sums}",
    "order": "Which ability comes next?",
    "pay": "Pay the cost of {card}?",
    "may": "Use the effect of {card}?",
    "choose": "Choose a card for {card}.",
    "place": "Choose a circle for {card}.",
    "number": "How many cards do you look at for {card}?",
    "arrange": "Which card goes to the deck next, for {card}?",
    "deck-end": "Top or bottom of the deck, for {card}?",
    "declare": "Name a card for {card}.",
    "target": "Choose a unit for {card} to attack.",
}
_WARD: Final = "Which unit does {card} guard?"
_FROM_THE_HAND: Final = ("return", "ride", "call", "guard")


def question(decision: Decision, view: View, cards: Mapping[str, Unit]) -> Line:
    about, text = decision.about, ""
    if isinstance(about, t.Auto):
        text = describe(about)
    elif isinstance(about, t.Effect):
        text = describe_effect(about)
    battle = clashes(view)
    sums = str(battle[0]) if len(battle) == 1 else f"{len(battle)} units are attacked."
    words = _WARD if decision.options[0].do == "ward" else _QUESTIONS[decision.prompt]
    blanks: dict[str, str | Unit] = {"card": cards.get(decision.card or "") or "the ability", "sums": sums}
    return Sentence(words).filled(blanks, text)


def button(line: Line, action: Action, cards: Mapping[str, Unit]) -> Line:
    """With the text of an ability, whose number says nothing, or of a card that the mat cannot show."""
    unit, number = cards.get(action.card or ""), action.ability or 0
    if unit and action.do == FIRST_VANGUARD:
        return structs.replace(line, card_text="\n".join(map(describe, unit.abilities)))
    if unit and 1 <= number <= len(unit.abilities):
        return structs.replace(line, card_text=describe(unit.abilities[number - 1]))
    return line


def hint(action: Action, decision: Decision, view: View, cards: Mapping[str, Unit]) -> str:
    unit, own = cards.get(action.card or ""), view.players[action.seat].circles
    theirs = view.players[view.facing[action.seat]].circles
    match action.do:
        case "attack" if action.to in theirs:
            attackers = (action.at, zones.MATE) if action.at == zones.VANGUARD else (action.at,)
            power = sum(own[circle].power for circle in attackers if circle in own)
            return f"{power} against {theirs[action.to].power}"
        case "boost" if view.battle and action.at in own:
            return f"{view.battle.attack + own[action.at].power} against {view.battle.defence}"
        case "guard" | "intercept" if unit:
            return "Sentinel" if unit.sentinel else _shield(unit.shield or 0, action.to, view)
        case "call" | "place" if action.to in own:
            return f"Retires {own[action.to].unit.name}"
        case "first-vanguard" | "return" | "ride" | "call" if unit:
            return f"Grade {unit.grade}, {unit.power} power"
        case "choose" | "target" if on := _unit_at(action, view):
            return f"{on.power} power{', at rest' * on.rested}"
    return ""


def _shield(shield: int, guarded: str | None, view: View) -> str:
    """As printed: an ability may yet add to it."""
    battle = view.battle
    is_enough = battle is not None and any(
        target.can_be_hit and target.defence <= battle.attack < target.defence + shield
        for target in battle.targets
        if guarded in (None, target.circle)
    )
    return f"{shield} shield{', enough for now' * is_enough}"


def _unit_at(action: Action, view: View) -> UnitView | None:
    seat = view.facing[action.seat] if action.do == "target" else owner_of(action)
    return view.players[seat].circles.get(action.at or "")


def gesture(action: Action, view: View) -> Gesture:
    seat, foe = action.seat, view.facing[action.seat]
    source = _spot_of(action, view)
    match action.do:
        case "ride":
            return Gesture(source, spot(seat, zones.VANGUARD))
        case "call" | "move":
            return Gesture(source, spot(seat, action.to))
        case "attack" if action.to != zones.ALL_UNITS:
            return Gesture(source, spot(foe, action.to))
        case "guard" | "intercept":
            return Gesture(source, spot(view.facing[view.turn_seat], action.to or zones.GUARDIAN))
        case "place":
            return Gesture(spot(seat, action.to))
        case "ward":
            return Gesture(spot(view.facing[view.turn_seat], action.to))
        case "target":
            return Gesture(spot(foe, action.at))
    return Gesture(source)


def _spot_of(action: Action, view: View) -> str:
    """Of the card that an action names, if the mat shows it there: an ability outlives its card's stay."""
    owner = owner_of(action)
    player, at = view.players[owner], zones.HAND if action.do in _FROM_THE_HAND else action.at or ""
    if at in player.circles or at in player.locked:
        is_there = at in player.locked or player.circles[at].unit.key == action.card
        return spot(owner, at) if is_there else ""
    piles = {
        zones.HAND: player.hand,
        zones.DECK: player.looking or player.found,
        zones.SOUL: player.soul,
        zones.DROP: player.drop,
        zones.DAMAGE: player.face_up_damage,
        zones.FACE_DOWN_DAMAGE: player.face_down_damage,
        zones.BIND: player.bind,
        zones.FACE_DOWN_BIND: player.face_down_bind,
        zones.TRIGGER: player.trigger,
        zones.GUARDIAN: player.guardians,
    }
    wanted = spot(owner, at, action.card)
    return wanted if any(spot(owner, at, unit.key) == wanted for unit in piles.get(at, ())) else ""
