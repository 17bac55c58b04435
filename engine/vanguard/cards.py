"""Physical cards, and the indexes of who listens for what. Built once for a set of decks; never changed."""

from collections.abc import Iterable, Sequence
from functools import lru_cache

from engine.core.boards import UNKNOWN
from engine.core.decks import Deck
from engine.core.errors import NotAutomated
from engine.core.messages import Action
from engine.vanguard.abilities.exactness import can_be_played_exactly
from engine.vanguard.abilities.trees import Act, Auto, Cont, This
from engine.vanguard.units import Unit
from engine.vanguard.zones import PILES, REAR_CIRCLES


class Card:
    """One copy of a unit. Where it is, and what has happened to it, is kept by the state."""

    __slots__ = (
        "acts",
        "autos",
        "calls",
        "conts",
        "grade",
        "index",
        "key",
        "known",
        "owner",
        "skill",
        "unit",
    )

    def __init__(self, index: int, owner: int, unit: Unit) -> None:
        self.index = index
        self.owner = owner
        self.unit = unit
        self.key = unit.key
        self.known = unit.key != UNKNOWN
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
        units = {card.key: card.unit for card in self.cards}.values()
        if inexact := [unit.key for unit in units if not all(map(can_be_played_exactly, unit.abilities))]:
            raise NotAutomated(inexact)
        act_zones = {zone for card in self.cards for _, act in card.acts for zone in act.zones}
        self.act_piles = [pile for pile in PILES if pile in act_zones]

    def _index(self, card: Card) -> None:
        for number, ability in enumerate(card.unit.abilities, 1):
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


def box_for(decks: Sequence[Deck[Unit]]) -> Box:
    return _cached_box(tuple(decks))


@lru_cache(maxsize=16)
def _cached_box(decks: tuple[Deck[Unit], ...]) -> Box:
    # Sorted, so that the order in which a list was typed does not change the shuffle.
    return Box(
        sorted((unit for unit, count in deck.cards for _ in range(count)), key=lambda unit: unit.key)
        for deck in decks
    )
