import random
from collections import Counter
from itertools import combinations

import pytest
import rustworkx
from hypothesis import given
from hypothesis import strategies as st

from tournaments.swiss.pairing import Pairing, pair
from tournaments.swiss.results import Result
from tournaments.swiss.standings import ScoreCard, Standing, standings

DECISIVE = [(2, 0), (2, 1), (1, 2), (0, 2)]
DRAWISH = [*DECISIVE, (1, 1), (0, 0, 1)]


class Priorities:
    """The rules, written apart from the code under test: a pairing's cost is a tuple to compare."""

    def __init__(self, table, results, clubs):
        self.players = [row.player for row in table] + [None] * (len(table) % 2)
        self.scores = {row.player: row.score for row in table}
        self.played = {frozenset((result.a, result.b)) for result in results}
        byes = Counter(result.a for result in results if result.b is None and result.wins_a > result.wins_b)
        self.claims = {row.player: (byes[row.player] + 1) * len(table) - at for at, row in enumerate(table)}
        self.clubs = clubs

    def of_pair(self, a, b):
        if b is None:
            return 0, self.claims[a], 0, 0
        mates = a in self.clubs and self.clubs[a] == self.clubs.get(b)
        return frozenset((a, b)) in self.played, 0, (self.scores[a] - self.scores[b]) ** 2, mates

    def of(self, pairs):
        assert Counter(player for each in pairs for player in each[:2]) == Counter(self.players)
        return tuple(map(sum, zip(*(self.of_pair(*each[:2]) for each in pairs), strict=True)))

    def by_exhaustive_search(self):
        return min(map(self.of, every_pairing(self.players)))

    def by_full_graph(self):
        graph = rustworkx.PyGraph()
        graph.add_nodes_from(self.players)
        for (i, a), (j, b) in combinations(enumerate(self.players), 2):
            rematch, claim, squares, mates = self.of_pair(a, b)
            graph.add_edge(i, j, 10**22 - (rematch * 10**20 + claim * 10**13 + squares * 10**4 + mates))
        matching = rustworkx.max_weight_matching(graph, max_cardinality=True, weight_fn=int)
        return self.of([(graph[min(each)], graph[max(each)]) for each in matching])


def every_pairing(players):
    if not players:
        yield []
        return
    first, *rest = players
    for other in rest:
        for others in every_pairing([player for player in rest if player != other]):
            yield [(first, other), *others]


def rounds_of(size, rounds, chance, *, scores=DRAWISH, system="omw", clubs=0, absence=0.0):
    """Plays an event, and gives each round's pairing with the priorities that it had to follow."""
    club_of = {player: str(chance.randrange(clubs)) for player in range(size) if clubs and player % 5}
    results = []
    for number in range(rounds):
        table = standings(range(size), results, system=system, seed="s")
        table = [row for row in table if chance.random() >= absence] or table
        pairings = pair(table, seed=str(number), clubs=club_of)
        yield pairings, Priorities(table, results, club_of)
        results += [Result(a, b, *((2, 0) if b is None else chance.choice(scores))) for a, b, _ in pairings]


def tangle(size, chance):
    """A history that no Swiss would give, in which whole circles of neighbours have met each other."""
    levels = chance.sample(range(30), chance.randint(1, 6))
    scores = sorted(chance.choices(levels, [chance.choice([1, 2, 8]) for _ in levels], k=size), reverse=True)
    met = set()
    for _ in range(chance.randint(1, 5)):
        start = chance.randrange(size)
        met.update(combinations(range(start, min(size, start + chance.randint(2, 9))), 2))
    met.update(tuple(sorted(chance.sample(range(size), 2))) for _ in range(chance.randrange(2 * size)))
    results = [Result(a, b, 0, 0) for a, b in sorted(met)]
    results += [Result(player, None, 2, 0) for player in chance.choices(range(size), k=size // 2)]
    table = [Standing(player, score, (), ScoreCard()) for player, score in enumerate(scores)]
    for showing in (showing for result in results for showing in result.showings()):
        table[showing.player].card.add(showing)
    return table, results


@given(st.integers(1, 10), st.integers(1, 12), st.integers(0, 3), st.sampled_from([0, 0.2]), st.integers())
def test_no_pairing_of_a_small_event_is_better(size, rounds, clubs, absence, seed):
    for pairings, priorities in rounds_of(size, rounds, random.Random(seed), clubs=clubs, absence=absence):
        assert priorities.of(pairings) == priorities.by_exhaustive_search()


@pytest.mark.parametrize(
    ("size", "rounds", "options"),
    [
        (17, 19, {}),
        (24, 25, {"scores": DECISIVE, "clubs": 2}),
        (33, 30, {"scores": DECISIVE, "system": "wins"}),
        (64, 14, {"clubs": 3, "absence": 0.1}),
        (101, 14, {"system": "sos"}),
        (128, 12, {"scores": DECISIVE, "clubs": 1}),
        (255, 12, {"clubs": 20}),
        (256, 12, {"scores": DECISIVE}),
    ],
)
def test_every_round_costs_what_matching_the_full_graph_does(size, rounds, options):
    for pairings, priorities in rounds_of(size, rounds, random.Random(size), **options):
        assert priorities.of(pairings) == priorities.by_full_graph()


def test_tangled_histories_cost_what_matching_the_full_graph_does():
    for seed in range(400):
        chance = random.Random(seed)
        table, results = tangle(chance.randint(2, 48), chance)
        priorities = Priorities(table, results, {})
        assert priorities.of(pair(table, seed="s")) == priorities.by_full_graph(), seed


def test_the_bye_moves_up_to_spare_a_rematch():
    results = [Result("A", "B", 2, 0), Result("C", None, 0, 2)]
    table = sorted(standings("ABC", results, system="omw", seed="s"))
    assert pair(table, seed="s") == [Pairing("A", "C"), Pairing("B", None)]


def test_a_forced_rematch_is_marked():
    table = standings("AB", [Result("A", "B", 0, 2)], system="omw", seed="s")
    assert pair(table, seed="s") == [Pairing("B", "A", is_rematch=True)]


def test_nobody_to_pair():
    assert pair([], seed="s") == []


def test_the_best_table_comes_first_and_the_bye_last():
    table, _ = tangle(41, random.Random(1))
    *tables, bye = pair(table, seed="s")
    assert bye.b is None
    assert tables == sorted(tables)
    assert all(each.a < each.b for each in tables)


@pytest.mark.parametrize(("in_the_big_club", "together"), [(500, 0), (700, 200), (1000, 500)])
def test_a_large_field_keeps_together_only_the_club_mates_that_it_must(in_the_big_club, together):
    clubs = {player: "big" if player < in_the_big_club else "small" for player in range(1000)}
    pairings = pair(standings(clubs, [], system="omw", seed="s"), seed="s", clubs=clubs)
    assert sum(clubs[a] == clubs[b] for a, b, _ in pairings) == together


def test_the_seed_can_give_any_of_the_best_pairings():
    results = [Result(winner, winner + 3, 2, 0) for winner in range(3)]
    table = standings(range(6), results, system="omw", seed="s")
    # Any of three winners goes down, to either of the two losers that they have not met.
    assert len({tuple(pair(table, seed=str(seed))) for seed in range(100)}) == 6


def test_the_seed_shuffles_a_whole_score_group():
    table = standings(range(20), [], system="omw", seed="s")
    assert len({pair(table, seed=str(seed))[0].b for seed in range(200)}) == 19


def test_a_seed_always_gives_the_same_pairing():
    for seed in range(30):
        table, _ = tangle(40, random.Random(seed))
        assert pair(table, seed="s") == pair(table, seed="s")


def test_a_large_field_in_two_clubs_has_no_rematch_and_the_closest_scores():
    for pairings, priorities in rounds_of(2000, 6, random.Random(1), scores=DECISIVE, clubs=2):
        scores = sorted(priorities.scores.values())
        least = sum((high - low) ** 2 for low, high in zip(scores[::2], scores[1::2], strict=True))
        assert priorities.of(pairings)[:3] == (0, 0, least)
