"""The small changes out of which rules and abilities are made."""

from typing import Final

from engine.farmilliar.abilities.listeners import fire, fire_for_player, listen, stop_listening
from engine.farmilliar.figures import refigure
from engine.farmilliar.state import GRAVEYARD, HAND, IN_PLAY, LOST_TOKENS, Card, Gifts, Piece, Table

COPY_MARK: Final = " #"


def first_with_key(cards: list[Card], key: str | None) -> Card:
    for card in cards:
        if card.key == key:
            return card
    raise LookupError(key)


def move(table: Table, card: Card, to: str) -> None:
    """In plain sight. A card's piece or bearer is the caller's to see to."""
    player, was = table.players[card.owner], table.place[card]
    if was != IN_PLAY:
        player.piles[was].remove(card)
        if card.key in player.shown and was == HAND:
            player.shown.remove(card.key)
    elif card.kit.listening:
        stop_listening(table, card)
    if to != IN_PLAY:
        player.piles[to].append(card)
        if to == HAND:
            player.shown.append(card.key)
    table.place[card] = to


def draw(table: Table, seat: int) -> None:
    player = table.players[seat]
    if not player.deck:
        table.log("no-draw", seat)
        return
    card = player.deck.pop()
    player.hand.append(card)
    table.place[card] = HAND
    table.log_card("draw", card, is_secret=True)
    fire_for_player(table, "draws", seat)


def take(table: Table, card: Card) -> None:
    table.log("take", card.owner, card.key, at=table.place[card])
    move(table, card, HAND)


def discard(table: Table, card: Card) -> None:
    move(table, card, GRAVEYARD)
    table.log_card("discard", card)


def shuffle(table: Table, seat: int) -> None:
    player = table.players[seat]
    player.shuffler.shuffle(player.deck)


def _free_label(field: list[Piece], key: str) -> str:
    taken = []
    for piece in field:
        taken.append(piece.label)
    label, number = key, 1
    while label in taken:
        number += 1
        label = f"{key}{COPY_MARK}{number}"
    return label


def enter_play(table: Table, card: Card) -> Piece:
    field = table.players[card.owner].field
    table.arrivals += 1
    piece = Piece(card, table.arrivals, _free_label(field, card.key))
    move(table, card, IN_PLAY)
    field.append(piece)
    table.pieces[piece.serial] = piece
    listen(table, card, piece)
    if piece.figures.endurance <= 0:
        table.in_peril = True
    return piece


def summon(table: Table, card: Card, told_as: str) -> None:
    piece = enter_play(table, card)
    table.log_of(told_as, piece)
    fire(table, "summoned", piece)


def attach(table: Table, card: Card, bearer: Piece) -> None:
    move(table, card, IN_PLAY)
    bearer.borne += (card,)
    refigure(table, bearer)
    listen(table, card, bearer)


def strip(table: Table, card: Card, bearer: Piece) -> None:
    bearer.borne = tuple([each for each in bearer.borne if each is not card])
    refigure(table, bearer)
    move(table, card, GRAVEYARD)
    table.log_card("strip", card)


def set_gifts(table: Table, piece: Piece, given: Gifts) -> None:
    piece.given = given
    refigure(table, piece)


def leave_play(table: Table, piece: Piece, to: str) -> None:
    table.players[piece.seat].field.remove(piece)
    del table.pieces[piece.serial]
    move(table, piece.card, to)
    for card in piece.borne:
        move(table, card, GRAVEYARD)
        table.log_card("follows", card)


def bury(table: Table, pieces: list[Piece], told_as: str) -> None:
    """They die together, so each sees the others go."""
    for piece in pieces:
        fire(table, "dies", piece)
    for piece in pieces:
        table.log_of(told_as, piece)
        leave_play(table, piece, GRAVEYARD)


def damage(table: Table, piece: Piece, amount: int, endurance: int) -> None:
    """`endurance` is what it had left before any of the damage that is dealt at this moment."""
    left = endurance - amount
    if left <= 0:
        left = 0
        table.in_peril = True
    piece.damage += endurance - left
    table.turn.quiet = False
    table.log_of("damage", piece, None, amount, left)
    fire(table, "damaged", piece)


def break_token(table: Table, token: Card) -> None:
    move(table, token, LOST_TOKENS)
    table.turn.quiet = False
    table.log("token", token.owner, token.key, amount=len(table.players[token.owner].tokens))
    fire_for_player(table, "loses-token", token.owner)
