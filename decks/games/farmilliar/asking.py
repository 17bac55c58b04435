"""A decision as a player meets it: the question, a hint for each option, and the spots to tap."""

from collections.abc import Mapping
from typing import Final

from decks.games.farmilliar.playing import text_of
from decks.games.farmilliar.sums import clash
from decks.games.mats import Gesture, owner_of, spot
from engine.core.messages import Action, Decision
from engine.core.narration import Line, Sentence
from engine.farmilliar.abilities.wording import describe
from engine.farmilliar.faces import CURSE, FARMILLIAR, Face
from engine.farmilliar.state import GRAVEYARD, HAND, IN_PLAY, TOKENS
from engine.farmilliar.views import PieceView, View

_QUESTIONS: Final = {
    "summon": "Summon Farmilliars ({summons} left), play other cards or activate abilities.",
    "combat": "Choose an attacker and its target.",
    "finishing": "Play cards or activate abilities, or end the turn.",
    "token": "Which Life Token do you destroy? Its owner gets its bonus.",
    "break": "Which Life Token does {card} destroy?",
    "choose": "Choose a Farmilliar for {card}.",
    "discard": "Discard a card for {card}.",
    "recover": "Which card does {card} take from the graveyard?",
    "revive": "Which Farmilliar does {card} summon from the graveyard?",
    "regain": "Which Life Token does {card} give back?",
    "strip": "Which attached card does {card} destroy?",
    "may": "Use the effect of {card}?",
    "search": "Which card does {card} take from the deck?",
}


def question(decision: Decision, view: View, cards: Mapping[str, Face]) -> Line:
    card = cards.get(decision.card or "")
    blanks: dict[str, str | Face] = {"card": card or "the ability", "summons": str(view.summons_left)}
    return Sentence(_QUESTIONS[decision.prompt]).filled(blanks, text_of(card.abilities) if card else "")


def hint(action: Action, decision: Decision, view: View, cards: Mapping[str, Face]) -> str:
    face = cards.get(action.card or "")
    match action.do:
        case "attack":
            return str(clash(_piece(view, action.seat, action.at), _piece(view, 1 - action.seat, action.to)))
        case "attack-player":
            is_last = len(view.players[1 - action.seat].tokens) == 1
            return f"Destroys {'their last' if is_last else 'a'} Life Token"
        case "summon" | "revive" if face:
            return _figures(face)
        case "choose":
            return _figures(_piece(view, owner_of(action), action.at))
        case "search" if face:  # the deck is not on the mat to be read
            figures = f"{_figures(face)}. " if face.kind == FARMILLIAR else ""
            return f"{figures}{text_of(face.abilities)}".strip()
        case "activate" if face and action.ability:
            return describe(face.abilities[action.ability - 1])
        case "cast" | "attach" | "break" | "regain" if face:
            return text_of(face.abilities)
    return ""


def _figures(of: Face | PieceView) -> str:
    return f"Strength {of.strength}, endurance {of.endurance}"


def _piece(view: View, seat: int, label: str | None) -> PieceView:
    return next(piece for piece in view.players[seat].field if piece.label == label)


def gesture(action: Action, view: View) -> Gesture:
    seat, card, owner = action.seat, action.card, owner_of(action)
    match action.do:
        case "summon":
            return Gesture(spot(seat, HAND, card), spot(seat, IN_PLAY))
        case "attach":
            return Gesture(spot(seat, HAND, card), spot(_bearers_seat(action, view), IN_PLAY, action.to))
        case "cast" | "discard":
            return Gesture(spot(seat, HAND, card))
        case "attack":
            return Gesture(spot(seat, IN_PLAY, action.at), spot(1 - seat, IN_PLAY, action.to))
        case "attack-player":
            return Gesture(spot(seat, IN_PLAY, action.at), spot(1 - seat, TOKENS))
        case "activate" | "strip" if card != _piece(view, owner, action.at).face.key:
            return Gesture(spot(owner, IN_PLAY, action.at, card))
        case "activate" | "choose":
            return Gesture(spot(owner, IN_PLAY, action.at))
        case "break" | "regain":
            return Gesture(spot(1 - seat if action.do == "break" else seat, TOKENS, card))
        case "recover" | "revive":
            return Gesture(spot(seat, GRAVEYARD, card))
    return Gesture()


def _bearers_seat(action: Action, view: View) -> int:
    face = next(face for face in view.players[action.seat].hand if face.key == action.card)
    return 1 - action.seat if face.kind == CURSE else action.seat
