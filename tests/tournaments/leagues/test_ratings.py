from math import exp, sqrt

import pytest
from hypothesis import given
from hypothesis import strategies as st

from foundation.accounts.actors import SYSTEM
from tests.tournaments.leagues.seasons import ABCD, DCBA, count, player, run
from tests.tournaments.running import match_of, pair, seat, win
from tournaments.events import penalties, results, services
from tournaments.events.models import Match
from tournaments.leagues.ladders import ladders_of
from tournaments.leagues.profiles import Profile, finishes
from tournaments.swiss.ratings import rate
from tournaments.swiss.results import Result


def by_the_formula(matches):
    """Weng and Lin's Bradley-Terry update for two players, with beta 150 and a drift of 10."""
    known = {}
    for a, b, score in matches:
        before = {p: (mu, s * s + 10**2) for p in (a, b) for mu, s in [known.get(p, (1500, 200))]}
        c = sqrt(before[a][1] + before[b][1] + 2 * 150**2)
        for own, other, got in ((a, b, score), (b, a, 1 - score)):
            mu, variance = before[own]
            chance = 1 / (1 + exp((before[other][0] - mu) / c))
            learnt = sqrt(variance) / c * variance / c**2 * chance * (1 - chance)
            known[own] = mu + variance / c * (got - chance), sqrt(variance * (1 - learnt))
    return known


def ratings(organisation, teams=False):
    return {
        ladder.game.slug: {rung.contender.name: round(rung.rating.value) for rung in ladder.rungs}
        for ladder in ladders_of(organisation, teams=teams)
    }


@given(st.lists(st.tuples(st.permutations("ABCD"), st.integers(0, 2), st.integers(0, 2)), max_size=20))
def test_ratings_follow_the_formula(drawn):
    found = rate(Result(order[0], order[1], a, b) for order, a, b in drawn)
    expected = by_the_formula((order[0], order[1], 0.5 if a == b else a > b) for order, a, b in drawn)
    assert {name: steps[-1].rating for name, steps in found.items()} == {
        name: pytest.approx(rating) for name, rating in expected.items()
    }


def test_byes_and_double_losses_move_nothing():
    assert rate([Result("A", None, 2, 0), Result("A", "B", 0, 0, double_loss=True)]) == {}


def test_ratings_go_by_date_and_follow_a_correction(season):
    later, earlier = count(season, "A>B"), count(season, "B>A")
    services.change_event(event=later, date=earlier.date.replace(month=6), by=SYSTEM)
    expected = by_the_formula([("B", "A", 1), ("A", "B", 1)])
    assert ratings(season.organisation) == {"vanguard": {name: round(expected[name][0]) for name in "AB"}}
    win(match_of(earlier, "A"), "A", correct=True)
    assert ratings(season.organisation)["vanguard"]["A"] == round(by_the_formula([("A", "B", 1)] * 2)["A"][0])


def test_only_played_results_are_rated(season):
    event = run(season, "ABCDEFG", rounds=0)
    played, ruled, simulated, _bye = pair(event).matches.all()
    win(played, played.a.name)
    penalties.give_penalty(seat=seat(event, ruled.a.name), kind="match-loss", reason="Late", by=SYSTEM)
    Match.objects.filter(pk=simulated.pk).update(source="simulated", wins_a=1)
    assert ratings(season.organisation) == {"vanguard": {played.a.name: 1557, played.b.name: 1443}}


def test_each_game_and_organisation_has_its_own_and_teams_are_rated_as_teams(new_season, tag):
    season = new_season()
    count(season, "A>B")
    count(new_season(format=type(tag).objects.named("buddyfight")), "B>A")
    count(new_season(organisation="Elsewhere"), "B>A")
    run(new_season(format=tag), ["Knights: B, C", "Rooks: A, D"])
    assert ratings(season.organisation) == {
        "vanguard": {"A": 1557, "B": 1443},
        "buddyfight": {"B": 1557, "A": 1443},
    }
    assert ratings(season.organisation, teams=True) == {"vanguard": {"Knights": 1557, "Rooks": 1443}}


def test_a_seat_of_a_team_rates_its_two_players(new_event):
    event = new_event(["X: A, B, C", "Y: D, E, F"], preset="trios")
    match = pair(event).matches.get()
    results.report_result(match=match, wins={seat(event, "E").entry_id: 1}, board=2, by=SYSTEM)
    assert ratings(event.organisation) == {"vanguard": {"E": 1557, "B": 1443}}


def test_the_provisional_come_last_without_a_rank(season):
    count(season, "A>B, A>B, A>B, A>B, A>B", "C>A")
    [ladder] = ladders_of(season.organisation, teams=False)
    assert [(rung.rank, rung.contender.name) for rung in ladder.rungs] == [(1, "A"), (2, "B"), (None, "C")]


def test_a_players_page_has_results_leagues_and_head_to_head_records(season, client):
    count(season, ABCD, DCBA, "A=B")
    profile = Profile(player(season, "B"))
    assert [(str(each.opponent), each.record) for each in profile.rivalries] == [
        ("A", (1, 1, 1)), ("C", (1, 1, 0)), ("D", (1, 1, 0))
    ]  # fmt: skip
    assert [(each.placing, each.field, each.record) for each in finishes(profile.entries)][1:] == [
        (3, 4, (1, 2, 0)), (2, 4, (2, 1, 0))
    ]  # fmt: skip
    assert [table.season for table, _ in profile.seasons] == [season]
    assert "3–3–1" in client.get(profile.contender.get_absolute_url()).text


def test_penalties_are_for_the_staff_and_the_player_alone(match, cast, as_user):
    penalised = seat(match.event, "player")
    penalties.give_penalty(seat=penalised, kind="warning", reason="Slow play", by=SYSTEM)
    page = penalised.player.get_absolute_url()
    seen_by = {
        name
        for name, user in [*vars(cast).items(), ("visitor", None)]
        if "Slow play" in as_user(user).get(page).text
    }
    assert seen_by == {"player", "judge", "organiser", "owner"}
