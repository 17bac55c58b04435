"""The cheapest way to pair everybody, whatever a pair costs. Its time grows with the cube of their number."""

from collections.abc import Callable, Sequence
from itertools import combinations
from typing import Final

import rustworkx

from engine.core.randomness import Stream

Pair = tuple[int, int]

_LOTS: Final = 2**32


def cheapest_pairs(members: Sequence[int], cost: Callable[[int, int], int], chance: Stream) -> list[Pair]:
    """Each pair also draws a lot, so that ties are settled by the seed and not by the library's whims."""
    above_all_lots = len(members) * _LOTS
    edges = [
        (i, j, cost(one, other) * above_all_lots + chance.below(_LOTS))
        for (i, one), (j, other) in combinations(enumerate(members), 2)
    ]
    ceiling = 1 + max((price for _, _, price in edges), default=0)
    graph: rustworkx.PyGraph[int, int] = rustworkx.PyGraph()
    graph.add_nodes_from(members)
    graph.add_edges_from(edges)
    chosen = rustworkx.max_weight_matching(
        graph, max_cardinality=True, weight_fn=lambda price: ceiling - price
    )
    return [(members[i], members[j]) for i, j in sorted(map(sorted, chosen))]
