"""A season's events, its final and its end."""

import os
import re
import subprocess
import sys
import threading
from datetime import date, time, timedelta
from time import sleep

import pytest
from django.db import connection
from django.utils import timezone

from foundation.accounts.actors import SYSTEM
from foundation.errors import Refused, Unreadable
from foundation.files.text import Source
from tests.tournaments.leagues.seasons import ABCD, BAC, count, lines, place, player, run, table
from tests.tournaments.running import entry, pair, play, seat, tables, together
from tournaments.events import attendance, entries, hooks, services
from tournaments.events.entrants import pasted
from tournaments.events.models import Event
from tournaments.leagues import divisions, finals, legs, seasons
from tournaments.leagues.adjustments import adjust
from tournaments.leagues.forms import PlacingPointsField
from tournaments.leagues.succession import follow_season
from tournaments.leagues.tables import tables_of

DAY = date(2026, 3, 1)


def seed(season, size, **options):
    return finals.seed_final(division=season.divisions.first(), size=size, date=DAY, by=SYSTEM, **options)


def seeds(final):
    return [entry.name for entry in final.entries.order_by("seeding")]


def champions(season):
    return [each.name for each in tables_of(season)[0].champions]


def test_a_new_event_is_like_the_last_one_run_here_on_its_next_weekday(new_season):
    season = new_season(time_zone="Asia/Tokyo")
    today = timezone.localdate(timezone=season.zone)
    first = legs.new_event(season=season, by=SYSTEM)
    assert (first.name, first.date, first.time_zone) == ("Winter, event 1", today, "Asia/Tokyo")
    services.change_event(event=first, date=today - timedelta(days=17), start=time(18), best_of=3, by=SYSTEM)
    count(season, "A>B").delete()
    second = legs.new_event(season=season, by=SYSTEM)
    assert (second.date, second.start, second.best_of) == (today + timedelta(days=4), time(18), 3)


def test_only_an_event_of_the_same_organisation_and_kind_is_attached(season, new_event, tag):
    own = new_event()
    legs.attach_event(season=season, event=own, by=SYSTEM)
    for event, said in [
        (own, "already in Winter"),
        (new_event(organisation="Another shop"), "not an event of organiser"),
        (new_event(format=tag), "counts one-against-one events"),
        (new_event(preset="trios"), "counts one-against-one events"),
    ]:
        with pytest.raises(Refused, match=said):
            legs.attach_event(season=season, event=event, by=SYSTEM)
    with pytest.raises(Refused, match="is a league of players"):
        seasons.change_season(season=season, format=tag, by=SYSTEM)


def test_an_event_that_turns_into_one_for_teams_does_not_count(season, tag):
    event = legs.new_event(season=season, by=SYSTEM)
    services.change_event(event=event, format=tag, by=SYSTEM)
    entries.add_entrants(event=event, entrants=pasted("A & B\nC & D", teams=True), by=SYSTEM)
    play(event)
    services.finish_event(event=event, by=SYSTEM)
    assert table(season) == []


def test_an_event_counts_for_two_seasons_and_outlives_both(new_season):
    month, year = new_season(), new_season(win_points=10)
    event = count(month, "A>B")
    legs.attach_event(season=year, event=event, by=SYSTEM)
    assert (table(month)[0], table(year)[0]) == (("A", 9), ("A", 16))
    legs.detach_event(leg=year.legs.get(), by=SYSTEM)
    seasons.delete_season(season=month, by=SYSTEM)
    assert (table(year), Event.objects.get()) == ([], event)


def test_a_bad_file_adds_nothing(season):
    source = Source("r.csv", b"round,player_a,player_b,wins_a,wins_b,draws\n1,A,B,x,0,0")
    with pytest.raises(Unreadable, match="line 2"):
        legs.import_event(season=season, source=source, date=DAY, by=SYSTEM)
    assert not Event.objects.exists()


def test_a_weekly_event_stays_in_its_season_until_the_last_day(new_season):
    today = timezone.localdate()
    season = new_season(ends=today + timedelta(days=7))
    event = legs.new_event(season=season, date=today, by=SYSTEM)
    second = services.repeat_event(event=event, by=SYSTEM)
    services.repeat_event(event=second, by=SYSTEM)
    assert [leg.event for leg in season.legs.all()] == [event, second]


def test_a_worker_has_the_hook_and_the_scheduled_task():
    script = (
        "from cardsite.celery import app; app.loader.import_default_modules();"
        "from tournaments.events.hooks import AFTER_REPEAT as hooks;"
        "print([each.__name__ for each in hooks], app.conf.beat_schedule['deadlines']['task'] in app.tasks)"
    )
    environment = os.environ | {"CELERY_SKIP_CHECKS": "1"}  # Django's checks would load the routes
    ran = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, env=environment)
    assert ran.stdout == "['join_the_same_seasons'] True\n", ran.stderr


def test_the_final_is_seeded_from_the_table_earns_nothing_and_names_the_champion(season):
    count(season, ABCD)
    before, final = table(season), seed(season, 4)
    assert tables(play(final, winner=max)) == {"AD", "BC"}
    assert champions(season) == []
    play(final, winner=min)
    services.finish_event(event=final, by=SYSTEM)
    assert (champions(season), table(season)) == (["C"], before)


def test_the_next_moves_up_and_seeding_again_keeps_the_links(season):
    count(season, ABCD)
    final = seed(season, 3, without=["b"])
    link = seat(final, "C").link
    assert (seeds(final), finals.is_out_of_step(tables_of(season)[0])) == (["A", "C", "D"], False)
    adjust(season=season, name="C", points=20, reason="A result was missed", by=SYSTEM)
    assert finals.is_out_of_step(tables_of(season)[0])
    assert seed(season, 3, shape="swiss") == final
    final.refresh_from_db()
    assert (seeds(final), seat(final, "C").link, final.structure) == (["C", "A", "B"], link, "swiss")
    with pytest.raises(Refused, match="from 2 to 4 players"):
        seed(season, 5)
    pair(final)
    with pytest.raises(Refused, match="has begun"):
        seed(season, 2)


def test_teams_come_to_the_final_with_their_latest_players(new_season, tag):
    season = new_season(format=tag, hands="closed")
    run(season, ["Knights: Ann, Bob", "Rooks: Cy, Di"])
    run(season, ["Knights: Ann, Cy", "Pawns: Eve, Fay"])
    count(season, "Rooks>Bishops")
    final = seed(season, 4)
    assert final.hands == "closed"
    assert {entry.name: [str(each) for each in entry.members] for entry in final.entries.all()} == {
        "Knights": ["Ann", "Cy"], "Rooks": ["Di"], "Pawns": ["Eve", "Fay"], "Bishops": []
    }  # fmt: skip


def test_closing_names_the_leader_and_stops_changes(season):
    count(season, ABCD)
    waiting = legs.new_event(season=season, by=SYSTEM)
    with pytest.raises(Refused, match="Not over yet: Winter, event 2"):
        seasons.close_season(season=season, by=SYSTEM)
    services.delete_event(event=waiting, by=SYSTEM)
    seasons.close_season(season=season, by=SYSTEM)
    assert champions(season) == ["A"]
    with pytest.raises(Refused, match="is over"):
        count(season, ABCD)
    seasons.reopen_season(season=season, by=SYSTEM)
    assert champions(season) == []


def test_the_next_season_has_the_same_rules_with_promotion_and_relegation(new_season):
    season = new_season(win_points=2, ends=DAY)
    place(season.divisions.get(), "AB")
    place(divisions.add_division(season=season, name="Middle", by=SYSTEM), "CD")
    divisions.add_division(season=season, name="Rest", by=SYSTEM)
    count(season, "A>B C>D E>F")
    with pytest.raises(Refused, match="Middle has 2, so 2 cannot"):
        follow_season(season=season, name="Spring", swaps=2, by=SYSTEM)
    spring = follow_season(season=season, name="Spring", swaps=1, by=SYSTEM)
    assert (spring.win_points, spring.ends, table(spring, 2)) == (2, None, [])
    count(spring, "A>B C>D E>F")
    assert [sorted(lines(spring, n)) for n in range(3)] == [list("AC"), list("BE"), list("DF")]


def test_the_next_fixture_league_brings_its_teams_and_their_players(new_season, tag):
    season = new_season(kind="fixtures", format=tag)
    place(season.divisions.get(), ["Knights: Ann, Bob", "Rooks: Cy, Di"])
    event = follow_season(season=season, name="Spring", by=SYSTEM).divisions.get().fixtures
    assert (event.name, seat(event, "Bob").entry.name, event.entries.count()) == ("Spring", "Knights", 2)


@pytest.mark.parametrize("typed", ["10, 7, 5x2, 3", "10 7 5 5 3", "10/7/5 × 2/3,", "10; 7; 5*2; 3X1"])
def test_points_by_placing_as_people_type_them(typed):
    field = PlacingPointsField()
    assert field.clean(typed) == [10, 7, 5, 5, 3]
    assert field.prepare_value([10, 7, 5, 5, 3]) == "10, 7, 5x2, 3"


def test_a_refused_form_keeps_what_was_typed(season, cast, as_user):
    typed = {"name": "Spring", "format": "vanguard-classic", "time_zone": "UTC", "placing_points": "9, 2.5"}
    page = as_user(cast.organiser).post(f"{season.get_absolute_url()}settings/", typed).text
    assert "“2.5” is not a whole number of points" in page
    assert 'value="9, 2.5"' in page


@pytest.mark.parametrize("page", ["settings", "final", "player"])
def test_a_second_tab_does_not_overwrite_the_first_unawares(season, cast, as_user, page):
    count(season, ABCD)
    url, name, first, second = {
        "settings": (f"/leagues/{season.code}/settings/", "win_points", 5, 7),
        "final": (f"/leagues/{season.code}/divisions/{season.divisions.get().pk}/final/", "size", 2, 3),
        "player": (f"/players/{player(season, 'A').pk}/edit/", "club", "North", "South"),
    }[page]
    browser = as_user(cast.organiser)

    def seen_on(response):
        return {"seen": re.search(r'name="seen" value="(\w+)"', response.text)[1]}

    def stored():
        return {
            "settings": lambda: type(season).objects.get().win_points,
            "final": lambda: season.divisions.get().final.entries.count(),
            "player": lambda: player(season, "A").club,
        }[page]()

    typed = {"name": "A", "format": "vanguard-classic", "time_zone": "UTC", "draw_points": 1}
    typed |= {"attendance_points": 1, "date": DAY, "shape": "single", "best_of": 1} | seen_on(
        browser.get(url)
    )
    browser.post(url, typed | {name: first})
    refused = browser.post(url, typed | {name: second})
    assert ("changed elsewhere" in refused.text, stored()) == (True, first)
    browser.post(url, typed | {name: second} | seen_on(refused))
    assert stored() == second


def test_a_reopened_event_is_named_and_holds_back_the_champion(season, client):
    count(season, ABCD)
    event = run(season, "BC")
    seasons.close_season(season=season, by=SYSTEM)
    services.reopen_event(event=event, by=SYSTEM)
    notice = r"Winter, event 2</a> \([^)]+\)\s+is not finished, and does not count yet"
    assert re.search(notice, client.get(season.get_absolute_url()).text)
    assert champions(season) == []
    seasons.reopen_season(season=season, by=SYSTEM)
    legs.new_event(season=season, by=SYSTEM)  # it has no rounds
    assert [leg.event for leg in legs.unfinished_legs(season)] == [event]
    services.finish_event(event=event, by=SYSTEM)
    assert "not finished" not in client.get(season.get_absolute_url()).text


def test_a_weekly_copy_takes_the_next_number_once(season):
    first = legs.new_event(season=season, by=SYSTEM)
    services.repeat_event(event=first, by=SYSTEM)
    with pytest.raises(Refused, match="already has Winter, event 2"):
        services.repeat_event(event=first, by=SYSTEM)
    services.delete_event(event=first, by=SYSTEM)
    legs.new_event(season=season, by=SYSTEM)
    services.repeat_event(event=legs.new_event(season=season, name="Fridays", by=SYSTEM), by=SYSTEM)
    names = [leg.event.name for leg in season.legs.all()]
    assert names == ["Winter, event 2", "Winter, event 3", "Fridays", "Fridays"]


@pytest.mark.parametrize("leave", [attendance.drop, attendance.mark_no_show])
def test_a_finalist_who_leaves_is_replaced_by_the_next(season, cast, as_user, leave):
    count(season, ABCD)
    final, browser = seed(season, 3), as_user(cast.organiser)
    leave(entry=entry(final, "B"), by=SYSTEM)
    page = browser.get(season.get_absolute_url()).text
    assert ("The table has changed" in page, "B has left Winter: the final" in page) == (False, True)
    url = f"/leagues/{season.code}/divisions/{season.divisions.get().pk}/final/"
    offered = browser.get(url).context["form"].initial
    assert (offered["size"], offered["without"]) == (3, ["B"])
    browser.post(url, offered)
    assert seeds(final) == ["A", "C", "D"]
    assert "has left" not in browser.get(season.get_absolute_url()).text


def test_a_no_show_who_is_seeded_again_plays(season):
    count(season, BAC)
    attendance.mark_no_show(entry=entry(seed(season, 2), "B"), by=SYSTEM)
    assert seed(season, 2).entries.playing().count() == 2


def test_two_organisers_seed_one_final(transactional_db, season):
    count(season, ABCD)
    assert together(*[lambda: seed(type(season).objects.get(), 4)] * 2) == 2
    assert seeds(season.legs.get(part="final").event) == list("ABCD")


@pytest.mark.parametrize("names", [["1. FC Dragon"], ["Player", "Ann"], ["Lee, Jo, Jr"]])
def test_the_api_places_each_name_as_it_is_given(season, cast, as_user, names):
    address = f"/api/v1/seasons/{season.code}/divisions/{season.divisions.get().pk}/members/"
    assert as_user(cast.organiser).post(address, {"names": names}, format="json").status_code == 200
    assert set(lines(season)) == set(names)


def test_the_api_places_no_more_than_an_event_can_have(season, cast, as_user):
    address = f"/api/v1/seasons/{season.code}/divisions/{season.divisions.get().pk}/members/"
    names = [f"P{n}" for n in range(10_001)]
    answer = as_user(cast.organiser).post(address, {"names": names}, format="json")
    assert (answer.status_code, "10,000" in answer.text, lines(season)) == (400, True, {})


@pytest.mark.skipif(connection.vendor != "postgresql", reason="SQLite has no row locks.")
def test_a_season_is_closed_over_a_case_while_its_event_is_repeated(transactional_db, season, monkeypatch):
    event, has_the_season = run(season, "AB"), threading.Event()

    def open_case(_):
        """Asked in the locked season, just before the override is logged in the event."""
        has_the_season.set()
        until_somebody_waits_for_a_lock()
        return [hooks.Hold(0, "case", "A against B", "")]

    def repeat():
        assert has_the_season.wait(60)
        services.repeat_event(event=event, by=SYSTEM)

    monkeypatch.setattr("tournaments.events.holds.ROUND_HOLDS", [open_case])
    assert together(lambda: seasons.close_season(season=season, override="Late", by=SYSTEM), repeat) == 2
    assert (Event.objects.count(), [leg.event for leg in season.legs.all()]) == (2, [event])


def until_somebody_waits_for_a_lock():
    with connection.cursor() as cursor:
        for _ in range(6000):
            cursor.execute("SELECT FROM pg_locks WHERE pg_backend_pid() = ANY(pg_blocking_pids(pid))")
            if cursor.rowcount:
                return
            sleep(0.01)
    pytest.fail("Nobody came to wait.")
