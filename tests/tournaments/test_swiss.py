import csv
from fractions import Fraction
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.data import shared
from tournaments.swiss.pairing import pair
from tournaments.swiss.results import Result
from tournaments.swiss.standings import SYSTEMS, THIRD, Term, Working, standings, workings

PUBLISHED = [
    *("cobra-035", "cobra-090", "topdeck-092", "topdeck-trios-017"),
    *(f"melee-{size:03}" for size in (9, 26, 64, 134, 262, 323, 384, 609)),
]


def test_tiebreaks_by_hand():
    results = [
        Result("A", "B", 2, 1),
        Result("C", None, 2, 0),
        Result("A", "C", 1, 1, 1),
        Result("B", None, 2, 0),
    ]
    table = standings("ABC", results, system="omw", seed="s")
    # Match-win rates: A 4/6, B 3/6, C 4/6. Game-win rates: A 10/18, B 9/15, C 10/15.
    assert [(row.player, row.score, row.tiebreaks) for row in table] == [
        ("C", 4, (Fraction(2, 3), Fraction(2, 3), Fraction(5, 9))),
        ("A", 4, (Fraction(7, 12), Fraction(5, 9), Fraction(19, 30))),
        ("B", 3, (Fraction(2, 3), Fraction(3, 5), Fraction(5, 9))),
    ]


def test_wins_then_opponents_then_their_opponents():
    results = [Result("A", "B", 1, 0), Result("C", "D", 1, 0), Result("A", "C", 1, 0), Result("B", "D", 1, 0)]
    best = standings("ABCD", results, system="wins", seed="s")[0]
    assert (best.player, best.score, best.tiebreaks) == ("A", 2, (Fraction(1, 2), Fraction(2, 3)))


def test_the_seed_breaks_an_exact_tie():
    assert {standings("AB", [], system="omw", seed=str(seed))[0].player for seed in range(20)} == {"A", "B"}


def test_workings_by_hand():
    results = [
        Result("A", "B", 2, 0),
        Result("C", None, 2, 0),
        Result("A", "C", 1, 2),
        Result("B", None, 0, 2),
    ]
    half, b_floored = Fraction(1, 2), Term("B", THIRD, 0, 6, floored=True)
    assert workings("A", "ABC", results, system="omw") == [
        Working("omw", Fraction(2, 3), [b_floored, Term("C", 1, 6, 6)]),
        Working("gw", Fraction(3, 5), [Term("A", Fraction(3, 5), 9, 15)]),
        Working("ogw", Fraction(17, 30), [b_floored._replace(whole=12), Term("C", Fraction(4, 5), 12, 15)]),
    ]
    assert workings("A", "ABC", results, system="wins")[1].terms == [Term("B", half), Term("C", half)]
    assert workings("A", "ABC", results, system="sos")[0].terms == [Term("B", 0, 0, 2), Term("C", 6, 12, 2)]


@given(
    st.sampled_from(list(SYSTEMS)), st.fractions(0, 1, max_denominator=100), st.randoms(use_true_random=False)
)
def test_the_table_agrees_with_the_workings(system, floor, chance):
    results = [
        Result(*chance.sample(range(6), 2), *(chance.randrange(3) for _ in range(3)))
        for _ in range(chance.randrange(12))
    ]
    table = standings(range(6), results, system=system, seed="s", floor=floor)
    assert all((a.score, a.tiebreaks) >= (b.score, b.tiebreaks) for a, b in pairwise(table))
    for row in table:
        explained = workings(row.player, range(6), results, system=system, floor=floor)
        assert row.tiebreaks == tuple(working.value for working in explained)


def rows_of(name):
    return list(csv.DictReader(shared(f"events/{name}").read_text().splitlines()))


def result_of(row):
    players = row["player_a"], row["player_b"] or None
    if row["wins_a"] == "L":
        return Result(*players, 0, 0, double_loss=True)
    return Result(*players, int(row["wins_a"]), int(row["wins_b"]), int(row["draws"]))


@pytest.mark.parametrize("name", PUBLISHED)
def test_published_standings(name):
    published, results = (
        rows_of(f"{name}.standings.csv"),
        list(map(result_of, rows_of(f"{name}.results.csv"))),
    )
    system = "sos" if name.startswith("cobra") else "omw"
    floor = Fraction(33, 100) if name.startswith("topdeck") else THIRD
    players = {each.player for result in results for each in result.showings()} | {
        row["player"] for row in published
    }
    ours = {
        row.player: (row.score, *row.tiebreaks)
        for row in standings(players, results, system=system, seed="", floor=floor)
    }
    for row in published:
        for column, figure in zip(SYSTEMS[system].columns, ours[row["player"]], strict=True):
            if row.get(column) and (name, column) != ("melee-609", "gw"):  # it publishes GW without the floor
                assert float(figure) == pytest.approx(float(row[column]), abs=1e-6), (row, column)
    # A cut decided some top eights. melee-323 misorders tied players, and melee-609 orders by its own GW.
    depth = {"melee-323": 1, "melee-609": 2}.get(name)
    assert all(ours[a["player"]][:depth] >= ours[b["player"]][:depth] for a, b in pairwise(published[8:]))


def every_pairing(players):
    if not players:
        yield []
        return
    first, *rest = players
    for other in rest:
        for others in every_pairing([player for player in rest if player != other]):
            yield [(first, other), *others]


def cost(pairs, table, results):
    """The stated priorities, in order, as a tuple to compare."""
    places, scores = [row.player for row in table], {row.player: row.score for row in table}
    played = [{result.a, result.b} for result in results]
    tables = [(a, b) for a, b in pairs if b is not None]
    return (
        sum({a, b} in played for a, b in tables),
        [(played.count({a, None}), -places.index(a)) for a, b in pairs if b is None],
        sum((scores[a] - scores[b]) ** 2 for a, b in tables),
    )


@given(st.integers(2, 9), st.integers(1, 8), st.randoms(use_true_random=False))
def test_pairing_is_the_best_that_exhaustive_search_finds(size, rounds, chance):
    results = []
    for number in range(rounds):
        table = standings(range(size), results, system="omw", seed="s")
        pairs = [(each.a, each.b) for each in pair(table, seed=str(number))]
        assert sorted(player for two in pairs for player in two if player is not None) == list(range(size))
        others = every_pairing([*range(size), *[None] * (size % 2)])
        assert cost(pairs, table, results) == min(cost(other, table, results) for other in others)
        for a, b in pairs:
            results.append(Result(a, b, *((2, 0) if b is None else chance.choice([(1, 0), (0, 1), (0, 0)]))))


def test_the_seed_decides_what_the_priorities_leave_open():
    table = standings("ABCD", [], system="omw", seed="s")
    assert pair(table, seed="1") == pair(table, seed="1")
    assert len({tuple(pair(table, seed=str(seed))) for seed in range(40)}) == 3
