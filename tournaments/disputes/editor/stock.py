"""The cards that a judge can put on the table: those of the registered lists, and the library's."""

from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from typing import Final

from decks.cards.models import Card
from decks.games.fields import Facts
from decks.games.names import name_key
from engine.core.decks import Definition
from foundation.files.text import is_text
from tournaments.disputes.table import Table, library_definition

MOST_FOUND: Final = 40


class Stock:
    def __init__(self, table: Table) -> None:
        self._table = table
        self._library = Card.objects.filter(game=table.game.slug)
        self._looked_up: dict[str, Card | None] = {}
        self._defined: dict[str, Definition | None] = {
            card.key: card for deck in table.decks if deck for card, _ in deck.cards
        }
        self.lists = table.lists
        self.cards(self._defined)

    def cards(self, keys: Iterable[str]) -> dict[str, Card]:
        """Those that the library has, in at most one query."""
        wanted = list(filter(is_text, keys))
        if new := set(wanted) - self._looked_up.keys():
            self._looked_up |= dict.fromkeys(new) | {c.key: c for c in self._library.filter(key__in=new)}
        return {key: card for key in wanted if (card := self._looked_up[key])}

    def card(self, key: str) -> Card | None:
        return self.cards([key]).get(key)

    def facts_of(self, key: str) -> Facts:
        return card.facts if (card := self.card(key)) else {}

    def definition(self, key: str) -> Definition | None:
        if key not in self._defined:
            rules, game = self._table.rules, self._table.game
            self._defined[key] = library_definition(rules, game, key) or rules.starter_cards.get(key)
        return self._defined[key]

    def search(self, words: str, suits: Callable[[Facts], bool]) -> list[Card]:
        """By a part of the name. Those whose name begins so come first."""
        return list(islice((card for card in self._named(name_key(words)) if suits(card.facts)), MOST_FOUND))

    def _named(self, part: str) -> Iterator[Card]:
        yield from self._library.filter(name_key__startswith=part).iterator(200)
        yield from (
            self._library.filter(name_key__contains=part).exclude(name_key__startswith=part).iterator(200)
        )
