from fractions import Fraction
from math import comb
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec import structs

from benchmarks.starters import seated
from engine.core.decks import laid_out
from tournaments.lab.plans import Batch, Plan
from tournaments.lab.statistics import Comparison, Rate

DIFFERENT = ("better", "worse")


def test_a_win_rate_has_wilsons_interval():
    assert Rate(81, 182).interval == pytest.approx((0.2553, 0.3662), abs=5e-5)  # Newcombe 1998, of 81 in 263
    assert [Rate(*games).lead for games in ((61, 39), (59, 41), (39, 61), (0, 0))] == [1, 0, -1, 0]


@pytest.mark.parametrize(
    ("gained", "lost"), [(0, 0), (5, 0), (6, 0), (1, 7), (30, 30), (400, 470), (650, 600)]
)
def test_the_p_value_is_that_of_a_fair_coin(gained, lost):
    tosses = gained + lost
    as_uneven = sum(comb(tosses, k) for k in range(tosses + 1) if abs(2 * k - tosses) >= abs(gained - lost))
    assert Comparison(10_000, gained, lost).p_value == pytest.approx(float(Fraction(as_uneven, 2**tosses)))


def test_verdicts():
    splits = [(6, 0), (0, 6), (5, 0), (0, 0)]  # a coin falls one way six times in 3.1% of tries, five in 6.3%
    assert [Comparison(100, *split).verdict for split in splits] == ["better", "worse", "unclear", "same"]


def test_equal_revisions_are_called_different_at_most_once_in_twenty():
    """Exactly: between equals, each shuffle that only one of them wins is the toss of a coin."""

    def error_rate(tosses):
        wrong = (k for k in range(tosses + 1) if Comparison(tosses, k, tosses - k).verdict in DIFFERENT)
        return Fraction(sum(comb(tosses, k) for k in wrong), 2**tosses)

    rates = [error_rate(tosses) for tosses in (*range(1, 120), 500)]
    assert Fraction(1, 25) < max(rates) <= Fraction(1, 20)


def test_so_it_is_with_real_games_that_differ_by_luck_alone():
    """One list in two layouts is equally good in both, yet is dealt differently."""
    deck, other = seated("buddyfight", 0, 1)
    reversed_ = structs.replace(deck, order=tuple(card.key for card in reversed(laid_out(deck))))
    plans = (
        Plan("buddyfight", "random", str(n), ((deck,), (reversed_,), (other,)), 2, False, 25)
        for n in range(40)
    )
    tests = [Batch(plan, range(25)).tallies[1, 2].comparison for plan in plans]
    assert sum(test.gained + test.lost for test in tests) > 300  # enough for it to go wrong
    assert sum(test.verdict in DIFFERENT for test in tests) <= 2


@given(st.integers(0, 300), st.integers(0, 300), st.integers(1, 2000))
def test_the_interval_never_contradicts_the_verdict(gained, lost, alike):
    test = Comparison(gained + lost + alike, gained, lost)
    low, high = test.interval
    assert (low > 0, high < 0) == (test.verdict == "better", test.verdict == "worse")


@pytest.mark.parametrize(("gain", "loss"), [(0.1, 0.1), (0.15, 0.05), (0.02, 0.4)])
def test_the_interval_holds_the_true_difference(gain, loss):
    chance, held = Random(1), 0
    for _ in range(1000):
        pairs = chance.choices("+-=", (gain, loss, 1 - gain - loss), k=200)
        low, high = Comparison(200, pairs.count("+"), pairs.count("-")).interval
        held += low <= gain - loss <= high
    assert 930 <= held <= 980
