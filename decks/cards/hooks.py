"""Where later packages add to the library's pages and its search."""

from collections.abc import Callable
from typing import Final

from django.http import HttpRequest

from decks.cards.models import Card
from decks.cards.search.index import Match
from decks.cards.search.syntax import Term
from decks.games.base import Game

# Each returns HTML: a narrow panel or a wide section for a card's page, or a note under its preview.
CARD_PANELS: Final[list[Callable[[HttpRequest, Card], str]]] = []
CARD_SECTIONS: Final[dict[str, Callable[[HttpRequest, Card], str]]] = {}  # by the id of the section
PREVIEW_NOTES: Final[list[Callable[[Card], str]]] = []

# Each adds to the HTML of card text. The flag says that it is on a face, which may hold no link.
TEXT_MARKERS: Final[list[Callable[[str, Game, bool], str]]] = []

SEARCH_KEYS: Final[dict[str, Callable[[Term], Match]]] = {}
SEARCH_MENUS: Final[dict[str, Callable[[Game], list[tuple[str, str]]]]] = {}
