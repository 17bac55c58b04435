from decks.builder.models import Deck
from decks.cards.models import Card, Printing
from decks.cards.search import search_cards
from foundation.accounts.actors import Actor

MOST = 8


def cards_to_add(deck: Deck, words: str, *, by: Actor) -> list[tuple[Card, Printing]]:
    """Cards of the deck's format, each in the printing that the deck already has, or else its earliest."""
    pool = Printing.objects.filter(card_set__era__in=deck.format.rules.eras)
    found = search_cards(deck.format.of_game, {"q": words}, by=by).filter(pk__in=pool.values("card"))
    cards = list(found[:MOST])
    printings = {printing.card_id: printing for printing in pool.filter(card__in=cards).reverse()}
    printings |= {line.printing.card_id: line.printing for line in deck.contents().lines if line.printing}
    return [(card, printings[card.pk]) for card in cards]
