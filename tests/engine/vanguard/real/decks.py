"""The playable classic cards, and random legal decks of them."""

from collections import Counter
from functools import cache

from engine.core.decks import Deck
from engine.core.randomness import Stream, derive
from engine.vanguard.possibility import COPIES
from engine.vanguard.strategy.summaries import summary_of
from engine.vanguard.units import FIRST_VANGUARD
from tests.pools import classic_vanguard

NOT_AS_FIRST_VANGUARD = {"Barcgal", "Lizard Soldier, Conroe"}
MOST_SENTINELS = 4
_GUEST_ODDS = 25
_PARTS = (
    (8, lambda unit: not unit.trigger and unit.grade >= 3),
    (11, lambda unit: not unit.trigger and unit.grade == 2),
    (13, lambda unit: not unit.trigger and unit.grade == 1),
    (2, lambda unit: not unit.trigger and unit.grade == 0),
    (4, lambda unit: unit.trigger == "heal"),
    (12, lambda unit: unit.trigger not in (None, "heal")),
)


@cache
def playable():
    """By key."""
    return {card.key: card.definition() for card in classic_vanguard() if card.is_automated}


def random_deck(seed):
    """Mostly of one clan, and with the cards that its cards name, so that abilities fire."""
    chance, pool = Stream(derive("deck", seed)), list(playable().values())
    clan, units = pool[chance.below(len(pool))].clans[0], []
    for size, belongs in _PARTS:
        part, full = [unit for unit in pool if belongs(unit)], len(units) + size
        while missing := full - len(units):
            room_for = _room_in(units)
            unit = _next_card([unit for unit in part if room_for(unit)], clan, units, chance)
            units += [unit] * min(1 + chance.below(COPIES), room_for(unit), missing)
    copies = Counter(units)
    first = (unit.key for unit in copies if unit.grade == 0 and unit.name not in NOT_AS_FIRST_VANGUARD)
    return Deck(f"{clan} {seed}", tuple(copies.items()), ((FIRST_VANGUARD, tuple(first)),))


def _room_in(units):
    copies, sentinels = Counter(unit.name for unit in units), sum(unit.sentinel for unit in units)

    def room_for(unit):
        room = (COPIES if unit.limit is None else unit.limit) - copies[unit.name]
        return min(room, MOST_SENTINELS - sentinels) if unit.sentinel else room

    return room_for


def _next_card(candidates, clan, units, chance):
    wanted = {name for unit in units for name in summary_of(unit).names} - {unit.name for unit in units}
    named = [unit for unit in candidates if unit.name in wanted]
    of_the_clan = [unit for unit in candidates if clan in unit.clans]
    choice = named or (chance.below(_GUEST_ODDS) and of_the_clan) or candidates
    return choice[chance.below(len(choice))]
