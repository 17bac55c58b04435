"""Simulating a round, the overdue matches and a whole event, by the staff's word."""

from collections import Counter
from datetime import timedelta

import pytest
from django.core.exceptions import PermissionDenied
from django.utils import timezone

from engine.bots.runs import Run
from foundation.accounts.actors import SYSTEM
from foundation.errors import Refused, Unconfirmed
from foundation.jobs import limits, runner
from foundation.jobs.models import Job
from tests.data import ODDITY, TD01_WITH_ODDITY, import_rows, make_deck
from tests.tournaments.online import sitting
from tests.tournaments.running import guest, match_of, pair, seat, together, win
from tests.tournaments.simulations.bots import sources, work
from tournaments.events import deck_lists, hooks, results, rounds
from tournaments.events.models import Entry, Event, Match, Player, Seat
from tournaments.play.models import PlayedGame
from tournaments.simulations import jobs, services
from tournaments.simulations.models import Order
from tournaments.simulations.showing import event_report

PAIRS = ["Knights: A, B", "Owls: C, D", "Bats: E, F"]
TRIOS = ["Knights: A, B, C", "Owls: D, E, F", "Bats: G, H, I"]


def finish(event, by=SYSTEM):
    job = services.simulate_event(event=event, by=by).job
    work()
    for row in (event, job):
        row.refresh_from_db()
    return job


def left(event, reader=SYSTEM):
    return [note for _, note in event_report(event, reader).left]


@pytest.mark.parametrize(
    ("names", "chosen", "tables"),
    [
        ("ABCDE", {"cut": "single", "cut_size": 4}, [2, 2, 2, 2, 1]),
        ("ABCD", {"structure": "round-robin", "best_of": 3, "slug": "farmilliar"}, [2, 2, 2]),
        ("ABCDE", {"structure": "cut-only", "slug": "buddyfight"}, [1, 2, 1]),
        ("ABCD", {"structure": "two-losses", "cut": "single", "cut_size": 3}, [2, 2, 1, 1]),
        (PAIRS, {"slug": "vanguard-tag"}, [1, 1]),
        (TRIOS, {"teams": "seats", "team_size": 3}, [1, 1]),
    ],
    ids=["Swiss and a cut", "round robin", "bracket", "two losses", "Tag Fight", "seat against seat"],
)
def test_a_whole_event_is_paired_played_and_finished(decked, cast, names, chosen, tables):
    event = decked(names, **chosen)
    job = finish(event, cast.organiser)
    assert (job.state, event.state, Job.objects.count()) == ("done", "finished", 1)
    assert [each.matches.exclude(b=None).count() for each in event.rounds.all()] == tables
    assert (sources(event), job.result["played"]) == (["simulated"] * sum(tables), sum(tables))


def test_in_double_elimination_all_but_the_winner_lose_twice(decked):
    event = decked(structure="cut-only", cut="double")
    finish(event)
    losses = Counter(m.a_id if m.winner == m.b else m.b_id for m in Match.objects.all())
    assert (event.state, list(losses.values()).count(2)) == ("finished", 3)


def test_the_rest_of_an_event_keeps_what_people_played_and_publishes_a_preview(decked):
    event = decked()
    for match in pair(event).matches.all():
        win(match, match.a.name)
    pair(event, preview=True)
    finish(event)
    assert (sources(event), event.state) == (["reported"] * 2 + ["simulated"] * 2, "finished")


def test_a_whole_event_does_not_begin_without_every_deck(decked):
    event = decked()
    Seat.objects.filter(player__name="C").update(revision=None)
    with pytest.raises(Refused, match=r"none registered for C\."):
        services.simulate_event(event=event, by=SYSTEM)
    assert (Event.objects.get().state, event.rounds.count(), Job.objects.count()) == ("open", 0, 0)


def test_a_whole_event_asks_before_it_begins_without_somebody(decked):
    event = decked("ABC", needs_decks=True)
    Seat.objects.filter(player__name="C").update(revision=None)
    with pytest.raises(Unconfirmed, match="without C"):
        services.simulate_event(event=event, by=SYSTEM)
    services.simulate_event(event=event, confirmed=True, by=SYSTEM)
    work()
    assert sources(event) == ["simulated"]


def test_a_whole_event_stops_at_an_open_case_and_can_be_taken_up_again(decked, monkeypatch):
    event = decked()
    held = pair(event).matches.first()
    win(held, held.a.name)
    holds = [hooks.Hold(held.pk, "code", "Table 1", "/")]
    monkeypatch.setattr("tournaments.events.holds.ROUND_HOLDS", [lambda event: holds])
    job = finish(event)
    assert (job.state, sources(event)) == ("failed", ["reported", "simulated"])
    assert "1 open case" in job.note
    holds.clear()
    assert (finish(event).state, event.state) == ("done", "finished")


def test_any_organiser_stops_the_bots_and_the_results_so_far_stand(decked, cast, monkeypatch):
    monkeypatch.setattr(jobs, "PART_SECONDS", 0)
    order = services.simulate_event(event=(event := decked()), by=SYSTEM)
    runner.Attempt.claim(order.job_id).run()
    with pytest.raises(PermissionDenied):
        services.stop_order(order=order, by=cast.judge)
    services.stop_order(order=order, by=cast.organiser)
    work()
    assert sources(event) == ["simulated", ""]


def test_undoing_a_round_stops_the_bots(decked):
    job = services.simulate_event(event=(event := decked()), by=SYSTEM).job
    rounds.undo_round(event=event, by=SYSTEM)
    work()
    job.refresh_from_db()
    assert (job.note, event.rounds.count()) == ("A round was undone, so the bots have stopped.", 0)


def test_an_organiser_who_has_lost_the_role_pairs_no_more_rounds(decked, cast):
    job = services.simulate_event(event=(event := decked()), by=cast.organiser).job
    Job.objects.update(requested_by=cast.outsider)
    work()
    job.refresh_from_db()
    assert (job.note.startswith("Only the organisers"), event.rounds.count()) == (True, 1)


def test_a_round_leaves_alone_what_is_in_peoples_hands_and_says_why(decked, monkeypatch):
    event = decked("ABCDEFGHIJ")
    held, playing, reported, dropped, _ = pair(event).matches.all()
    monkeypatch.setattr("tournaments.events.holds.ROUND_HOLDS", [lambda _: [hooks.Hold(held.pk, "", "", "")]])
    monkeypatch.setattr("tournaments.simulations.obstacles.IN_PLAY", [lambda _: {playing.pk}])
    win(reported, reported.a.name, by=guest(reported.a.seats.get()))
    Entry.objects.filter(pk=dropped.a_id).update(status="dropped")
    services.simulate_round(event=event, number=1, by=SYSTEM)
    work()
    assert sources(event) == ["", "", "", "", "simulated"]
    for note, why in zip(left(event), ["judges", "under way", "has reported", "has left"], strict=True):
        assert why in note

    with pytest.raises(Refused, match="with the judges"):
        services.simulate_match(match=held, confirmed=True, by=SYSTEM)
    for match in (playing, reported):
        with pytest.raises(Unconfirmed):
            services.simulate_match(match=match, by=SYSTEM)
        services.simulate_match(match=match, confirmed=True, by=SYSTEM)
    work()
    assert sources(event) == ["", "simulated", "simulated", "", "simulated"]


def test_an_organiser_cannot_have_bots_cut_their_own_game_short(new_event, cast):
    match = sitting.online_round(new_event).matches.get()
    table, _ = sitting.sit(match)
    Player.objects.filter(name="A").update(user=cast.organiser)
    with pytest.raises(Refused, match="another judge"):
        services.simulate_match(match=match, confirmed=True, by=cast.organiser)
    work()
    assert (sources(match.event), sitting.fresh(table).stage) == ([""], "playing")


def test_a_report_that_comes_while_the_bots_play_is_not_overruled(decked, monkeypatch):
    match, play = pair(event := decked("AB")).matches.get(), Run.play_from

    def report_and_play(*arguments):
        results.report_result(match=match, wins={match.a_id: 1}, by=guest(seat(event, "A")))
        return play(*arguments)

    monkeypatch.setattr(Run, "play_from", report_and_play)
    services.simulate_round(event=event, number=1, by=SYSTEM)
    work()
    assert (sources(event), match.reports.count(), event.rolls.count()) == ([""], 1, 0)


def test_only_the_staff_read_which_cards_kept_the_bots_away(decked, cast, classic, as_user):
    pair(event := decked())
    import_rows(ODDITY)
    odd = make_deck(format=classic, text=TD01_WITH_ODDITY, by=cast.organiser)
    deck_lists.register_deck(seat=seat(event, "A"), deck=odd, by=SYSTEM)
    services.simulate_round(event=event, number=1, by=cast.organiser)
    work()
    assert sorted(sources(event)) == ["", "simulated"]
    pk = match_of(event, "A").pk
    for path in (f"/events/{event.code}/simulations/", f"/matches/{pk}/"):
        for page in (path, f"/api/v1{path}{'simulation/' * ('matches' in path)}"):
            assert "Clockwork Oddity" in as_user(cast.judge).get(page).text
            public = as_user(None).get(page).text
            assert ("Clockwork Oddity" in public, "left this match" in public) == (False, True)


def test_overdue_means_past_the_clock_and_a_tables_extra_time(decked):
    round_ = pair(event := decked(minutes=30))
    with pytest.raises(Refused, match="No match is overdue"):
        services.simulate_overdue(event=event, by=SYSTEM)
    event.rounds.update(clock_started=timezone.now() - timedelta(minutes=31))
    round_.matches.filter(table=1).update(extra_minutes=5)
    services.simulate_overdue(event=event, by=SYSTEM)
    work()
    assert sources(event) == ["", "simulated"]


def test_a_round_of_any_size_is_one_job_of_its_organiser(decked, cast, monkeypatch):
    monkeypatch.setattr(limits, "MAX_PER_USER", 1)
    pair(event := decked("ABCDEF"))
    first = services.simulate_round(event=event, number=1, by=cast.organiser)
    assert services.simulate_round(event=event, number=1, by=cast.organiser) == first
    with pytest.raises(Refused, match="1 jobs waiting"):
        services.simulate_event(event=decked(name="Other"), by=cast.organiser)
    work()
    assert sources(event) == ["simulated"] * 3


def test_orders_that_race_play_each_match_once(transactional_db, decked):
    pair(event := decked())

    def ask(service, **given):
        return lambda: service(event=Event.objects.get(), **given, by=SYSTEM)

    together(*2 * [ask(services.simulate_round, number=1), ask(services.simulate_event)])
    together(work, work)
    work()
    assert Order.objects.filter(scope="event").count() == 1
    assert (sources(event), PlayedGame.objects.count()) == (["simulated"] * 4, 4)


def test_the_api_orders_a_round_and_tells_what_came_of_it(decked, cast, as_user):
    pair(event := decked())
    api, path = as_user(cast.organiser), f"/api/v1/events/{event.code}/simulations/"
    assert [api.post(f"{path}round/", {"number": n}).status_code for n in ("x", 2, 1)] == [400, 409, 202]
    work()
    [order] = as_user(None).get(path).json()["orders"]
    assert (order["scope"], order["played"], order["job"]["state"]) == ("round", 2, "done")
    assert "all its results" in api.post(f"{path}round/", {"number": 1}).json()["detail"]
