"""The terms of a play that a glance at the table settles. Most cards have no others."""

from typing import Final

from engine.buddyfight.abilities import trees as t
from engine.buddyfight.abilities.phrases import DISCARD_A_CARD, YOUR_CENTRE_IS_EMPTY

_ANY_LIFE: Final = 10**9


class Needs:
    """A play whose needs are not met is illegal. One whose needs are met is legal, if they `are_all`."""

    __slots__ = (
        "are_all",
        "battle",
        "discards",
        "empty_centre",
        "gauge",
        "least_life",
        "most_life",
        "most_opposing_life",
        "opposing_turn",
    )

    def __init__(
        self, cost: tuple[t.Payment, ...], conditions: tuple[t.Condition, ...], target: t.Cards | None
    ) -> None:
        """The target is not among what `are_all` speaks of."""
        self.gauge = sum([part.count for part in cost if isinstance(part, t.PayGauge)])
        self.least_life = sum([part.count for part in cost if isinstance(part, t.PayLife)])
        self.discards = cost.count(DISCARD_A_CARD)
        self.most_life = _ANY_LIFE
        self.most_opposing_life = _ANY_LIFE
        self.battle = target is not None and _is_in_battle(target)
        self.opposing_turn = False
        self.empty_centre = False
        counted = [part for part in cost if isinstance(part, t.PayGauge | t.PayLife)]
        self.are_all = len(counted) + self.discards == len(cost)
        for condition in conditions:
            self._add(condition)

    def _add(self, condition: t.Condition) -> None:
        if isinstance(condition, t.LifeAtMost) and condition.who == "you":
            self.most_life = min(self.most_life, condition.life)
        elif isinstance(condition, t.LifeAtMost):
            self.most_opposing_life = min(self.most_opposing_life, condition.life)
        elif isinstance(condition, t.UnderAttack):
            self.battle = self.opposing_turn = True
        elif condition == YOUR_CENTRE_IS_EMPTY:
            self.empty_centre = True
        else:
            self.are_all = False
            self.battle = self.battle or _takes_a_battle(condition)


def _takes_a_battle(condition: t.Condition) -> bool:
    if isinstance(condition, t.Count):
        return condition.at_least > 0 and _is_in_battle(condition.cards)
    return isinstance(condition, t.FighterAttacked | t.LinkAttack)


def _is_in_battle(cards: t.Cards) -> bool:
    return cards.match is not None and cards.match.battling is not None
