"""The bookkeeping of a card's move, which no ability hears."""

from typing import Final

from engine.vanguard.cards import Card
from engine.vanguard.sides import Player
from engine.vanguard.state import Table
from engine.vanguard.zones import BIND, DAMAGE, DECK, GUARDIAN, HAND, LOCKED, ON_THE_FIELD, VANGUARD

# In any other pile, a card has nothing about it that it could lose.
_MARKING: Final = frozenset({DAMAGE, BIND, GUARDIAN})


def move(table: Table, card: Card, to: str, secret: bool = False, under: bool = False) -> None:
    """Take a card from wherever it is to a pile or an empty circle of its owner."""
    player, index = table.players[card.owner], card.index
    origin = table.place[index]
    if origin == HAND:
        player.hand.remove(card)
        table.stay[index] += 1
        if player.revealed:
            _forget_revealed(player, card, secret)
    elif origin in player.circles:
        player.circles[origin] = None
        if to not in ON_THE_FIELD:
            make_new(table, card)
    elif origin in _MARKING:
        player.piles[origin].remove(card)
        if origin != GUARDIAN or to not in ON_THE_FIELD:
            make_new(table, card)
    elif origin == LOCKED:
        del player.locked[table.last_circle[index]]
        make_new(table, card)
    else:
        pile = player.piles[origin]
        if pile[-1] is card:
            pile.pop()
        else:
            pile.remove(card)
        table.stay[index] += 1
        if origin == DECK and not pile and to != DECK:
            _deck_out(table, card.owner)

    table.place[index] = to
    if to in player.circles:
        player.circles[to] = card
        table.last_circle[index] = to
        if to == VANGUARD:
            player.grade = card.grade
    elif under:
        player.piles[to].insert(0, card)
    else:
        player.piles[to].append(card)
        if to == HAND and not secret:
            player.revealed.append(card.key)


def move_the_top(table: Table, player: Player, pile: str) -> None:
    """The commonest move of all. Nobody is taken to know a card that comes to a hand so."""
    card = player.deck.pop()
    player.piles[pile].append(card)
    table.place[card.index] = pile
    table.stay[card.index] += 1
    if not player.deck:
        _deck_out(table, card.owner)


def _deck_out(table: Table, seat: int) -> None:
    table.log("deck-out", seat)
    table.lose([seat], table.mode.rule("V6"))


def make_new(table: Table, card: Card) -> None:
    """V26."""
    table.stay[card.index] += 1
    if card in table.modifiers:
        del table.modifiers[card]
    if table.bound_by:
        table.bound_by.pop(card, None)
    table.rested.discard(card)
    table.face_down.discard(card)


def _forget_revealed(player: Player, leaving: Card, secret: bool) -> None:
    # A card that leaves unseen might be any of the known ones, so each is now in doubt by one copy.
    if secret:
        for key in set(player.revealed):
            player.revealed.remove(key)
    elif leaving.key in player.revealed:
        player.revealed.remove(leaving.key)
