"""The builder's search."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from decks.builder import edits
from decks.builder.matching import best_first
from decks.builder.models import Deck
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
    held = {line.card: line.reference for line in deck.contents().lines if line.card}
    cards = _likeliest_first(results, held)[:MOST]
    if counted and cards and cards[0].name.startswith(f"{counted[1]} "):
        copies = None  # it begins the name
    printings = Printing.objects.filter(card__in=cards).select_related("card_set").defer("statements")
    of_card: dict[int, list[Printing]] = {card.pk: [] for card in cards}
    for printing in printings:
        printing.card = next(card for card in cards if card.pk == printing.card_id)
        of_card[printing.card_id].append(printing)
    numbers = {pk: best_first(each, deck.format)[0].number for pk, each in of_card.items() if each}
    numbers |= {card.pk: number for card, number in held.items()}
    return Found([(card, numbers[card.pk]) for card in cards if card.pk in numbers], results, words, copies)


def _likeliest_first(results: Results, held: Iterable[Card]) -> list[Card]:
    """Of the names that fit, those of the deck's own clans or worlds."""
    words, factions = results.name_words, {faction for card in held for faction in card.profile.factions}
    if not words or results.is_forgiving:
        return results[:MOST]

    def distance(card: Card) -> tuple[bool, ...]:
        is_in_name = all(word in card.name_key for word in words)
        return card.name_key != "".join(words), not is_in_name, factions.isdisjoint(card.profile.factions)

    return sorted(results[: 3 * MOST], key=distance)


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
