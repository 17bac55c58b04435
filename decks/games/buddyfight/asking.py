"""A decision as a player meets it: the question, a hint for each option, and the spots to tap."""

from collections.abc import Mapping
from typing import Final

from msgspec import structs

from decks.games.buddyfight.boards import SHOWN, set_address
from decks.games.buddyfight.sums import clash, clashes, shown
from decks.games.mats import Gesture, owner_of, spot
from engine.buddyfight import zones
from engine.buddyfight.abilities import trees as t
from engine.buddyfight.abilities.wording import describe
from engine.buddyfight.abilities.wording.flow import in_sentences, mode_in_words
from engine.buddyfight.abilities.wording.prose import capitalised, listed, sentence
from engine.buddyfight.printed import MONSTERS, Printed
from engine.buddyfight.views import ThreatView, View
from engine.core.messages import Action, Decision
from engine.core.narration import Line, Sentence

_QUESTIONS: Final = {
    "charge": "Charge a card to the gauge, and draw another?",
    "main": "Call monsters, equip an item, cast spells or use abilities.",
    "size": "{card} takes your monsters over size 3. Which one goes?",
    "move": "Move a monster?",
    "attack": "Choose an attacker and its target.",
    "target": "{card} calls for an attack. Choose its target.",
    "final": "Play an impact, or end the turn.",
    "counter": "Use a Counter? {stakes}",
    "another-copy": "Cast another {card}?",
    "soulguard": "Keep {card} on the field with Soulguard?",
    "counterattack": "Counterattack with {card}?",
    "choose": "Choose a card for {card}.",
    "order": "Which ability comes next?",
    "pay": "Pay the cost of {card}?",
    "respond": "Respond? {stakes}",
    "may": "Use the effect of {card}?",
    "mode": "What is {card} to do?",
    "host": "Choose the card whose soul {card} uses.",
    "area": "Choose an area for the effect of {card}.",
    "arrange": "Which card goes to the deck next, for {card}?",
    "throw": "Rock, paper or scissors, for {card}?",
    "waive": "The cost of {card} need not be paid. Pay it anyway?",
    "equipment-change": "Take the old item back, to equip {card}?",
}
# The moments at which a card may respond. The blanks are filled only for those that can yet be averted.
_MOMENTS: Final[dict[t.Happening, str]] = {
    "enters": "A card has entered the field.",
    "equipped": "An item has been equipped.",
    "calling": "A monster is being called.",
    "cast": "A spell is being cast.",
    "attacks": "An attack has been declared.",
    "attacked": "A monster is under attack.",
    "battle-ends": "The battle is ending.",
    "destroys": "A card has destroyed another.",
    "destroyed": "A card has been destroyed.",
    "deals-damage": "A card has dealt damage.",
    "rests": "A card has been rested.",
    "moves": "A monster has moved.",
    "discarded": "A card has been discarded.",
    "soul-changes": "A card’s soul has changed.",
    "would-be-destroyed": "{cards} would be destroyed.",
    "would-leave": "{cards} would leave the field.",
    "turn-starts": "The turn is starting.",
    "main-starts": "The main phase is starting.",
    "attack-starts": "The attack phase is starting.",
    "final-starts": "The final phase is starting.",
    "turn-ends": "The turn is ending.",
    "fighter-attacked": "A fighter is under attack.",
    "attack-nullified": "The attack has been nullified.",
    "gains-life": "A fighter has gained life.",
    "damaged": "A fighter has taken damage.",
    "would-be-damaged": "{who} would take {amount} damage.",
    "would-reach-zero": "{who} would run out of life.",
}
_FROM_THE_HAND: Final = ("charge", "call", "buddy-call", "equip", "cast")


def question(decision: Decision, view: View, cards: Mapping[str, Printed]) -> Line:
    blanks: dict[str, str | Printed] = {
        "card": cards.get(decision.card or "") or "the ability",
        "stakes": _stakes(decision, view),
    }
    return Sentence(_QUESTIONS[decision.prompt]).filled(blanks, _in_words(decision.about))


def _stakes(decision: Decision, view: View) -> str:
    moment = next((words for event, words in _MOMENTS.items() if event == decision.about), "")
    if view.threat and "{" in moment:
        return _threat(moment, view.threat, view)
    played = [f"{play.card.name} is being played." for play in view.plays[-1:]]
    return " ".join(filter(None, [moment, *(played or map(str, clashes(view)))]))


def _threat(words: str, threat: ThreatView, view: View) -> str:
    standing = (view.players[seat].areas.get(area) for seat, area in threat.cards)
    names = [on.card.name for on in standing if on]
    who = "You" if threat.seat == view.seat else "Your opponent"
    return words.format(cards=listed(names or ["A card"]), who=who, amount=threat.amount or "some")


def _in_words(about: object) -> str:
    if isinstance(about, t.Auto):
        return describe(about)
    effects = about if isinstance(about, tuple) else (about,)
    is_said = effects and all(isinstance(each, t.Effect) for each in effects)
    return sentence(in_sentences(effects)) if is_said and not isinstance(about, t.Either) else ""


def button(line: Line, action: Action, cards: Mapping[str, Printed]) -> Line:
    """A card in the deck is not on the mat to be read, so its text goes with it."""
    card = cards.get(action.card or "")
    if card and action.at == zones.DECK:
        return structs.replace(line, card_text="\n".join(map(describe, card.abilities)))
    return line


def hint(action: Action, decision: Decision, view: View, cards: Mapping[str, Printed]) -> str:
    areas, card = view.players[action.seat].areas, cards.get(action.card or "")
    match action.do:
        case "attack" | "link" if action.at and action.to:
            return str(clash(view, [areas[area] for area in action.at.split("+")], action.to))
        case "mode" if isinstance(decision.about, t.Either):
            return capitalised(mode_in_words(decision.about.modes[int(action.to or 1) - 1]))
        case "call" | "buddy-call" | "equip" if old := areas.get(action.to or zones.ITEM):
            origin = f", from the {action.at}" if action.at else ""
            return f"Replaces {old.card.name}{origin}"
        case "call" | "buddy-call" if card and not action.at:
            return _figures(card)
        case "call" | "cast" | "move" if action.at:
            return f"From the {action.at}"
        case "choose" if card and action.at == zones.DECK and card.kind in MONSTERS:
            return _figures(card)
    whose = "your" if owner_of(action) == action.seat else "your opponent’s"
    if action.at == zones.SOUL and action.to:
        return f"From the soul of {whose} {_host(action, view)}"
    return "" if owner_of(action) == action.seat else capitalised(whose)


def _figures(card: Printed) -> str:
    return f"Size {card.size}, {shown(card.power)} / {card.critical} / {card.defense}"


def _host(action: Action, view: View) -> str:
    player = view.players[owner_of(action)]
    hosts = {area: f"{on.card.name} ({area})" for area, on in player.areas.items()}
    for number, card in enumerate(player.set_spells, 1):
        hosts[set_address(number)] = f"{card.name} (set card {number})"
    return hosts.get(action.to or "", "card in play")


def gesture(action: Action, view: View) -> Gesture:
    seat, source = action.seat, _spot_of(action, view)
    match action.do:
        case "call" | "buddy-call" | "move" if source:
            return Gesture(source, spot(seat, action.to))
        case "equip" if source:
            return Gesture(source, spot(seat, zones.ITEM))
        case "charge":
            return Gesture(source, spot(seat, zones.GAUGE))
        case "attack" | "link":
            # A link attack is offered beside the lone attack of the first card that joins in it.
            return Gesture(spot(seat, (action.at or "").split("+")[0]), spot(1 - seat, action.to))
        case "place" if action.to:
            return Gesture(spot(owner_of(action), action.to))
        case "soulguard":
            return Gesture(spot(seat, action.at) if action.at in zones.AREAS else "")
    return Gesture(source)


def _spot_of(action: Action, view: View) -> str:
    """Of the card that an action names, if the mat shows it there: an ability outlives its card's stay."""
    owner = owner_of(action)
    player, at = view.players[owner], action.at or (zones.HAND if action.do in _FROM_THE_HAND else "")
    if at in player.areas:
        return spot(owner, at) if player.areas[at].card.key == action.card else ""
    if at in (zones.FLAG, zones.BUDDY):
        return spot(owner, at)
    if at.startswith(zones.SET):
        return spot(owner, at, action.card)
    souls = {area: on.soul for area, on in player.areas.items()}
    souls |= {set_address(number): soul for number, soul in enumerate(player.set_souls, 1)}
    if at == zones.SOUL and action.to in souls:
        return spot(owner, at, action.to, action.card)
    if any(
        card.key == action.card for card in {zones.HAND: player.hand, zones.DROP: player.drop}.get(at, ())
    ):
        return spot(owner, at, action.card)
    return spot(0, SHOWN, action.card) if at and any(card.key == action.card for card in view.shown) else ""
