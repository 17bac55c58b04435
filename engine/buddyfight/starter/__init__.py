"""The cards that ship: names and figures as facts, abilities as our own trees."""

from typing import Final

from engine.buddyfight.starter import danger_world, dragon_world, keyword_cards

TRIAL_DECKS: Final = (dragon_world.TRIAL_DECK, danger_world.TRIAL_DECK)
NUMBERED: Final = TRIAL_DECKS[0].numbered | TRIAL_DECKS[1].numbered | keyword_cards.NUMBERED
CARDS: Final = {card.key: card for card in NUMBERED.values()}
