"""Exact chances of drawing what a player needs in time. Plain Python on plain values."""

from collections import defaultdict
from collections.abc import Sequence
from fractions import Fraction
from typing import Literal, NamedTuple

# How returned cards go back: shuffled in before the redraw, or to the bottom and shuffled in after it.
Mulligan = Literal["none", "shuffled", "bottom"]
_Chances = dict[frozenset[int], Fraction]  # of each set of needs that may still be unmet


class Need(NamedTuple):
    """One card of a kind, within so many draws after the opening hand. No card is of two kinds."""

    copies: int
    draws: int


def chance_of(needs: Sequence[Need], *, deck: int, hand: int, mulligan: Mulligan) -> Fraction:
    """That every need is met in time, if a mulligan keeps one card for each need and returns the rest.

    While a need is unmet, all its copies are still in the deck, so only the set of unmet needs matters.
    """
    hand = min(hand, deck)
    chances = _after_drawing(needs, {frozenset(range(len(needs))): Fraction(1)}, deck, hand)
    if mulligan != "none":
        redrawn: _Chances = defaultdict(Fraction)
        for unmet, chance in chances.items():
            returned = hand - (len(needs) - len(unmet))
            left = deck - hand + returned * (mulligan == "shuffled")
            for still_unmet, then in _after_drawing(needs, {unmet: chance}, left, returned).items():
                redrawn[still_unmet] += then
        chances = redrawn
    drawn = 0
    for index, need in sorted(enumerate(needs), key=lambda each: each[1].draws):
        chances = _after_drawing(needs, chances, deck - hand - drawn, need.draws - drawn)
        chances = {unmet: chance for unmet, chance in chances.items() if index not in unmet}
        drawn = need.draws
    return sum(chances.values(), Fraction(0))


def _after_drawing(needs: Sequence[Need], chances: _Chances, deck: int, cards: int) -> _Chances:
    for left in range(deck, max(deck - cards, 0), -1):
        after: _Chances = defaultdict(Fraction)
        for unmet, chance in chances.items():
            for index in unmet:
                after[unmet - {index}] += chance * Fraction(needs[index].copies, left)
            after[unmet] += chance * Fraction(left - sum(needs[index].copies for index in unmet), left)
        chances = {unmet: chance for unmet, chance in after.items() if chance}
    return chances
