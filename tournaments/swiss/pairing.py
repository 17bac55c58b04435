"""Swiss pairing as a least-cost perfect matching.

In order of priority: everybody is paired; the fewest rematches; the bye goes to the lowest-placed of those
with the fewest byes; the least sum of squared score differences. The seed decides what is left.
"""

from collections.abc import Sequence
from itertools import combinations
from typing import NamedTuple

import rustworkx

from engine.core.randomness import Stream
from tournaments.swiss.results import Player
from tournaments.swiss.standings import Standing


class Pairing(NamedTuple):
    a: Player  # the higher placed
    b: Player | None  # None for the bye
    is_rematch: bool = False


def pair(table: Sequence[Standing], *, seed: str) -> list[Pairing]:
    """`table` holds those who play this round, best first. So does the answer, with the bye last."""
    costs = _Costs(table)
    places = list(range(len(table) + len(table) % 2))  # in an odd field, the extra place is the bye
    Stream(seed).shuffle(places)
    graph: rustworkx.PyGraph[int, int] = rustworkx.PyGraph(multigraph=False)
    graph.add_nodes_from(places)
    graph.add_edges_from(
        [
            (i, j, costs.ceiling - costs.of(places[i], places[j]))
            for i, j in combinations(range(len(places)), 2)
        ]
    )
    matching = rustworkx.max_weight_matching(graph, max_cardinality=True, weight_fn=int)
    pairs = sorted(sorted((places[i], places[j])) for i, j in matching)
    pairings = [costs.pairing(high, low) for high, low in pairs]
    return sorted(pairings, key=lambda pairing: pairing.b is None)


class _Costs:
    """Each priority weighs more than everything below it can add up to."""

    def __init__(self, table: Sequence[Standing]) -> None:
        self.table = table
        self.met = [{each.opponent for each in row.card.showings} for row in table]
        byes = [sum(each.is_bye for each in row.card.showings) for row in table]
        by_claim = sorted(range(len(table)), key=lambda place: (byes[place], -place))
        self.bye_rank = {place: rank for rank, place in enumerate(by_claim)}
        scores = [row.score for row in table]
        self.bye_weight = len(table) * (max(scores, default=0) - min(scores, default=0)) ** 2 + 1
        self.rematch_weight = (len(table) + 1) * self.bye_weight
        self.ceiling = 2 * self.rematch_weight

    def of(self, one: int, other: int) -> int:
        high, low = (one, other) if one < other else (other, one)
        if low == len(self.table):
            return self.bye_rank[high] * self.bye_weight
        gap = self.table[high].score - self.table[low].score
        return gap * gap + (self.table[low].player in self.met[high]) * self.rematch_weight

    def pairing(self, high: int, low: int) -> Pairing:
        if low == len(self.table):
            return Pairing(self.table[high].player, None)
        opponent = self.table[low].player
        return Pairing(self.table[high].player, opponent, opponent in self.met[high])
