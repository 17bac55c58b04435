"""CPU time of pairing a round, beside two libraries that match the full graph, and of standings."""

import random
import statistics
import time
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import combinations
from typing import Any, NamedTuple, TypeVar

import networkx
import rustworkx

from tournaments.swiss.pairing import pair
from tournaments.swiss.results import Player, Result
from tournaments.swiss.standings import Standing, standings

T = TypeVar("T")
Pairs = Iterable[tuple[int, int]]  # of places in the table
Edges = list[tuple[int, int, int]]

GAMES = [(2, 0), (2, 1), (1, 2), (0, 2)] * 5 + [(1, 1)]
REMATCH = 10**9


class Round(NamedTuple):
    number: int
    before: list[Result]
    table: list[Standing]


def event(size: int, rounds: int) -> Iterator[Round]:
    chance = random.Random(size)
    results: list[Result] = []
    for number in range(1, rounds + 1):
        table = standings(range(size), results, system="omw", seed="s")
        yield Round(number, results, table)
        results = results + [Result(a, b, *chance.choice(GAMES)) for a, b, _ in pair(table, seed=str(number))]


def timed(work: Callable[[], T], *, runs: int) -> tuple[float, T]:
    times = []
    for _ in range(runs):
        started = time.process_time()
        answer = work()
        times.append(time.process_time() - started)
    return statistics.median(times), answer


def by_networkx(size: int, edges: Edges) -> Callable[[], Pairs]:
    graph: Any = networkx.Graph()
    graph.add_nodes_from(range(size))
    graph.add_weighted_edges_from(edges)
    return partial(networkx.max_weight_matching, graph, maxcardinality=True)


def by_rustworkx(size: int, edges: Edges) -> Callable[[], Pairs]:
    graph: rustworkx.PyGraph[int, int] = rustworkx.PyGraph()
    graph.add_nodes_from(range(size))
    graph.add_edges_from(edges)
    return partial(rustworkx.max_weight_matching, graph, max_cardinality=True, weight_fn=int)


def compare(round_: Round, library: str, prepare: Callable[[int, Edges], Callable[[], Pairs]]) -> None:
    """The library is timed on a graph that is already built, and `pair` on all its work."""
    table = round_.table
    places: dict[Player | None, int] = {row.player: place for place, row in enumerate(table)}

    def cost(one: int, other: int) -> int:
        have_met = table[other].player in table[one].card.opponents
        return REMATCH * have_met + (table[one].score - table[other].score) ** 2

    edges = [(a, b, 2 * REMATCH - cost(a, b)) for a, b in combinations(range(len(table)), 2)]
    their_time, theirs = timed(prepare(len(table), edges), runs=1)
    our_time, ours = timed(partial(pair, table, seed="s"), runs=9)
    our_cost = sum(cost(places[a], places[b]) for a, b, _ in ours)
    their_cost = sum(cost(a, b) for a, b in theirs)
    print(
        f"{len(table):,} players, round {round_.number}: {1000 * our_time:.1f} ms at cost {our_cost}; "
        f"{library} {their_time:.2f} s at cost {their_cost}; {their_time / our_time:,.0f} times as fast"
    )
    assert our_cost == their_cost


def measure_growth(size: int) -> None:
    times = {}
    for round_ in event(size, 15):
        times[round_.number], _ = timed(partial(pair, round_.table, seed="s"), runs=3)
    ranking, _ = timed(partial(standings, range(size), round_.before, system="omw", seed="s"), runs=5)
    print(
        f"{size:,} players: round 6 in {1000 * times[6]:.0f} ms, the slowest of 15 in "
        f"{1000 * max(times.values()):.0f} ms; standings after 14 in {1000 * ranking:.0f} ms"
    )


def main() -> None:
    for size, library, prepare in ((256, "networkx", by_networkx), (2048, "rustworkx", by_rustworkx)):
        for round_ in event(size, 14):
            if round_.number in (6, 14):
                compare(round_, library, prepare)
    for size in (1000, 10_000):
        measure_growth(size)


if __name__ == "__main__":
    main()
