"""A table written down at the start of a step, and the state that it stands for."""

from collections import Counter
from typing import Annotated, Final, Literal

from msgspec import Meta, Struct

from engine.core.boards import Board, Holding, Pile, Pool, held_in
from engine.core.decks import MAX_DECK_SIZE
from engine.core.errors import BadPosition
from engine.farmilliar import moves
from engine.farmilliar.abilities import trees as t
from engine.farmilliar.faces import ATTACHABLE, CURSE, FARMILLIAR, TOKEN, UNKNOWN_CARD, Face
from engine.farmilliar.figures import endurance_of
from engine.farmilliar.setup import OPENING_HAND, TOKENS_EACH, add_card, bare_table
from engine.farmilliar.starter.tokens import LIFE_TOKENS
from engine.farmilliar.state import (
    COMBAT,
    DECK,
    FINISHING,
    GRAVEYARD,
    HAND,
    IN_PLAY,
    LOST_TOKENS,
    SUMMON,
    TOKENS,
    Piece,
    Table,
    Turn,
)
from engine.farmilliar.turn import PHASES, STALLED_AFTER

MAX_FIELD: Final = 60
USUAL_DECK: Final = 10

Keys = Annotated[tuple[str, ...], Meta(max_length=20)]
Gifts = Annotated[tuple[t.Trait, ...], Meta(max_length=20)]
Summons = Annotated[int, Meta(ge=0, le=MAX_FIELD)]


class InPlay(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    card: str
    damage: t.Figure = 0
    bears: Keys = ()  # a Curse among them is the other player's card
    used: Keys = ()  # of itself and what it bears, those already activated this turn
    this_turn: Gifts = ()  # what it has been given until the end of this turn
    next_turn: Gifts = ()  # and until the end of the next


class Side(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    field: Annotated[tuple[str | InPlay, ...], Meta(max_length=MAX_FIELD)] = ()  # oldest first
    hand: Pile = ()
    deck: Pile | None = None  # from the top down
    graveyard: Pile = ()
    tokens: Keys | None = None  # those that are left; by default, all five


class FarmilliarBoard(Board, frozen=True, kw_only=True):
    phase: Literal["summon", "combat", "finishing", "end"]
    sides: tuple[Side, ...]
    summoned: Summons = 0  # this turn
    extra_summons: Summons = 0  # granted for this turn
    quiet_turns: Annotated[int, Meta(ge=0, lt=STALLED_AFTER)] = 0  # before this one (H8)
    eventful: bool = False  # this turn has seen damage, a lost token or the last card of a deck


def holdings(board: FarmilliarBoard, pool: Pool[Face]) -> list[Holding]:
    held: list[Holding] = []
    for seat, side in enumerate(board.sides):
        for index, written in enumerate(side.field):
            entry = InPlay(written) if isinstance(written, str) else written
            path = ("sides", seat, "field", index)
            held.append(Holding(seat, path, entry.card))
            for number, key in enumerate(entry.bears):
                is_a_curse = (face := pool.find(key)) is not None and face.kind == CURSE
                held.append(Holding(1 - seat if is_a_curse else seat, (*path, "bears", number), key))
        held += held_in(side, seat, "hand", "graveyard", "deck")
    return held


def lay_out(board: FarmilliarBoard, pool: Pool[Face], seed: str) -> Table:
    table = bare_table(Turn(board.turn, board.turn_seat), seed)
    table.phase = board.phase
    written: dict[str, Piece] = {}
    for seat, side in enumerate(board.sides):
        place = f"board.sides[{seat}]"
        _fill_piles(table, seat, side, pool, place)
        _lay_tokens(table, seat, side.tokens, pool, f"{place}.tokens")
        for index, entry in enumerate(side.field):
            spot = f"{place}.field[{index}]"
            written[spot] = _put_in_play(
                table, seat, InPlay(entry) if isinstance(entry, str) else entry, pool, spot
            )
    for seat in table.seating.seats:
        _check_counts(table, seat)
    for spot, piece in written.items():
        if not endurance_of(table, piece):
            raise BadPosition(spot, f"{piece.label} has no endurance left, so it would have died (F6).")
    _set_turn(table, board)
    for seat in table.seating.seats:
        _check_opening(table, board, seat)
    table.then(*PHASES.beginning_at(board.phase))
    return table


def _fill_piles(table: Table, seat: int, side: Side, pool: Pool[Face], place: str) -> None:
    deck = USUAL_DECK if side.deck is None else side.deck
    for name, pile in ((HAND, side.hand), (DECK, deck), (GRAVEYARD, side.graveyard)):
        faces = pool.pile(pile, f"{place}.{name}")
        if any(face.kind == TOKEN for face in faces):
            raise BadPosition(f"{place}.{name}", "a Life Token is not a card, and cannot be here.")
        if name == GRAVEYARD and UNKNOWN_CARD in faces:
            raise BadPosition(f"{place}.{name}", "a graveyard lies face up: name its cards.")
        for face in reversed(faces) if name == DECK else faces:
            add_card(table, seat, face, name)


def _lay_tokens(table: Table, seat: int, keys: Keys | None, pool: Pool[Face], place: str) -> None:
    usual = [token.key for token in LIFE_TOKENS]
    left = usual if keys is None else list(keys)
    if len(left) > TOKENS_EACH or len(set(left)) < len(left):
        raise BadPosition(place, f"a player has at most {TOKENS_EACH} Life Tokens, all different (F2).")
    lost = [key for key in usual if key not in left][: TOKENS_EACH - len(left)]
    for index, key in enumerate(left + lost):
        face = pool.card(key, f"{place}[{index}]")
        if face.kind != TOKEN:
            raise BadPosition(f"{place}[{index}]", f"{face.name} is not a Life Token.")
        add_card(table, seat, face, TOKENS if key in left else LOST_TOKENS)


def _put_in_play(table: Table, seat: int, entry: InPlay, pool: Pool[Face], place: str) -> Piece:
    face = pool.card(entry.card, place)
    if face.kind != FARMILLIAR:
        raise BadPosition(place, f"only a named Farmilliar can stand in play, and {face.name} is none.")
    piece = moves.enter_play(table, add_card(table, seat, face, HAND))
    piece.damage = entry.damage
    for index, key in enumerate(entry.bears):
        borne = pool.card(key, f"{place}.bears[{index}]")
        if borne.kind not in ATTACHABLE:
            raise BadPosition(f"{place}.bears[{index}]", f"{borne.name} is no Charm, Curse or Item (H6).")
        moves.attach(table, add_card(table, 1 - seat if borne.kind == CURSE else seat, borne, HAND), piece)
    for index, key in enumerate(entry.used):
        usable = (
            card for card in (piece.card, *piece.borne) if card.kit.activated and card not in table.turn.used
        )
        card = next((card for card in usable if card.key == key and card.owner == table.turn.seat), None)
        if card is None or table.phase == SUMMON:
            raise BadPosition(f"{place}.used[{index}]", f"“{key[:100]}” cannot have been activated here.")
        table.turn.used += (card,)
    for name, gifts, turns in (("this_turn", entry.this_turn, 0), ("next_turn", entry.next_turn, 1)):
        if any(isinstance(trait, t.Strength) and trait.per for trait in gifts):
            raise BadPosition(f"{place}.{name}", "strength that was given is a plain number.")
        if gifts and table.phase == SUMMON and turns:
            raise BadPosition(f"{place}.{name}", "nothing has been given yet as a Summon Step begins.")
        moves.set_gifts(
            table, piece, (*piece.given, *((trait, table.turn.number + turns) for trait in gifts))
        )
    return piece


def _check_counts(table: Table, seat: int) -> None:
    place = f"board.sides[{seat}]"
    copies = Counter(card.face for card in table.place if card.owner == seat and card.kind != TOKEN)
    if copies.total() > MAX_DECK_SIZE:
        raise BadPosition(place, f"a player has at most {MAX_DECK_SIZE} cards.")
    for face, count in copies.items():
        if face.limit is not None and count > face.limit:
            raise BadPosition(place, f"it has {count} of {face.name}, and a deck holds at most {face.limit}.")


def _set_turn(table: Table, board: FarmilliarBoard) -> None:
    turn = table.turn
    turn.summoned = board.summoned
    turn.summons += board.extra_summons
    turn.quiet = table.decks_are_empty() and not board.eventful
    table.quiet_turns = board.quiet_turns
    if board.phase == SUMMON:
        for name in ("summoned", "extra_summons", "eventful"):
            if getattr(board, name):
                raise BadPosition(f"board.{name}", "nothing has happened yet as a Summon Step begins.")
    if turn.summoned > turn.summons:
        raise BadPosition("board.summoned", f"only {turn.summons} summons were allowed this turn (F4).")
    if board.quiet_turns and not table.decks_are_empty():
        raise BadPosition("board.quiet_turns", "turns are counted only once both decks are empty (H8).")
    if board.turn == 1 and board.phase == COMBAT:
        raise BadPosition("board.phase", "the first turn has no Combat Step (F5).")
    if board.quiet_turns >= board.turn:
        raise BadPosition("board.quiet_turns", "the game has not had so many turns.")
    waiting = 1 - turn.seat
    if board.phase == FINISHING and board.turn > 1 and not table.players[waiting].tokens:
        raise BadPosition(f"board.sides[{waiting}].tokens", "the game ended with the Combat Step (F8).")


def _check_opening(table: Table, board: FarmilliarBoard, seat: int) -> None:
    """What the first two turns leave no time for."""
    player, place = table.players[seat], f"board.sides[{seat}]"
    is_turn_player = seat == board.turn_seat
    if board.turn > (2 if is_turn_player else 1):
        return
    if is_turn_player and board.phase != SUMMON:
        if len(player.field) > board.summoned:
            raise BadPosition("board.summoned", f"all {len(player.field)} in play were summoned this turn.")
    elif any(card.owner == seat and where == IN_PLAY for card, where in table.place.items()):
        holder = seat if player.field else 1 - seat  # a Curse lies on the other side
        raise BadPosition(f"board.sides[{holder}].field", f"seat {seat} has not had a turn yet.")
    if board.turn == 1 and (is_turn_player or board.phase == SUMMON) and player.piles[LOST_TOKENS]:
        raise BadPosition(f"{place}.tokens", "the opponent has had no chance yet to destroy one (F2).")
    if board.turn == 1 and board.phase == SUMMON:
        for name, most in ((HAND, OPENING_HAND), (GRAVEYARD, 0)):
            if len(player.piles[name]) > most:
                raise BadPosition(f"{place}.{name}", f"a game begins with {most} cards here (F2).")
