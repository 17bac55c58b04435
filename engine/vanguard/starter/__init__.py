"""The cards that ship: the first four trial decks. Names and figures are facts; the trees are ours."""

from typing import Final

from engine.vanguard.starter import kagero, nova_grappler, oracle_think_tank, royal_paladin

TRIAL_DECKS: Final = (royal_paladin.DECK, kagero.DECK, nova_grappler.DECK, oracle_think_tank.DECK)
UNITS: Final = {unit.key: unit for trial in TRIAL_DECKS for unit, _ in trial.deck.cards}
