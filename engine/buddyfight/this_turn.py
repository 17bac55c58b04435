"""What has happened in the turn, where a rule or a card cares."""

from typing import Final, Never

from engine.buddyfight.abilities.trees import Trigger
from engine.buddyfight.cards import Card

_NONE: Final[frozenset[Never]] = frozenset()


class ThisTurn:
    __slots__ = (
        "acts",
        "attacks",
        "extra_attack_phases",
        "happened",
        "has_called_impact_monster",
        "plays",
        "stands",
        "ties",
        "unlinked",
        "used",
    )

    def __init__(self) -> None:
        self.acts = 0
        self.attacks = 0
        self.plays = 0  # calls, equips and casts
        self.ties = 0  # at rock-paper-scissors
        self.extra_attack_phases = 0  # still to come
        self.has_called_impact_monster = False
        self.used: frozenset[tuple[object, ...]] = _NONE  # whatever is once per turn
        self.happened: frozenset[tuple[Card, Trigger]] = _NONE
        self.unlinked: frozenset[tuple[Card, int]] = _NONE  # stays whose Lifelink is nullified
        self.stands: dict[Card, int] = {}  # by Double or Triple Attack

    def use(self, allowances: list[tuple[object, ...]]) -> None:
        if allowances:
            self.used = self.used.union(allowances)

    def clone(self) -> "ThisTurn":
        twin = ThisTurn()
        twin.acts = self.acts
        twin.attacks = self.attacks
        twin.plays = self.plays
        twin.ties = self.ties
        twin.extra_attack_phases = self.extra_attack_phases
        twin.has_called_impact_monster = self.has_called_impact_monster
        twin.used = self.used
        twin.happened = self.happened
        twin.unlinked = self.unlinked
        twin.stands = self.stands.copy()
        return twin
