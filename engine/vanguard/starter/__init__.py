"""The cards that ship: four trial decks and some singles. Names and figures are facts; the trees are ours."""

from typing import Final

from engine.vanguard.starter import kagero, nova_grappler, oracle_think_tank, royal_paladin
from engine.vanguard.starter.singles import SINGLES

TRIAL_DECKS: Final = (royal_paladin.DECK, kagero.DECK, nova_grappler.DECK, oracle_think_tank.DECK)
UNITS_BY_NUMBER: Final = {
    f"{trial.code}/{place:03}EN": unit
    for trial in TRIAL_DECKS
    for place, (unit, _) in enumerate(trial.deck.cards, 1)
} | SINGLES
UNITS: Final = {unit.key: unit for unit in UNITS_BY_NUMBER.values()}
