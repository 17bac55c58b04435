"""Physical cards, and the indexes of who listens for what. Built once for a set of decks; never changed."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import Final

from engine.core.decks import Deck
from engine.core.errors import NotAutomated
from engine.core.messages import Action
from engine.vanguard.abilities.phrases import OPPOSING_REAR_GUARD_DROPPED
from engine.vanguard.abilities.trees import Ability, Act, Auto, Choose, Cont, This
from engine.vanguard.units import Unit
from engine.vanguard.zones import DECK, HAND, PILES, REAR_CIRCLES

# Asking only the player who holds such a card would give the hand away. So after these events a player is
# always asked, and an AUTO can work from hand after these alone.
HAND_WINDOWS: Final = (OPPOSING_REAR_GUARD_DROPPED,)


class Card:
    """One copy of a unit. Where it is, and what has happened to it, is kept by the state."""

    __slots__ = ("acts", "autos", "calls", "conts", "grade", "index", "key", "owner", "skill", "unit")

    def __init__(self, index: int, owner: int, unit: Unit) -> None:
        self.index = index
        self.owner = owner
        self.unit = unit
        self.key = unit.key
        self.grade = unit.grade
        self.skill = unit.skill
        self.calls = tuple(Action(owner, "call", unit.key, to=circle) for circle in REAR_CIRCLES)
        self.acts: list[tuple[int, Act]] = []
        # Only what concerns this card itself. What concerns others is in the Box.
        self.conts: list[Cont] = []
        self.autos: dict[str, list[tuple[int, Auto]]] = {}

    def __repr__(self) -> str:
        return f"<{self.key} of seat {self.owner}>"


class Box:
    """All the cards of one game."""

    __slots__ = ("act_piles", "auras", "cards", "watchers")

    def __init__(self, units_by_seat: Iterable[Iterable[Unit]]) -> None:
        self.cards: list[Card] = []
        self.watchers: dict[str, list[tuple[Card, int, Auto]]] = {}
        self.auras: list[tuple[Card, Cont]] = []
        for seat, units in enumerate(units_by_seat):
            for unit in units:
                self.cards.append(Card(len(self.cards), seat, unit))
                self._index(self.cards[-1])
        act_zones = {zone for card in self.cards for _, act in card.acts for zone in act.zones}
        self.act_piles = [pile for pile in PILES if pile in act_zones]

    def _index(self, card: Card) -> None:
        for number, ability in enumerate(card.unit.abilities, 1):
            if not _can_be_played_exactly(ability):
                raise NotAutomated([card.key])
            if isinstance(ability, Act):
                card.acts.append((number, ability))
            elif isinstance(ability, Cont):
                if isinstance(ability.target, This):
                    card.conts.append(ability)
                else:
                    self.auras.append((card, ability))
            elif isinstance(ability.when.who, This):
                card.autos.setdefault(ability.when.event, []).append((number, ability))
            else:
                self.watchers.setdefault(ability.when.event, []).append((card, number, ability))


def _can_be_played_exactly(ability: Ability) -> bool:
    if DECK in ability.zones:
        return False
    if isinstance(ability, Cont):
        return True
    # The parts of a cost are checked one by one, which is right only if no two compete for the same cards.
    sources = [
        zone for part in ability.cost if isinstance(part.target, Choose) for zone in part.target.among.zones
    ]
    if len(sources) > len(set(sources)):
        return False
    if isinstance(ability, Auto) and HAND in ability.zones:
        return bool(ability.cost) and ability.when in HAND_WINDOWS
    return True


def box_for(decks: Sequence[Deck[Unit]]) -> Box:
    return _cached_box(tuple(decks))


@lru_cache(maxsize=16)
def _cached_box(decks: tuple[Deck[Unit], ...]) -> Box:
    # Sorted, so that the order in which a list was typed does not change the shuffle.
    return Box(
        sorted((unit for unit, count in deck.cards for _ in range(count)), key=lambda unit: unit.key)
        for deck in decks
    )
