"""From two decks to the first turn (B1, B2)."""

from collections.abc import Sequence
from functools import lru_cache

from engine.buddyfight import moves
from engine.buddyfight.abilities.timing import INTERVENE
from engine.buddyfight.box import Box
from engine.buddyfight.cards import Card
from engine.buddyfight.players import Player
from engine.buddyfight.printed import Flag, Printed, can_be_buddy
from engine.buddyfight.state import Table
from engine.buddyfight.turn import begin_turn
from engine.buddyfight.zones import AREAS, BUDDY, DECK, FLAG, GAUGE, PILES
from engine.core.decks import Deck, laid_out
from engine.core.errors import Malformed
from engine.core.randomness import Stream, derive


def bare_table(box: Box, seed: str) -> Table:
    """With every card in its owner's deck, in the order of the box."""
    players = []
    for seat, flag in enumerate(box.flags):
        piles: dict[str, list[Card]] = {pile: [] for pile in PILES}
        piles[DECK] += box.decks[seat]
        players.append(Player(piles, dict.fromkeys(AREAS), flag.life, Stream(derive(seed, "shuffle", seat))))
    return Table(box, players, [DECK] * len(box.cards), [0] * len(box.cards), INTERVENE)


def new_table(decks: Sequence[Deck[Printed]], seed: str, first: int) -> Table:
    """A deck's cards include its flag and its buddy, which its roles `flag` and `buddy` name."""
    table = bare_table(_box_for(tuple(decks)), seed)
    for seat, (player, flag) in enumerate(zip(table.players, table.box.flags, strict=True)):
        for place in (FLAG, BUDDY):
            moves.transfer(table, player.deck[-1], player.deck, place)
        table.log("flag", seat, player.piles[FLAG][0].key, other=player.buddy.key, amount=player.life)
        player.shuffles.shuffle(player.deck)
        moves.draw(table, seat, flag.hand)
        for _ in range(flag.gauge):
            moves.transfer(table, player.deck[-1], player.deck, GAUGE)
        table.log("gauge", seat, amount=flag.gauge)
    table.turn_seat = first
    table.log("first", first)
    begin_turn(table)
    return table


@lru_cache(maxsize=16)
def _box_for(decks: tuple[Deck[Printed], ...]) -> Box:
    return Box(map(_stacked, decks))


def _stacked(deck: Deck[Printed]) -> tuple[Flag, list[Printed]]:
    cards = laid_out(deck)
    flag, buddy = _take(deck, cards, FLAG), _take(deck, cards, BUDDY)
    if flag.flag is None:
        raise Malformed(f"The deck “{deck.name}” has “{flag.key}” as its flag, which is no flag.")
    if not can_be_buddy(buddy):
        raise Malformed(f"The deck “{deck.name}” has “{buddy.key}” as its buddy, which is no monster.")
    if len(cards) <= flag.flag.hand + flag.flag.gauge:
        raise Malformed(f"The deck “{deck.name}” has too few cards to start a game.")
    return flag.flag, [*cards, buddy, flag]


def _take(deck: Deck[Printed], cards: list[Printed], role: str) -> Printed:
    keys = dict(deck.roles).get(role, ())
    card = next((card for card in cards if (card.key,) == keys), None)
    if card is None:
        raise Malformed(f"The deck “{deck.name}” must name one of its cards as its {role}.")
    cards.remove(card)
    return card
