"""Simulating by an event's or a league's own rule."""

import re
from datetime import timedelta

import pytest
from django.utils import timezone

from decks.formats.models import Format
from foundation.accounts.actors import SYSTEM
from foundation.audit.services import log_of
from foundation.errors import Refused
from foundation.jobs.models import Job
from tests.tournaments.leagues.seasons import place, table
from tests.tournaments.running import guest, pair, win
from tests.tournaments.scorepads.phones import Phone, count
from tests.tournaments.simulations.bots import sources, tick, with_decks, work
from tests.tournaments.test_simulations import simulate
from tournaments.events import results, rounds
from tournaments.events.models import Entry, Match
from tournaments.events.services import change_event, finish_event
from tournaments.leagues import deadlines, finals, fixtures, seasons
from tournaments.scorepads.models import Pad
from tournaments.scorepads.services import open_pad
from tournaments.simulations import policy, services, tasks


def clocked(event):
    pair(event)
    rounds.set_clock(event=event, running=True, by=SYSTEM)
    return event


def test_an_event_for_bots_has_each_published_round_played(decked):
    pair(event := decked(played="simulated"), preview=True)
    tick()
    assert sources(event) == ["", ""]
    rounds.publish_round(event=event, by=SYSTEM)
    tasks.policies()
    tasks.policies()
    work()
    assert (sources(event), Job.objects.count()) == (["simulated"] * 2, 1)


def test_the_bots_come_five_minutes_after_the_clock_and_only_where_the_event_says_so(decked):
    event, other = clocked(decked(overdue="simulate", minutes=30)), clocked(decked(name="Other", minutes=30))
    event.rounds.get().matches.filter(table=2).update(extra_minutes=10)
    seen = []
    for minutes in (34, 36, 46):
        tick(minutes=minutes)
        seen.append(sources(event))
    assert seen == [["", ""], ["simulated", ""], ["simulated", "simulated"]]
    assert sources(other) == ["", ""]


def test_a_players_phone_says_when_the_bots_will_come(decked, client):
    event = decked("AB", overdue="simulate", minutes=30, time_zone="Asia/Tokyo")
    match = pair(event).matches.get()
    event.rounds.update(clock_started="2026-01-02T10:00Z")
    phone = client.get(f"/g/{match.a.seats.get().link}/", follow=True)
    assert "by 2 Jan, 19:35, bots play this match" in phone.text


def test_a_game_under_way_is_waited_for_without_filling_the_log(decked, monkeypatch):
    event = clocked(decked("AB", overdue="simulate"))
    playing = {event.rounds.get().matches.get().pk}
    monkeypatch.setattr("tournaments.simulations.obstacles.IN_PLAY", [lambda _: playing])
    tick(hours=1)
    lines = log_of(event).count()
    tick(hours=2)
    assert (sources(event), log_of(event).count(), Job.objects.count()) == ([""], lines, 1)
    playing.clear()
    tick(hours=3)
    assert sources(event) == ["simulated"]


def test_a_match_that_its_earlier_roll_no_longer_fits_does_not_fill_the_log(decked):
    pair(event := decked("AB", played="simulated"))
    tick()
    rounds.undo_round(event=event, confirmed=True, by=SYSTEM)
    change_event(event=event, best_of=3, by=SYSTEM)
    pair(event)
    tick()
    before = log_of(event).count(), Job.objects.count()
    tick(hours=1)
    assert (sources(event), (log_of(event).count(), Job.objects.count())) == ([""], before)
    assert "as a best of 1" in Match.objects.get().simulation.note


def test_a_table_that_is_tapping_its_pad_is_waited_for(decked, cast):
    event = clocked(decked(overdue="simulate"))
    playing, _ = [Phone(open_pad(match=each, by=cast.judge), cast.judge) for each in Match.objects.all()]
    playing.send(count(0, 0, 1))
    tick(hours=1)
    assert sources(event) == ["", "simulated"]
    Pad.objects.update(used_at=timezone.now() - timedelta(minutes=21))
    tick(hours=2)
    assert sources(event) == ["simulated"] * 2


def test_what_the_staff_have_cleared_or_stopped_is_left_to_them(decked):
    first, second = pair(event := decked(played="simulated")).matches.all()
    services.stop_order(order=services.simulate_match(match=first, by=SYSTEM).job.simulation_order, by=SYSTEM)
    tick()
    results.clear_result(match=second, by=SYSTEM)
    tick(hours=1)
    assert sources(event) == ["", ""]


def test_an_idle_look_is_one_query(decked, django_assert_num_queries):
    clocked(decked(overdue="simulate"))
    with django_assert_num_queries(1):
        policy.apply_policies(timezone.now())


@pytest.fixture
def league(cast, classic):
    def create(names, **chosen):
        season = seasons.create_season(
            name="Winter", format=classic, kind="fixtures", by=cast.organiser, **chosen
        )
        place(season.divisions.get(), names)
        event = with_decks(season.divisions.get().fixtures, cast.organiser)
        fixtures.pair_fixtures(season=season, first_due=timezone.now() + timedelta(days=1), by=SYSTEM)
        event.refresh_from_db()
        return season, event

    return create


@pytest.mark.parametrize("bots_look_first", [True, False])
def test_a_league_has_bots_play_only_the_fixtures_that_nobody_touched(league, bots_look_first):
    _, event = league("ABCDEF", unplayed="simulated")
    reported, dropped, _ = event.rounds.first().matches.all()
    win(reported, reported.a.name, by=guest(reported.a.seats.get()))
    Entry.objects.filter(pk=dropped.a_id).update(status="dropped")
    steps = [tick, deadlines.enforce_deadlines]
    for step in steps if bots_look_first else reversed(steps):
        step(timezone.now() + timedelta(days=2))
    assert sources(event) == ["reported", "ruled", "simulated"] + [""] * 12


def test_a_simulated_fixture_earns_its_win_but_no_attendance(league, client):
    season, _ = league("AB", unplayed="draw")
    seasons.change_season(season=season, unplayed="simulated", by=SYSTEM)
    tick(days=2)
    assert [points for _, points in table(season)] == [3, 0]
    assert "Includes a simulated result" in client.get(season.get_absolute_url()).text
    [fixture] = client.get(f"/api/v1/seasons/{season.code}/fixtures/").json()
    assert fixture["is_simulated"]
    rows = client.get(f"/leagues/{season.code}/table.csv").text.splitlines()
    assert [row.rpartition(",")[2] for row in rows] == ["simulated", "1", "1"]


@pytest.mark.parametrize("is_simulated", [True, False])
@pytest.mark.parametrize("has_a_final", [True, False])
def test_a_title_that_bots_won_says_so(league, client, cast, has_a_final, is_simulated):
    season, event = league("AB")
    division = season.divisions.get()
    if has_a_final:
        win(event.rounds.get().matches.get(), "A")
        finals.seed_final(division=division, size=2, date=timezone.localdate(), by=SYSTEM)
        pair(event := with_decks(season.divisions.get().final, cast.organiser))
    match = event.rounds.get().matches.get()
    simulate(match, SYSTEM) if is_simulated else win(match, "A")
    finish_event(event=event, by=SYSTEM) if has_a_final else seasons.close_season(season=season, by=SYSTEM)
    champion = Match.objects.get(pk=match.pk).winner.seats.get().player
    for page in (season, champion):
        [title] = re.findall(r">(Champion[^<]*)</span>", client.get(page.get_absolute_url()).text)
        assert title == "Champion" + ", with simulated results" * is_simulated


def test_a_deadline_leaves_a_game_under_way_to_its_players(league, monkeypatch):
    _, event = league("ABCD")
    playing = event.rounds.first().matches.first()
    monkeypatch.setattr(deadlines, "IN_PLAY", [lambda _: {playing.pk}])
    deadlines.enforce_deadlines(timezone.now() + timedelta(days=2))
    assert sources(event)[:2] == ["", "ruled"]


def test_a_whole_division_is_played_at_once(league):
    _, event = league("ABCD")
    services.simulate_event(event=event, by=SYSTEM)
    work()
    assert sources(event) == ["simulated"] * 6


def test_a_league_whose_format_has_no_engine_cannot_ask_for_bots(cast):
    format_ = Format.objects.named("vanguard-standard")
    with pytest.raises(Refused, match="The engine does not play"):
        seasons.create_season(
            name="W", format=format_, kind="fixtures", unplayed="simulated", by=cast.organiser
        )


def test_many_matches_that_were_left_are_looked_at_a_few_at_a_time(decked, monkeypatch):
    monkeypatch.setattr(policy, "MAX_LOOKS_AGAIN", 2)
    round_ = pair(event := decked("ABCDEF", played="simulated"))
    calls = [match.calls.create(kind="called") for match in round_.matches.all()]
    tick()
    for call in calls:
        call.delete()
    tick(minutes=3)
    assert sorted(sources(event)) == ["", "simulated", "simulated"]
    tick(minutes=3)
    assert sources(event) == ["simulated"] * 3
