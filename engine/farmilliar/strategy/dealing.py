"""Tables that fit a view. What is hidden is guessed from the view and the bot's own deck list."""

from collections.abc import Callable, Iterator
from typing import Final

from engine.core.decks import Deck
from engine.core.messages import Decision
from engine.core.randomness import Stream
from engine.core.state import Step
from engine.farmilliar import moves
from engine.farmilliar.abilities.checks import is_playable
from engine.farmilliar.faces import CURSE, FARMILLIAR, TOKEN, UNKNOWN_CARD, Face
from engine.farmilliar.setup import add_card, bare_table, shuffle_unseen
from engine.farmilliar.state import (
    CASTING,
    COMBAT,
    DECK,
    END,
    FINISHING,
    GRAVEYARD,
    HAND,
    LOST_TOKENS,
    SUMMON,
    TOKENS,
    Table,
    Turn,
)
from engine.farmilliar.strategy.resuming import step_that_asks
from engine.farmilliar.turn import PHASES
from engine.farmilliar.views import PieceView, View

_NEXT_PHASE: Final = {SUMMON: COMBAT, COMBAT: FINISHING, FINISHING: END}
_USUAL_COPIES: Final = 3
_OPENING_TURNS: Final = 4  # after these, a player has had the time to summon all that was dealt


def dealer_for(view: View, decision: Decision, own: Deck[Face]) -> Callable[[str], Table] | None:
    """Only in the seat's own turn, and not while a fight or a death is being settled."""
    is_dying = any(not piece.endurance for player in view.players for piece in player.field)
    if decision.seat != view.turn_seat or view.phase not in _NEXT_PHASE or view.fight or is_dying:
        return None
    table = _in_sight(view)
    if (asking := step_that_asks(table, decision)) is None:
        return None
    listed = [(face, copies) for face, copies in own.cards if _can_be_dealt(face)]
    for seat, player in enumerate(view.players):
        seen = list(_seen(view, seat))
        unseen = _rest_of(listed, seen) if seat == decision.seat else _guessed(listed, seen)
        while len(unseen) < player.deck_size + player.hand_size - len(player.hand):
            unseen += unseen or [UNKNOWN_CARD]
        if seat == decision.seat:  # every deal must offer the same cards to a search, whatever the list
            Stream("").shuffle(unseen)
            del unseen[player.deck_size :]
        for face in unseen:
            add_card(table, seat, face, DECK)
    return _Dealer(view, table, asking).deal


class _Dealer:
    __slots__ = ("_asking", "_table", "_view")

    def __init__(self, view: View, table: Table, asking: Step[Table]) -> None:
        self._view = view
        self._table = table  # the opponent's deck holds all the cards that might be hidden
        self._asking = asking

    def deal(self, seed: str) -> Table:
        table = self._table.clone()
        shuffle_unseen(table, seed)
        opponent = 1 - table.turn.seat
        self._fill_hand(table, opponent)
        del table.players[opponent].deck[self._view.players[opponent].deck_size :]
        self._asking.run(table)
        return table

    def _fill_hand(self, table: Table, seat: int) -> None:
        """Players summon what they can, so what they are left holding is seldom a Farmilliar."""
        player, likely = table.players[seat], table.players[seat].deck.copy()
        if self._view.turn > _OPENING_TURNS:
            others = [card for card in likely if card.kind != FARMILLIAR]
            likely = [card for card in likely if card.kind == FARMILLIAR] + others
        shown = player.shown.copy()
        while len(player.hand) < self._view.players[seat].hand_size:
            moves.move(table, likely.pop(), HAND)
        player.shown = shown


def _can_be_dealt(face: Face) -> bool:
    return face.kind != TOKEN and face.automated and is_playable(face)


def _seen(view: View, seat: int) -> Iterator[Face]:
    player = view.players[seat]
    yield from player.hand
    yield from player.graveyard
    yield from player.casting
    for piece in player.field:
        yield piece.face
        yield from (face for face in piece.borne if face.kind != CURSE)
    for piece in view.players[1 - seat].field:
        yield from (face for face in piece.borne if face.kind == CURSE)


def _rest_of(listed: list[tuple[Face, int]], seen: list[Face]) -> list[Face]:
    keys = [face.key for face in seen]
    return [face for face, copies in listed for _ in range(copies - keys.count(face.key))]


def _guessed(listed: list[tuple[Face, int]], seen: list[Face]) -> list[Face]:
    """More copies of what the opponent has shown. The bot's own cards stand in for the others."""
    known = {face.key for face, _ in listed}
    strange = {face.key: face for face in seen if face.key not in known}
    copied = [(face, min(face.limit or 1, _USUAL_COPIES)) for face in strange.values()]
    return _rest_of(listed + copied, seen)


def _in_sight(view: View) -> Table:
    turn = Turn(view.turn, view.turn_seat)
    turn.summons = view.summons_left
    turn.raided = view.raided
    turn.moves = view.moves
    turn.quiet = not any(player.deck_size for player in view.players)
    table = bare_table(turn, "")
    table.phase = view.phase
    table.quiet_turns = view.quiet_turns
    for seat, player in enumerate(view.players):
        for piece in player.field:
            _put_in_play(table, piece)
        for pile, faces in (
            (HAND, player.hand),
            (GRAVEYARD, player.graveyard),
            (CASTING, player.casting),
            (TOKENS, player.tokens),
            (LOST_TOKENS, player.lost_tokens),
        ):
            for face in faces:
                add_card(table, seat, face, pile)
        if seat != view.seat:
            table.players[seat].shown = [face.key for face in player.hand]
    table.then(*PHASES.beginning_at(_NEXT_PHASE[view.phase]))
    return table


def _put_in_play(table: Table, seen: PieceView) -> None:
    piece = moves.enter_play(table, add_card(table, seen.seat, seen.face, HAND))
    piece.label = seen.label
    piece.damage = seen.damage
    piece.attacked = seen.attacked
    moves.set_gifts(table, piece, seen.given)
    if table.phase == COMBAT and (seen.attacked or table.turn.moves):
        table.turn.warmed_up += (piece.serial,)  # a view does not tell who still has a second attack
    for face in seen.borne:
        owner = 1 - seen.seat if face.kind == CURSE else seen.seat
        moves.attach(table, add_card(table, owner, face, HAND), piece)
    unused = [piece.card, *piece.borne]
    for face in seen.used:
        card = next(card for card in unused if card.key == face.key)
        unused.remove(card)
        table.turn.used += (card,)
