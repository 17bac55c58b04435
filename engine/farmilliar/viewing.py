"""From a table to what one seat may know of it."""

from engine.farmilliar.faces import Face
from engine.farmilliar.figures import endurance_of, marks_of, strength_of
from engine.farmilliar.moves import first_with_key
from engine.farmilliar.state import CASTING, LOST_TOKENS, NOBODY, Card, Piece, Player, Table
from engine.farmilliar.views import PieceView, PlayerView, View


def view_of(table: Table, seat: int | None, open_hands: tuple[int | None, ...]) -> View:
    turn, decision = table.turn, table.decision
    one = _player(table, table.players[0], is_open=0 in open_hands)
    other = _player(table, table.players[1], is_open=1 in open_hands)
    return View(
        seat,
        turn.number,
        turn.seat,
        table.phase,
        turn.summons - turn.summoned,
        turn.raided,
        turn.moves,
        table.quiet_turns,
        None if decision is None else decision.seat,
        (one, other),
        () if table.attacker == NOBODY else _fighters(table),
    )


def _fighters(table: Table) -> tuple[PieceView, ...]:
    serials = (table.attacker, table.target)
    return tuple([_piece(table, table.pieces[serial]) for serial in serials if serial in table.pieces])


def _player(table: Table, player: Player, *, is_open: bool) -> PlayerView:
    return PlayerView(
        tuple([_piece(table, piece) for piece in player.field]),
        _faces(player.hand) if is_open else _shown(player),
        len(player.hand),
        len(player.deck),
        _faces(player.graveyard),
        _faces(player.piles[CASTING]),
        _faces(player.tokens),
        _faces(player.piles[LOST_TOKENS]),
    )


def _shown(player: Player) -> tuple[Face, ...]:
    return _faces([first_with_key(player.hand, key) for key in sorted(player.shown)]) if player.shown else ()


def _faces(cards: list[Card]) -> tuple[Face, ...]:
    return tuple([card.face for card in cards]) if cards else ()


def _piece(table: Table, piece: Piece) -> PieceView:
    borne, used = piece.borne, table.turn.used
    return PieceView(
        piece.seat,
        piece.label,
        piece.card.face,
        strength_of(table, piece),
        endurance_of(table, piece),
        piece.damage,
        marks_of(table, piece),
        piece.attacked,
        tuple([card.face for card in borne]) if borne else (),
        tuple([card.face for card in used if card is piece.card or card in borne]) if used else (),
        piece.given,
    )
