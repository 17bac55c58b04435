"""Why an action is not among the options. A refusal speaks only of what the acting seat may know."""

from typing import Final

from engine.buddyfight import attacks, legality
from engine.buddyfight.abilities import trees as t
from engine.buddyfight.abilities import wording
from engine.buddyfight.abilities.laws import cannot
from engine.buddyfight.abilities.queries import keywords
from engine.buddyfight.addresses import find
from engine.buddyfight.cards import ACT, BUDDY_CALL, CALL, CAST, EQUIP, Card
from engine.buddyfight.obstacles import NO_ACT_THERE, RULE_OF, Obstacle
from engine.buddyfight.printed import MONSTERS, SPELLS
from engine.buddyfight.prompts import ATTACK, COUNTER, FINAL, MAIN, RESPOND
from engine.buddyfight.state import Table
from engine.buddyfight.zones import AREAS, ITEM, MONSTER_AREAS
from engine.core.errors import IllegalAction
from engine.core.messages import Action, Decision
from engine.core.refusals import Reason, not_an_option

_TASKS: Final = {
    "charge": ("B4", "charge a card from hand, or pass"),
    MAIN: ("B5", "call, equip, cast, use an Act, or pass"),
    "size": ("B7", "drop a monster other than the one just called"),
    "move": ("B11", "move a monster that has Move, or pass"),
    ATTACK: ("B17", "attack, or pass"),
    "target": ("B12", "say what the attack is aimed at"),
    FINAL: ("B18", "play an impact, attack with an impact monster, or pass"),
    COUNTER: ("B21", "use a Counter, or pass"),
    "another-copy": ("B21", "cast another copy of the same Counter, or pass"),
    "soulguard": ("B24", "drop a card of the soul for Soulguard, or pass"),
    "counterattack": ("B25", "pick an attacking monster whose defense is low enough, or pass"),
    "choose": ("B10", "choose a card that fits the ability"),
    "order": ("B12", "pick which waiting ability resolves next"),
    "pay": ("B20", "pay the whole cost, or pass"),
    RESPOND: ("B21", "play a card that names this moment, or pass"),
    "may": ("B10", "accept what the ability offers, or pass"),
    "mode": ("B10", "pick one of the things that the ability can do"),
    "host": ("B10", "choose the card whose soul it is to be"),
    "area": ("B6", "say to which area the monster goes"),
    "arrange": ("B10", "choose the next card to go to the deck"),
    "throw": ("B10", "throw rock, paper or scissors"),
    "waive": ("B20", "waive the cost, or pay it"),
    "equipment-change": ("B9", "accept to take the old item back, or pass"),
}
# Actions that belong to one prompt, and what to say of them at any other.
_OUT_OF_TIME: Final = {
    "charge": ("B4", "You may charge and draw once, in your start phase."),
    "move": ("B11", "A monster moves only as an attack phase opens, the turn player's first, and only once."),
    "soulguard": ("B24", "No card of yours that has Soulguard and a soul is being made to leave the field."),
    "counterattack": ("B25", "No monster of yours can counterattack now."),
}
_OFF_TURN: Final = "off-turn"  # in place of a prompt: a time at which no card can be played
_NOT_YOUR_CHANCE: Final = (
    "B21",
    "It is not your chance. A play can be answered once, and a Counter never. "
    "In a battle each player has one Counter, and the attacker is asked first.",
)


def refusal(table: Table, decision: Decision, action: Action) -> IllegalAction:
    rule, task = _TASKS[decision.prompt]
    reason = _reason(table, decision, action) if action.seat in table.seating.seats else None
    return IllegalAction(*(reason or (rule, not_an_option(decision, task))))


def _reason(table: Table, decision: Decision, action: Action) -> Reason | None:
    if action.do in RULE_OF:
        return _against_play(table, decision, action)
    if action.do in (ATTACK, attacks.LINK):
        return _against_attack(table, decision, action)
    if action.do in _OUT_OF_TIME and (decision.prompt, decision.seat) != (action.do, action.seat):
        return _OUT_OF_TIME[action.do]
    return _against_move(table, action) if action.do == "move" else None


def _against_play(table: Table, decision: Decision, action: Action) -> Reason | None:
    player = table.players[action.seat]
    card = find(table, action)
    if card is None:
        where = "in your hand" if action.at is None else f"at “{action.at[:40]}”"
        return RULE_OF[action.do], f"You have no “{(action.card or '')[:100]}” {where}."
    prompt = decision.prompt
    if action.seat != decision.seat:
        if action.seat == table.turn_seat or legality.is_counter(card, action):
            return _NOT_YOUR_CHANCE
        prompt = _OFF_TURN
    elif prompt not in (MAIN, FINAL, COUNTER, RESPOND, ATTACK):
        return None
    areas = legality.buddy_areas(table, action.seat) if action.do == BUDDY_CALL else MONSTER_AREAS
    if action.do in (CALL, BUDDY_CALL) and action.to not in areas:
        return "B1", "A monster is called to the left, the centre or the right."
    obstacle = _obstacle(table, card, action, prompt)
    is_about_the_buddy = action.do == BUDDY_CALL and not legality.swap_obstacle(table, card)
    return _said(obstacle, player.buddy if is_about_the_buddy else card) if obstacle else None


def _obstacle(table: Table, card: Card, action: Action, prompt: str) -> Obstacle | None:
    if action.do == ACT:
        if action.at is None or not card.face.acts:
            return NO_ACT_THERE
        number = action.ability or min(card.face.acts)
        return legality.act_obstacle(table, card, number, prompt) if number in card.face.acts else None
    if action.do == EQUIP:
        return legality.equip_obstacle(table, card, prompt)
    if action.do == CAST:
        if card.kind not in SPELLS:
            return Obstacle("B10", "{card} is neither a spell nor an impact.")
        return legality.cast_obstacle(table, card, prompt)
    if card.kind not in MONSTERS and action.to != ITEM:
        return Obstacle("B6", "{card} is no monster.")
    if action.do == BUDDY_CALL:
        return legality.buddy_call_obstacle(table, card, action.to, prompt)
    return legality.call_obstacle(table, card, action.to, prompt)


def _against_attack(table: Table, decision: Decision, action: Action) -> Reason | None:
    if action.seat != table.turn_seat or decision.prompt not in (ATTACK, FINAL, "target"):
        is_waiting = action.seat == table.turn_seat and table.phase in (ATTACK, FINAL)
        return None if is_waiting else ("B12", "You attack in your own attack phase.")
    areas = table.players[action.seat].areas
    named = [area for area, card in areas.items() if card and card.key == action.card]
    places = action.at.split("+") if action.at else named[:1]
    if action.do == attacks.LINK and table.turn == 1:
        return "B14", "There is no link attack on the first turn of the game."
    if action.do == attacks.LINK and (len(places) < 2 or places != [at for at in AREAS if at in places]):
        return "B13", "A link attack names two or more areas in the order left+centre+right+item."
    for at in places:
        card = areas.get(at)
        if card is None:
            return "B12", f"You have no card at “{at[:40]}”."
        if obstacle := attacks.attacker_obstacle(table, card, is_ordered=decision.prompt == "target"):
            return _said(obstacle, card)
    cards = [card for at in places if (card := areas[at])]
    obstacle = attacks.target_obstacle(table, cards, action.to) if cards else None
    return _said(obstacle, cards[0]) if obstacle else None


def _against_move(table: Table, action: Action) -> Reason | None:
    player = table.players[action.seat]
    cards = [
        card
        for card in player.monsters
        if card.key == action.card or card is player.areas.get(action.at or "")
    ]
    if cards and "move" not in keywords(table, cards[0]):
        return "B11", f"{cards[0].name} does not have Move."
    if cards and cannot(table, cards[0], "move"):
        return "B11", f"An ability keeps {cards[0].name} from moving."
    if player.areas.get(action.to or ""):
        return "B11", "A monster can move only to an empty monster area."
    return None


def _said(obstacle: Obstacle, card: Card) -> Reason:
    part = obstacle.part
    if part is None:
        words = ""
    elif isinstance(part, t.Cards):
        words = wording.one_of(part)
    else:
        words = wording.payment(part) if isinstance(part, t.Payment) else wording.condition(part)
    return obstacle.rule, obstacle.text.format(card=card.name, part=words)
