"""The engine's view of a table, arranged for the board's template."""

from decks.games.farmilliar.playing import text_of
from engine.farmilliar.abilities.clauses import trait_in_words
from engine.farmilliar.figures import CANNOT_ATTACK
from engine.farmilliar.views import PieceView, PlayerView, View


def board(view: View) -> dict[str, object]:
    near = view.seat or 0
    return {"view": view, "far": _half(view, 1 - near), "near": _half(view, near)}


def _half(view: View, seat: int) -> dict[str, object]:
    player = view.players[seat]
    return {
        "seat": seat,
        "player": player,
        "tokens": _tokens(player),
        "pieces": [_piece(view, piece) for piece in player.field],
    }


def _tokens(player: PlayerView) -> list[dict[str, object]]:
    return [
        {"name": token.name, "bonus": text_of(token.abilities), "is_lost": token in player.lost_tokens}
        for token in sorted(player.tokens + player.lost_tokens, key=lambda token: token.name)
    ]


def _piece(view: View, piece: PieceView) -> dict[str, object]:
    notes = ["Can't attack" if mark == CANNOT_ATTACK else mark.capitalize() for mark in piece.marks]
    notes += [
        f"{trait_in_words(trait)} {'this turn' if last_turn == view.turn else 'through next turn'}"
        for trait, last_turn in piece.given
    ]
    notes += [f"{face.name} activated" for face in piece.used]
    roles = (role for role, each in zip(("attacker", "target"), view.fight, strict=False) if each == piece)
    return {
        "on": piece,
        "copy": piece.label.removeprefix(piece.face.key),
        "notes": notes,
        "role": next(roles, "") if len(view.fight) == 2 else "",
    }
