"""What the soak needs to know of Farmilliar Battle."""

from collections import Counter

from engine.core.decks import Deck
from engine.farmilliar import starter
from engine.farmilliar.rules import FARMILLIAR_BATTLE

_ONE_OF_EACH = Deck("One of each", tuple((face, 1) for face in starter.CARDS.values()))
DECKS = [FARMILLIAR_BATTLE.equipped(deck) for deck in (*starter.DECKS, _ONE_OF_EACH)]


def places(table):
    found = Counter()
    for seat, player in enumerate(table.players):
        found.update((card, (seat, pile)) for pile, cards in player.piles.items() for card in cards)
        for piece in player.field:
            found[piece.card, (seat, "in-play")] += 1
            found.update(
                (card, (1 - seat if card.kind == "curse" else seat, "in-play")) for card in piece.borne
            )
    return found, Counter((card, (card.owner, place)) for card, place in table.place.items())


def redeal(table, viewer, chance):
    """Nobody knows a deck's order. Of the other hand, only what was seen to go there and not since played."""
    for seat, player in enumerate(table.players):
        seen, unseen = _seen_in_hand(table, seat), []
        for card in player.hand if seat != viewer else ():
            seen.remove(card.key) if card.key in seen else unseen.append(card)
        pool = player.deck + unseen
        chance.shuffle(pool)
        player.hand[:] = [card for card in player.hand if card not in unseen] + pool[: len(unseen)]
        player.deck[:] = pool[len(unseen) :]
        table.place |= dict.fromkeys(player.hand, "hand") | dict.fromkeys(player.deck, "deck")


def _seen_in_hand(table, seat):
    seen = []
    for event in table.events:
        if event.seat == seat and event.kind in ("take", "send-home"):
            seen.append(event.card)
        elif (
            event.seat == seat
            and event.kind in ("summon", "cast", "attach", "discard")
            and event.card in seen
        ):
            seen.remove(event.card)
    return seen
