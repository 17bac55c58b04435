"""The exact odds, against closed forms, against every order of a small deck, and against a simulation."""

import random
from collections import Counter
from datetime import date
from fractions import Fraction
from itertools import permutations
from math import comb

import pytest

from decks.builder.odds import Need, chance_of
from decks.builder.playtest import Playtest
from decks.builder.reading import read_deck
from tests.data import TD01

TODAY = date(2026, 1, 1)


@pytest.mark.parametrize(("deck", "copies", "draws"), [(49, 4, 0), (49, 1, 3), (50, 16, 7), (8, 1, 9)])
def test_one_card_is_hypergeometric(deck, copies, draws):
    def miss(seen):
        return Fraction(comb(deck - copies, min(seen, deck)), comb(deck, min(seen, deck)))

    assert chance_of([Need(copies, draws)], deck=deck, hand=5, mulligan="none") == 1 - miss(5 + draws)
    assert chance_of([Need(copies, draws)], deck=deck, hand=5, mulligan="shuffled") == 1 - miss(5) * miss(
        5 + draws
    )


def test_a_curve_against_every_order_of_a_small_deck():
    orders = list(permutations([1, 1, 2, 2, 3, 0, 0]))
    on_curve = sum(all(grade in order[: 2 + grade] for grade in (1, 2, 3)) for order in orders)
    needs = [Need(2, 1), Need(2, 2), Need(1, 3)]
    assert chance_of(needs, deck=7, hand=2, mulligan="none") == Fraction(on_curve, len(orders))


def rides_on_curve(grades, chance, checks_from, to_bottom):
    """Plays the first three turns with real cards."""
    deck = chance.sample(grades, len(grades))
    hand, deck = deck[:5], deck[5:]
    kept = [grade for grade in (1, 2, 3) if grade in hand]
    deck += (Counter(hand) - Counter(kept)).elements()
    if not to_bottom:
        chance.shuffle(deck)
    hand, deck = kept + deck[: 5 - len(kept)], deck[5 - len(kept) :]
    chance.shuffle(deck)
    for turn in (1, 2, 3):
        hand.append(deck.pop())
        if turn not in hand:
            return False
        if turn >= checks_from:
            hand.append(deck.pop())
    return True


@pytest.mark.parametrize("slug", ["vanguard-classic", "vanguard-premium"])
def test_riding_on_curve_against_a_simulation(classic, slug):
    contents = read_deck(TD01, type(classic).objects.named(slug))
    grades = [line.card.facts["grade"] for line in contents.lines for _ in range(line.count)]
    grades.remove(0)
    chance, games = random.Random(3), 20_000
    for odds, checks_from in zip(Playtest(contents, TODAY).curve_odds(), (9, 2, 1), strict=True):
        wins = sum(
            rides_on_curve(grades, chance, checks_from, slug == "vanguard-premium") for _ in range(games)
        )
        assert odds.with_mulligan == pytest.approx(wins / games, abs=0.01)  # over three standard errors


def test_a_sample_hand_keeps_what_is_not_returned_and_loses_no_card(classic):
    test = Playtest(read_deck(TD01, classic), TODAY)
    assert ([line.name for line in test.set_aside], test.size) == (["Stardust Trumpeter"], 49)
    first, _ = test.hand("seed", [], 0)
    hand, drawn = test.hand("seed", [0, 3], 60)
    assert [hand[at] for at in (1, 2, 4)] == [first[at] for at in (1, 2, 4)]
    assert hand != first
    assert Counter(line.name for line in hand + drawn) == {line.name: line.count for line in test.lines}
