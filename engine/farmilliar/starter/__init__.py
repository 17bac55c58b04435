"""The cards that ship (H9): three bands of one witch-ridden village, each a deck of 40."""

from typing import Final

from engine.farmilliar.starter.attic import ATTIC
from engine.farmilliar.starter.barnyard import BARNYARD
from engine.farmilliar.starter.bog import BOG

DECKS: Final = (ATTIC, BARNYARD, BOG)
CARDS: Final = {face.key: face for deck in DECKS for face, _ in deck.cards}
