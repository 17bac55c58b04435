"""What a position may expect of the game, or of a seat."""

import re

from engine.core.rules import Fact
from engine.farmilliar.faces import Face
from engine.farmilliar.views import PlayerView, View


def of_game(view: View) -> dict[str, Fact]:
    return {
        "turn": view.turn,
        "turn-seat": view.turn_seat,
        "phase": view.phase,
        "summons-left": view.summons_left,
        "quiet-turns": view.quiet_turns,
    }


def of_player(player: PlayerView) -> dict[str, Fact]:
    facts: dict[str, Fact] = {
        "field": tuple(piece.label for piece in player.field),
        "hand": _keys(player.hand),
        "hand-size": player.hand_size,
        "deck-size": player.deck_size,
        "graveyard": _keys(player.graveyard),
        "tokens": _keys(player.tokens),
        "tokens-left": len(player.tokens),
    }
    for piece in player.field:
        name = "-".join(re.findall(r"\w+", re.sub("['’]", "", piece.label.lower())))
        facts |= {
            f"{name}-strength": piece.strength,
            f"{name}-endurance": piece.endurance,
            f"{name}-damage": piece.damage,
            f"{name}-bears": _keys(piece.borne),
            f"{name}-has-attacked": piece.attacked,
        }
    return facts


def _keys(faces: tuple[Face, ...]) -> tuple[str, ...]:
    return tuple(face.key for face in faces)
