"""The mat, drawn from a view."""

from typing import Final

from django.template.defaultfilters import pluralize

from decks.games.farmilliar.sums import clash
from decks.games.mats import ATTACKER, RESTED, TARGET, Stat, Tile, heap, row, spot
from engine.farmilliar.abilities.clauses import trait_in_words
from engine.farmilliar.faces import FARMILLIAR, Face
from engine.farmilliar.figures import ATTACKS_TWICE, CANNOT_ATTACK, CANNOT_RAID
from engine.farmilliar.state import (
    CASTING,
    COMBAT,
    DECK,
    FINISHING,
    FOR_GOOD,
    GRAVEYARD,
    HAND,
    IN_PLAY,
    SUMMON,
    TOKENS,
)
from engine.farmilliar.views import PieceView, View

_PHASES: Final = (SUMMON, COMBAT, FINISHING)
_MARKS: Final = {
    CANNOT_ATTACK: "Can't attack",
    CANNOT_RAID: "Can't attack directly",
    ATTACKS_TWICE: "Attacks twice",
}


def tile(face: Face) -> Tile:
    drawn = Tile(face, f"kind-{face.kind}", face.kind.capitalize())
    if face.kind != FARMILLIAR:
        return drawn.but(tag=face.kind)
    return drawn.but(stats=(Stat("strength", face.strength), Stat("endurance", face.endurance)))


def board(view: View, bottom: int) -> dict[str, object]:
    return {
        "phases": _PHASES,
        "remark": _remark(view),
        "far": _half(view, 1 - bottom),
        "near": _half(view, bottom),
        "clashes": [clash(*view.fight)] if len(view.fight) == 2 else [],
        "casting": [
            t for seat, each in enumerate(view.players) for t in row(tile, each.casting, seat, CASTING)
        ],
    }


def _remark(view: View) -> str:
    remarks = (
        f"{view.summons_left} summon{pluralize(view.summons_left)} left",
        "direct attack made" * view.raided,
        f"{view.quiet_turns} quiet turn{pluralize(view.quiet_turns)}" if view.quiet_turns else "",
    )
    return " · ".join(filter(None, remarks))


def _half(view: View, seat: int) -> dict[str, object]:
    player = view.players[seat]
    tokens = row(tile, sorted(player.tokens + player.lost_tokens, key=lambda each: each.name), seat, TOKENS)
    return {
        "seat": seat,
        "player": player,
        "life": spot(seat, TOKENS),
        "tokens": [
            each.but(mark=each.card.name.removeprefix("Token of "), states=_lost(each, player.lost_tokens))
            for each in tokens
        ],
        "pieces": [_piece(view, piece) for piece in player.field],
        "opening": spot(seat, IN_PLAY),
        "deck": spot(seat, DECK),
        "graveyard": heap("Graveyard", spot(seat, GRAVEYARD), row(tile, player.graveyard, seat, GRAVEYARD)),
        "hand": row(tile, player.hand, seat, HAND),
    }


def _lost(token: Tile, lost: tuple[Face, ...]) -> tuple[str, ...]:
    return ("destroyed",) if token.card in lost else ()


def _piece(view: View, piece: PieceView) -> dict[str, object]:
    face, spans = piece.face, {view.turn: "this turn", FOR_GOOD: "permanently"}
    notes = (
        *(_MARKS.get(mark, mark.capitalize()) for mark in piece.marks),
        *(f"{trait_in_words(trait)} {spans.get(last, 'through next turn')}" for trait, last in piece.given),
        *(f"{used.name} activated" for used in piece.used),
        *([f"{piece.damage} damage"] if piece.damage else []),
    )
    roles = zip((ATTACKER, TARGET), view.fight, strict=False) if len(view.fight) == 2 else ()
    standing = tile(face).but(
        spot=spot(piece.seat, IN_PLAY, piece.label),
        stats=(
            Stat.now("strength", piece.strength, face.strength),
            Stat.now("endurance", piece.endurance, face.endurance),
        ),
        states=(*[RESTED] * piece.attacked, *(role for role, each in roles if each == piece)),
        notes=notes,
        mark=piece.label.removeprefix(face.key).strip(),
    )
    return {"tile": standing, "borne": row(tile, piece.borne, piece.seat, IN_PLAY, piece.label)}
