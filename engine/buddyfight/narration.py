"""The log and the buttons in words. Stored records are told from their events, so no kind is taken out."""

from collections.abc import Mapping, Sequence
from typing import Final

from engine.buddyfight.abilities.figures import INFINITE
from engine.buddyfight.abilities.wording import describe, keyword_name, listed
from engine.buddyfight.printed import Printed
from engine.buddyfight.zones import DECK, DECLARED, DROP, FIGHTER, HAND, ITEM, SET, SOUL
from engine.core.decks import Definition
from engine.core.messages import PASS, Action, Event
from engine.core.narration import Line, Sentence, blanks_of, ending

_SENTENCES: Final = {
    "flag": Sentence("{who} raises {card}, with {other_card} as buddy and {amount} life.", "B1"),
    "gauge": Sentence("{who} starts with {amount} gauge.", "B2"),
    "first": Sentence("{who} goes first.", "B2"),
    "turn": Sentence("Turn {amount}: {who}", "B4"),
    "draw": Sentence("{who} draws {card}."),
    "charge": Sentence("{who} charges {card}.", "B4"),
    "call": Sentence("{who} calls {card}{unless_hand} to the {to}.", "B6"),
    "buddy-swap": Sentence("{who} rests {card} in the buddy zone.", "B8"),
    "buddy-call": Sentence("{who} buddy calls {card} to {area}.", "B8"),
    "equip": Sentence("{who} equips {card}{unless_hand}.", "B9"),
    "cast": Sentence("{who} casts {card}{unless_hand}.", "B10"),
    "set": Sentence("{card} stays on the field.", "B10"),
    "act": Sentence("{who} uses {card}.", "B5"),
    "ability": Sentence("{who} resolves {card}."),
    "counter": Sentence("{who} uses a Counter.", "B21", "luck"),
    "aim": Sentence("{other_card} is aimed at {card} ({at})."),
    "target-lost": Sentence("{card} is no longer there to be chosen.", "B21"),
    "pay-gauge": Sentence("{who} pays 1 gauge: {card}.", "B20"),
    "pay-life": Sentence("{who} pays {amount} life, and has {against}.", "B20"),
    "gain-life": Sentence("{who} gains {amount} life, and has {against}."),
    "damage": Sentence("{who} takes {amount} damage, and has {against} life.", "B16", "harm"),
    "warded": Sentence("An ability keeps the damage from {who}."),
    "replace": Sentence("{card} makes way, and is dropped.", "B6"),
    "replace-item": Sentence("{card} makes way, and is dropped.", "B9"),
    "oversize": Sentence("{card} is dropped to keep within size 3.", "B7"),
    "drop": Sentence("{who} drops {card} from {origin}."),
    "soul": Sentence("{card} goes from {origin} into the soul of {other_card}."),
    "soul-drop": Sentence("{card} is dropped with the card that held it.", "B24"),
    "move": Sentence("{card} moves to the {to}.", "B11"),
    "attack": Sentence("{card} attacks {other_card} ({to}).", "B12", "attack"),
    "attack-fighter": Sentence("{card} attacks the fighter.", "B12", "attack"),
    "link": Sentence("{card} joins in a link attack.", "B13", "attack"),
    "nullify": Sentence("The attack is nullified.", "B21"),
    "no-battle": Sentence("Nothing is hit: one side of the battle has left the field.", "B12"),
    "hit": Sentence("The attack hits, {amount} against {against}.", "B15"),
    "miss": Sentence("The attack falls short, {amount} against {against}.", "B15"),
    "blocked": Sentence("The item stops the attack, {amount} against {against}.", "B27"),
    "destroy": Sentence("{card} is destroyed ({at})."),
    "stand": Sentence("{card} stands again.", "B22"),
    "penetrate": Sentence("{card} penetrates.", "B23", "attack"),
    "soulguard": Sentence("Soulguard: {card} drops {other_card} and stays.", "B24"),
    "counterattack": Sentence("{who} counterattacks {card}.", "B25", "attack"),
    "lifelink": Sentence("Lifelink: {card} has left the field.", "B26"),
    "lifelink-lose": Sentence("Lifelink Lose: {card} has left the field.", "B26", "harm"),
    "give": Sentence("{card} gets {signed} {other} {until}."),
    "gain-keyword": Sentence("{card} gets {keyword} {until}."),
    "lose-keyword": Sentence("{card} loses {keyword} {until}."),
    "affect": Sentence("{card} is affected by {other_card} {until}."),
    "pick": Sentence("{card} is chosen ({at})."),
    "mode": Sentence("{who} takes choice {amount} of {card}."),
    "reveal": Sentence("{who} shows {card} from {origin}."),
    "look": Sentence("{who} looks at {card} from {origin}."),
    "shuffle": Sentence("{who} shuffles the deck."),
    "to-hand": Sentence("{who} takes {card} from {origin} into the hand."),
    "to-gauge": Sentence("{who} puts {card} from {origin} into the gauge."),
    "to-deck": Sentence("{who} puts {card} from {origin} into the deck."),
    "to-deck-top": Sentence("{who} puts {card} from {origin} on top of the deck."),
    "to-deck-bottom": Sentence("{who} puts {card} from {origin} under the deck."),
    "soul-face-down": Sentence("{who} puts {card} from {origin} face down into the soul of {other_card}."),
    "rest": Sentence("{card} is rested."),
    "stand-by-effect": Sentence("{card} stands."),
    "shift": Sentence("{card} is moved to the {to}."),
    "redirect": Sentence("The attack turns on {card} ({at}).", "B12", "attack"),
    "remain": Sentence("{card} stays on the field.", "", "luck"),
    "indestructible": Sentence("An ability keeps {card} from being destroyed."),
    "reduce": Sentence("The damage to {who} is reduced from {amount} to {against}.", "", "luck"),
    "irreducible": Sentence("The damage to {who} cannot be reduced."),
    "set-life": Sentence("{who} now has {amount} life."),
    "nullify-play": Sentence("{card} is nullified.", "B21", "luck"),
    "unstoppable": Sentence("{card} cannot be nullified.", "B21"),
    "unlink": Sentence("The Lifelink of {card} is nullified.", "B26"),
    "never-draws-by-effect": Sentence("An ability keeps {who} from drawing."),
    "never-gains-life-by-effect": Sentence("An ability keeps {who} from gaining life."),
    "throw": Sentence("{who} throws {to}.", "", "luck"),
    "throw-won": Sentence("{who} wins the throw.", "", "luck"),
    "extra-turn": Sentence("{who} will take another turn after this one.", "", "luck"),
    "extra-attack-phase": Sentence("{who} gets another attack phase.", "", "luck"),
    "deck-out": Sentence("{who} has no deck left.", "B3", "harm"),
    "win": Sentence("{card} wins the game for {who}.", "B3", "harm"),
    "concede": Sentence("{who} concedes.", "B3", "harm"),
    "time-out": Sentence("{who} runs out of time.", "B3", "harm"),
}
_UNTIL: Final = {"battle": "for the battle", "turn": "for the turn", "while-here": "while the source stays"}
_PLACES: Final = {
    DROP: "the drop zone",
    SOUL: "a soul",
    SET: "the field",
    ITEM: "the item slot",
    DECLARED: "play",
}
_UNKNOWN_EVENT: Final = Sentence("Something happens that this version cannot tell.")

_BUTTONS: Final = {
    "charge": "Charge {card} and draw",
    "call": "Call {card} to the {to}",
    "buddy-call": "Buddy call to the {to} with {card}",
    "equip": "Equip {card}",
    "cast": "Cast {card}",
    "act": "Use {card}",
    "move": "Move {card} to the {to}",
    "attack": "Attack the {target} with {card}",
    "link": "Link attack the {target} with {at}",
    "drop": "Drop {card}",
    "choose": "Choose {card}",
    "soulguard": "Soulguard, dropping {card}",
    "counterattack": "Counterattack {card}",
    "resolve": "Resolve {card}",
    "pay": "Pay the cost",
    "waive": "Leave the cost unpaid",
    "accept": "Do it",
    "mode": "Take choice {to}",
    "place": "Put {card} in the {to} area",
    "throw": "Throw {to}",
    "concede": "Concede",
    "time-out": "Run out of time",
}
_BUTTONS_AT: Final = {
    ("host", "choose"): "Use the soul of {card}",
    ("arrange", "choose"): "Return {card}{origin} to the deck next",
    ("equipment-change", "accept"): "Equipment Change: take the old item into the hand",
}
_PASSES: Final = {
    "charge": "No charge",
    "main": "End the main phase",
    "move": "Move no more",
    "attack": "End the attack phase",
    "final": "End the turn",
    "counter": "No Counter",
    "another-copy": "No further copy",
    "soulguard": "No Soulguard",
    "counterattack": "No Counterattack",
    "pay": "Do not pay",
    "may": "Do not",
    "choose": "Choose no more",
    "respond": "Let it happen",
    "equipment-change": "No Equipment Change",
}
_SAYS_WHERE: Final = ("equip", "act", "attack", "drop", "choose", "counterattack", "resolve")


def narrate(event: Event, cards: Mapping[str, Printed], names: Sequence[str]) -> Line:
    if event.kind == "end":
        return ending(event, names, {"B26": " by Lifelink Lose"})
    if event.seat is not None and not 0 <= event.seat < len(names):
        return _UNKNOWN_EVENT.filled({})
    blanks = blanks_of(event, cards, names) | {"keyword": keyword_name(event.other or "")}
    if event.amount == INFINITE:
        blanks["amount"] = "∞"
    blanks["until"] = _UNTIL.get(event.to or "", "")
    blanks["origin"], blanks["area"] = _place(event.at), _place(event.to)
    blanks["unless_hand"] = "" if event.at in (None, HAND) else f" from {_place(event.at)}"
    text = _ability(cards.get(event.card or ""), event.amount) if event.kind in ("act", "ability") else ""
    return _SENTENCES.get(event.kind, _UNKNOWN_EVENT).filled(blanks, text)


def _place(place: str | None) -> str:
    if copy := (place or "").partition(f"{SET}-")[2]:
        return f"the field (set {copy})"
    return _PLACES.get(place or SET, f"the {place}")


def word(action: Action, prompt: str, cards: Mapping[str, Printed]) -> Line:
    if action.do == PASS:
        return Line((_PASSES.get(prompt, "Pass"),))
    if action.do not in _BUTTONS:
        return Line((action.do,))
    card, to = cards.get(action.card or ""), action.to or "field"
    blanks: dict[str, str | Definition] = {
        "card": card or action.card or "a card",
        "at": listed((action.at or "several cards").replace("-", " ").split("+")),
        "origin": "" if action.at in (None, DECK) else f" from {_place(action.at)}",
        "to": to,
        "target": to if to == FIGHTER else f"{to} monster",
    }
    button = _BUTTONS_AT.get((prompt, action.do), _BUTTONS[action.do])
    where = " ({at})" if action.at and action.do in _SAYS_WHERE and "{origin}" not in button else ""
    return Sentence(button + where).filled(blanks, _ability(card, action.ability))


def _ability(card: Printed | None, number: int | None) -> str:
    return (
        describe(card.abilities[number - 1]) if card and number and 0 < number <= len(card.abilities) else ""
    )
