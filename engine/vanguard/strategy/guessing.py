"""Which cards a player has that a view does not show."""

from collections import Counter
from functools import lru_cache
from typing import Final

from engine.core.decks import Deck
from engine.vanguard.units import Trigger, Unit

_USUAL_COPIES: Final = 3  # of a card that has been seen
# A usual deck: so many cards of each grade and trigger, with the power and shield of a plain one.
_USUAL_DECK: Final[tuple[tuple[int, int, Trigger | None, int, int | None], ...]] = (
    (5, 0, "critical", 5000, 10000),
    (4, 0, "draw", 5000, 5000),
    (3, 0, "stand", 5000, 10000),
    (4, 0, "heal", 5000, 10000),
    (15, 1, None, 7000, 5000),
    (10, 2, None, 9000, 5000),
    (8, 3, None, 10000, None),
)


def rest_of(deck: Deck[Unit], seen: list[Unit]) -> list[Unit]:
    copies = Counter([unit.key for unit in seen])
    rest = [unit for unit, count in deck.cards for _ in range(count - copies[unit.key])]
    return sorted(rest, key=lambda unit: unit.key)


def guessed(seen: list[Unit], clans: tuple[str, ...], count: int) -> list[Unit]:
    """What a usual deck would still hold: more copies of the cards seen, and then plain units."""
    copies, distinct = Counter([unit.key for unit in seen]), {unit.key: unit for unit in seen}
    rest: list[Unit] = []
    for usual, grade, trigger, power, shield in _USUAL_DECK:
        alike = [unit for unit in distinct.values() if unit.grade == grade and unit.trigger == trigger]
        again = [unit for nth in range(_USUAL_COPIES) for unit in alike if copies[unit.key] <= nth]
        left = max(0, usual - sum([copies[unit.key] for unit in alike]))
        rest += (again + [_plain(clans, grade, trigger, power, shield)] * left)[:left]
    rest = rest or seen
    return [rest[index * len(rest) // count] for index in range(count)]


@lru_cache(maxsize=64)
def _plain(
    clans: tuple[str, ...], grade: int, trigger: Trigger | None, power: int, shield: int | None
) -> Unit:
    name = f"a guessed {trigger or grade} of {clans[0]}"
    return Unit(key=name, name=name, clans=clans, grade=grade, power=power, shield=shield, trigger=trigger)
