"""Brackets and round robins, on plain values."""

from collections import Counter
from itertools import combinations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tournaments.swiss import brackets, round_robin
from tournaments.swiss.brackets import Gap


def played_out(players, lives, pick):
    """The last state of the bracket, and each (wave, winner, loser). Player 0 is the top seed."""
    nodes, winners, decided = brackets.layout(players, lives=lives), {}, []
    for wave in range(1, nodes[-1].wave + 1):
        for bout in brackets.resolve(nodes, range(players), winners):
            if bout.node.wave == wave and bout.players:
                winner = winners[bout.node.key, *bout.players] = pick(bout.players)
                decided.append((wave, winner, sum(bout.players) - winner))
    return brackets.resolve(nodes, range(players), winners), decided


def test_eight_seeds_stand_as_usual():
    assert [seed + 1 for seed in brackets.seed_order(8)] == [1, 8, 4, 5, 2, 7, 3, 6]


@given(st.integers(2, 70), st.sampled_from([1, 2]), st.randoms(use_true_random=True))
def test_all_but_the_champion_lose_every_life_and_then_play_no_more(players, lives, chance):
    bouts, decided = played_out(players, lives, chance.choice)
    losses = Counter()
    for _, winner, loser in decided:
        assert max(losses[winner], losses[loser]) < lives
        losses[loser] += 1
    assert [player for player in range(players) if losses[player] < lives] == [bouts[-1].winner]
    assert max(Counter((wave, player) for wave, *two in decided for player in two).values()) == 1
    order = brackets.finishing_order(range(players), decided, lives=lives)
    last_wave = {player: wave for wave, *two in decided for player in two}
    assert order[0] == bouts[-1].winner
    assert order[1:] == sorted(order[1:], key=lambda player: (-last_wave[player], player))


@pytest.mark.parametrize("lives", [1, 2])
@pytest.mark.parametrize("players", [2, 3, 5, 6, 8, 13, 32, 512])
def test_without_upsets_the_best_seeds_get_the_byes_and_the_top_places(players, lives):
    _, decided = played_out(players, lives, min)
    byes = 2 ** (players - 1).bit_length() - players
    assert {player for wave, *two in decided if wave == 1 for player in two} == set(range(byes, players))
    assert len(decided) == lives * (players - 1)
    assert brackets.finishing_order(range(players), decided, lives=lives)[:4] == list(range(players))[:4]


def test_the_final_is_played_again_if_the_unbeaten_player_loses_it():
    picks = iter([0, 1, 1])
    assert played_out(2, 2, lambda two: next(picks))[1] == [(1, 0, 1), (2, 1, 0), (3, 1, 0)]


def test_a_result_stops_counting_when_its_players_no_longer_meet():
    winners = {("U1-1", 0, 3): 3, ("U1-2", 1, 2): 1, ("U2-1", 0, 1): 0}
    final = brackets.resolve(brackets.layout(4, lives=1), range(4), winners)[-1]
    assert (final.players, final.winner) == ((3, 1), Gap.UNKNOWN)


def test_a_match_for_third_place_beats_the_seeds():
    decided = [(1, "A", "D"), (1, "B", "C"), (2, "B", "A"), (2, "D", "C")]
    assert brackets.finishing_order("ABCD", decided, lives=1) == list("BADC")


@pytest.mark.parametrize("players", [*range(2, 12), 63, 64])
def test_in_a_round_robin_everybody_meets_everybody_once(players):
    rounds = [round_robin.meetings(players, n) for n in range(1, round_robin.length(players) + 1)]
    assert sorted(tuple(sorted(two)) for each in rounds for two in each) == list(
        combinations(range(players), 2)
    )
    assert all(len({place for two in each for place in two}) == players - players % 2 for each in rounds)


@given(st.integers(1, 31), st.integers(1, 63))
def test_an_odd_round_robin_takes_one_more_without_moving_anybody(half, number):
    assert set(round_robin.meetings(2 * half + 1, number)) < set(round_robin.meetings(2 * half + 2, number))
