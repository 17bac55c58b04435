"""All that one seat may know. Cards appear as their faces, so no identity can be tracked."""

from collections.abc import Collection, Iterable

from msgspec import Struct

from engine.farmilliar.abilities.trees import Trait
from engine.farmilliar.faces import Face
from engine.farmilliar.figures import Figures, all_figures
from engine.farmilliar.state import CASTING, LOST_TOKENS, Card, Piece, Table


class PieceView(Struct, frozen=True):
    seat: int
    label: str
    face: Face
    strength: int
    endurance: int  # what is left
    damage: int
    marks: tuple[str, ...]
    attacked: bool
    borne: tuple[Face, ...]
    used: tuple[Face, ...]  # of itself and what it bears, those activated this turn
    given: tuple[tuple[Trait, int], ...]  # each with the last turn for which it lasts


class PlayerView(Struct, frozen=True):
    field: tuple[PieceView, ...]
    hand: tuple[Face, ...]  # of another seat, only the cards that were shown
    hand_size: int
    deck_size: int
    graveyard: tuple[Face, ...]
    casting: tuple[Face, ...]
    tokens: tuple[Face, ...]
    lost_tokens: tuple[Face, ...]


class View(Struct, frozen=True):
    seat: int | None
    turn: int
    turn_seat: int
    phase: str
    summons_left: int
    raided: bool
    moves: int
    quiet_turns: int
    deciding: int | None  # whose move it is, which everybody may know
    players: tuple[PlayerView, ...]
    fight: tuple[PieceView, ...]  # attacker and target, while the attack's abilities resolve


def view_of(table: Table, seat: int | None, open_hands: Collection[int | None]) -> View:
    turn = table.turn
    pieces = {piece.serial: _piece(table, piece, figures) for piece, figures in all_figures(table).items()}
    return View(
        seat=seat,
        turn=turn.number,
        turn_seat=turn.seat,
        phase=table.phase,
        summons_left=turn.summons - turn.summoned,
        raided=turn.raided,
        moves=turn.moves,
        quiet_turns=table.quiet_turns,
        deciding=table.decision.seat if table.decision else None,
        players=tuple(
            _player(table, each, pieces, is_open=each in open_hands) for each in table.seating.seats
        ),
        fight=tuple(pieces[serial] for serial in table.fight or () if serial in pieces),
    )


def _player(table: Table, seat: int, pieces: dict[int, PieceView], *, is_open: bool) -> PlayerView:
    player = table.players[seat]
    hand = _faces(player.hand)
    if not is_open:
        by_key = {face.key: face for face in hand}
        hand = tuple(by_key[key] for key in sorted(player.shown))
    return PlayerView(
        field=tuple([pieces[piece.serial] for piece in player.field]),
        hand=hand,
        hand_size=len(player.hand),
        deck_size=len(player.deck),
        graveyard=_faces(player.graveyard),
        casting=_faces(player.piles[CASTING]),
        tokens=_faces(player.tokens),
        lost_tokens=_faces(player.piles[LOST_TOKENS]),
    )


def _faces(cards: Iterable[Card]) -> tuple[Face, ...]:
    return tuple([card.face for card in cards])


def _piece(table: Table, piece: Piece, figures: Figures) -> PieceView:
    return PieceView(
        seat=piece.seat,
        label=piece.label,
        face=piece.card.face,
        strength=figures.strength,
        endurance=figures.endurance,
        damage=piece.damage,
        marks=tuple(sorted(set(figures.marks))),
        attacked=piece.attacked,
        borne=_faces(piece.borne),
        used=_faces([card for card in table.turn.used if card is piece.card or card in piece.borne]),
        given=piece.given,
    )
