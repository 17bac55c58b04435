"""Ratings by Weng and Lin's Bayesian form of the Bradley-Terry model, on a scale like that of chess."""

from collections import defaultdict
from collections.abc import Iterable
from typing import Final, NamedTuple

from openskill.models import BradleyTerryFull

from tournaments.swiss.results import Player, Result


class Rating(NamedTuple):
    value: float
    deviation: float


NEWCOMER: Final = Rating(1500, 200)
# `beta` is the luck in one match. `tau` is how far skill drifts between two, so that no rating sets hard.
_MODEL: Final = BradleyTerryFull(mu=NEWCOMER.value, sigma=NEWCOMER.deviation, beta=150, tau=10)


class Step(NamedTuple):
    result: int  # its place among those given
    rating: Rating  # after it


def rate(results: Iterable[Result]) -> dict[Player, list[Step]]:
    """Each player's rating after each of their matches. A bye or a double loss compares nobody."""
    steps: defaultdict[Player, list[Step]] = defaultdict(list)
    for place, result in enumerate(results):
        if result.b is None or result.double_loss:
            continue
        sides = steps[result.a], steps[result.b]
        before = [[_MODEL.rating(*(side[-1].rating if side else NEWCOMER))] for side in sides]
        ranks = [1.0 + (result.wins_a < result.wins_b), 1.0 + (result.wins_b < result.wins_a)]
        for side, [after] in zip(sides, _MODEL.rate(before, ranks=ranks), strict=True):
            side.append(Step(place, Rating(after.mu, after.sigma)))
    return dict(steps)
