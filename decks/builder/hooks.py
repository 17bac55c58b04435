"""Where later packages add to the builder. An app registers these beside its routes."""

from collections.abc import Callable
from typing import Final, NamedTuple

from django.http import HttpRequest

from decks.builder.models import Deck, Revision
from foundation.accounts.actors import Visitor
from foundation.accounts.models import User


class Link(NamedTuple):
    text: str
    url: str


DECK_LINKS: Final[list[Callable[[HttpRequest, Deck], list[Link]]]] = []
# Beside an earlier revision, for its owner.
REVISION_LINKS: Final[list[Callable[[Deck, Revision], list[Link]]]] = []
STARTER_LINKS: Final[list[Callable[[str], list[Link]]]] = []  # given its slug

# Called once a visitor has signed in, to give the account what else they have made.
AFTER_SIGN_IN: Final[list[Callable[[Visitor, User], None]]] = []
