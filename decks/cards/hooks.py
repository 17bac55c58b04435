"""Where later packages add to the library's pages and its search."""

from collections.abc import Callable
from typing import Final

from django.http import HttpRequest

from decks.cards.models import Card
from decks.cards.search.index import Match
from decks.cards.search.syntax import Term
from decks.games.base import Game

# Each returns HTML for a card's page.
CARD_PANELS: Final[list[Callable[[HttpRequest, Card], str]]] = []

SEARCH_KEYS: Final[dict[str, Callable[[Term], Match]]] = {}
SEARCH_MENUS: Final[dict[str, Callable[[Game], list[tuple[str, str]]]]] = {}
