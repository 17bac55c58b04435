"""Where later packages add to the library's pages and its search, and follow its changes."""

from collections.abc import Callable, Sequence
from typing import Final, NamedTuple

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


class Renaming(NamedTuple):
    """A printing whose card no longer has the name that it had."""

    number: str
    old: str
    new: str
    is_another_card: bool  # a file had the number wrong


# Given a game's slug, in the transaction that has just written the new names.
AFTER_RENAMING: Final[list[Callable[[str, Sequence[Renaming]], None]]] = []
