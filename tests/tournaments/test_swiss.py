from fractions import Fraction
from itertools import pairwise

from hypothesis import given
from hypothesis import strategies as st

from tournaments.swiss.results import Result
from tournaments.swiss.standings import SYSTEMS, THIRD, Term, Working, standings, workings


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
