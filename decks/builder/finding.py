"""The builder's search."""

import re
from typing import NamedTuple

from decks.builder import edits
from decks.builder.matching import best_first
from decks.builder.models import Deck, Slot
from decks.cards.models import Card, Printing
from decks.cards.search.results import Results
from decks.formats.pools import pool_of
from foundation.accounts.actors import Actor
from foundation.errors import Refused

MOST = 20
_COUNT = re.compile(r"(\d{1,2})[x×]?\s+(\S.*)", re.I)


class Found(NamedTuple):
    cards: list[tuple[Card, str]]  # each with the number to add
    results: Results
    words: str
    copies: int | None  # as in "4 wingal"


def cards_to_add(deck: Deck, text: str, *, by: Actor) -> Found:
    """Cards of the deck's format, each in the printing that the deck already has, or else its earliest."""
    counted = _COUNT.fullmatch(text)
    words, copies = (counted[2], int(counted[1])) if counted else (text, None)
    results = Results(words, within=[pool_of(deck.format)], by=by)
    cards = results[:MOST]
    if counted and cards and cards[0].name.startswith(f"{counted[1]} "):
        copies = None  # it begins the name
    printings = Printing.objects.filter(card__in=cards).select_related("card_set").defer("statements")
    of_card: dict[int, list[Printing]] = {card.pk: [] for card in cards}
    for printing in printings:
        printing.card = next(card for card in cards if card.pk == printing.card_id)
        of_card[printing.card_id].append(printing)
    held = Slot.objects.filter(revision=deck.head_id, printing__isnull=False)
    numbers = {pk: best_first(each, deck.format)[0].number for pk, each in of_card.items() if each}
    numbers |= dict(held.values_list("printing__card", "printing__number"))
    return Found([(card, numbers[card.pk]) for card in cards if card.pk in numbers], results, words, copies)


def change_best_match(*, deck: Deck, text: str, zone: str, change: int, revision: int, by: Actor) -> None:
    """For typing that outruns the results. The card has not been seen, so no typo is guessed at."""
    found = cards_to_add(deck, text, by=by)
    if not found.cards or found.results.is_forgiving:
        raise Refused(f"No card in this format fits “{found.words}”, so nothing was added.")
    number = found.cards[0][1]
    if found.copies is None or change < 0:
        edits.change_count(deck=deck, card=number, zone=zone, change=change, by=by)
    else:
        edits.set_count(deck=deck, card=number, zone=zone, count=found.copies, revision=revision, by=by)
