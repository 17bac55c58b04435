"""Why an action is not among the options, with the rule that says so."""

from typing import Final

from engine.core.errors import IllegalAction
from engine.core.messages import Action, Decision
from engine.core.refusals import Reason, not_an_option
from engine.farmilliar.abilities import trees as t
from engine.farmilliar.abilities.clauses import condition_in_words, effect_in_words
from engine.farmilliar.combat import targets
from engine.farmilliar.faces import ATTACHABLE, CURSE, FARMILLIAR, SPELL
from engine.farmilliar.figures import CANNOT_ATTACK, CANNOT_RAID, holds, is_warded, marks_of
from engine.farmilliar.plays import is_usable
from engine.farmilliar.state import COMBAT, FINISHING, SUMMON, Card, Context, Piece, Table

# By prompt: its rule, and what the deciding seat must do.
_TASKS: Final[dict[str, Reason]] = {
    SUMMON: ("F3", "play a card, activate an ability or go on"),
    COMBAT: ("F5", "attack or end the Combat Step"),
    FINISHING: ("F9", "play a card, activate an ability or end the turn"),
    "token": ("F7", "choose the Life Token to destroy"),
    "break": ("H6", "choose the Life Token to destroy"),
    "choose": ("H6", "choose a Farmilliar that the effect allows"),
    "discard": ("H6", "discard a card"),
    "recover": ("H6", "take a card from the graveyard that the effect allows"),
    "revive": ("H6", "summon a Farmilliar from the graveyard that the effect allows"),
    "regain": ("H6", "choose the Life Token to get back"),
    "strip": ("H6", "choose an attached card that the effect allows"),
    "may": ("H6", "use the ability or decline it"),
    "search": ("H6", "take a card from the deck that the effect allows, or none"),
}
_KINDS_PLAYED_BY: Final = {"summon": (FARMILLIAR,), "cast": (SPELL,), "attach": ATTACHABLE}
_PLAYS: Final = (*_KINDS_PLAYED_BY, "activate")
_ATTACKS: Final = ("attack", "attack-player")


def refusal(table: Table, decision: Decision, action: Action) -> IllegalAction:
    rule, task = _TASKS[decision.prompt]
    return IllegalAction(*(_reason(table, decision, action) or (rule, not_an_option(decision, task))))


def _reason(table: Table, decision: Decision, action: Action) -> Reason | None:
    if action.seat == 1 - table.turn.seat and action.do in _PLAYS:
        return "H6", "Nothing is played or activated on the opponent's turn."
    if action.seat == 1 - table.turn.seat and action.do in _ATTACKS:
        return "F5", "Only the player with Priority attacks."
    if action.seat != decision.seat:
        return None
    if action.do == "mulligan":
        return "H2", "There is no mulligan."
    if decision.prompt in (SUMMON, FINISHING):
        if action.do in _ATTACKS:
            if table.turn.number == 1:
                return "F5", "The game's first turn has no Combat Step."
            return "F5", "Attacks are made in the Combat Step only."
        if action.do == "activate":
            return _not_activated(table, action)
        return _not_played(table, action) if action.do in _PLAYS else None
    if decision.prompt == COMBAT:
        if action.do in _PLAYS:
            return "F5", "The Combat Step is for attacks. Cards and abilities wait for the Finishing Step."
        return _no_attack(table, action) if action.do in _ATTACKS else None
    if decision.prompt == action.do == "choose":
        return _warded(table, action.seat, _piece(table, 1 - action.seat, action.at))
    return None


def _piece(table: Table, seat: int, label: str | None) -> Piece | None:
    return next((piece for piece in table.players[seat].field if piece.label == label), None)


def _warded(table: Table, seat: int, piece: Piece | None) -> Reason | None:
    if piece and is_warded(table, piece, seat):
        return "H6", f"{piece.label} has Ward, so its opponent cannot choose it or curse it."
    return None


def _not_played(table: Table, action: Action) -> Reason | None:
    card = next((card for card in table.players[action.seat].hand if card.key == action.card), None)
    if card is None:
        return _TASKS[table.phase][0], "That card is not in the hand."
    if card.kind not in _KINDS_PLAYED_BY[action.do]:
        way = next((do for do, kinds in _KINDS_PLAYED_BY.items() if card.kind in kinds), None)
        return (
            "F1",
            f"The way to play {card.face.name} is “{way}”." if way else "An unknown card is never played.",
        )
    if action.do == "attach":
        return _not_attached(table, card, action.to)
    if action.do == "cast":
        return _not_usable(table, Context(action.seat, card, card.kit.instant))
    if table.turn.summoned >= table.turn.summons:
        return "F4", f"{table.turn.summoned} Farmilliars have been summoned this turn, and no more may be."
    return None


def _not_attached(table: Table, card: Card, label: str | None) -> Reason | None:
    if bearer := _piece(table, card.bearing_seat, label):
        return _warded(table, card.owner, bearer)
    whose = "an opposing Farmilliar" if card.kind == CURSE else "one of its player's own Farmilliars"
    return "H6", f"{card.face.name} must be attached to {whose} in play."


def _not_activated(table: Table, action: Action) -> Reason | None:
    for piece in table.pieces.values():
        for card in (piece.card, *piece.borne):
            is_named = action.card in (None, card.key) and action.at in (None, piece.label)
            if is_named and card.owner == action.seat and card.kit.activated:
                if card in table.turn.used:
                    return "H2", f"{card.face.name} has already been activated this turn."
                numbered = (each for each in card.kit.activated if each.number == action.ability)
                ability = next(numbered, card.kit.activated[0])
                return _not_usable(table, Context(action.seat, card, ability, piece.serial))
    return _TASKS[table.phase][0], "That names no card of this player's in play with an ability to activate."


def _not_usable(table: Table, context: Context) -> Reason | None:
    if is_usable(table, context):
        return None
    face = context.card.face
    tree = face.abilities[context.ability.number - 1]
    assert isinstance(tree, t.Activated | t.Instant)
    if tree.condition and not holds(table, context):
        return "H2", f"{face.name} can be used only if {condition_in_words(tree.condition)}."
    assert tree.cost
    return "H2", f"The cost of {face.name} cannot be paid: {effect_in_words(tree.cost)}."


def _no_attack(table: Table, action: Action) -> Reason | None:
    attacker, opponent = _piece(table, action.seat, action.at), table.players[1 - action.seat]
    if attacker is None:
        return "F5", "The attacker must be one of the player's Farmilliars in play."
    if attacker.attacked:
        return "H3", f"{attacker.label} has already attacked this turn."
    marks = marks_of(table, attacker)
    if CANNOT_ATTACK in marks:
        return "H3", f"A card keeps {attacker.label} from attacking."
    if action.do == "attack-player":
        if opponent.field:
            return "F7", f"The opponent cannot be attacked while {opponent.field[0].label} is in play."
        if CANNOT_RAID in marks:
            return "H3", f"A card keeps {attacker.label} from attacking the opponent."
        if table.turn.raided:
            return "F7", "The opponent can be attacked only once a turn."
        return None if opponent.tokens else ("F7", "The opponent has no Life Token left to destroy.")
    target, allowed = _piece(table, 1 - action.seat, action.to), targets(table, action.seat)
    if target is None:
        return "F5", "The target must be an opposing Farmilliar in play."
    return None if target in allowed else ("H3", f"{allowed[0].label} has Guard, and {target.label} has not.")
