import csv
import io
from datetime import date, timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from hypothesis import given
from hypothesis import strategies as st

from foundation.accounts.actors import SYSTEM
from foundation.audit.services import log_of
from foundation.errors import Refused
from tests.tournaments.leagues.seasons import (
    ABCD,
    BAC,
    DCBA,
    between,
    count,
    lines,
    place,
    player,
    run,
    table,
)
from tests.tournaments.running import play, seat, win
from tournaments.events import entries, penalties, services
from tournaments.events.models import Player
from tournaments.leagues import charts, divisions, legs, seasons
from tournaments.leagues.adjustments import adjust, withdraw_adjustment
from tournaments.leagues.models import Season
from tournaments.leagues.outings import Outing, Record
from tournaments.leagues.ranking import Line, ranked
from tournaments.leagues.tables import tables_of
from tournaments.swiss.results import Result


def test_points_come_from_placing_wins_draws_and_attendance(new_season):
    season = new_season(placing_points=[10, 6], win_points=4, draw_points=2, attendance_points=1)
    count(season, "A>B C>D, A>C B>D, A=D B>C")
    assert table(season) == [("A", 10 + 8 + 2 + 1), ("B", 6 + 8 + 1), ("C", 4 + 1), ("D", 2 + 1)]


def test_only_the_best_results_count_and_adjustments_are_never_dropped(new_season):
    season = new_season(best_results=2)
    count(season, ABCD, DCBA, BAC)  # A 15, 2, 7; B 10, 6, 12; C 6, 10, 3; D 2, 15
    adjust(season=season, name="a", points=-1, reason="Late", by=SYSTEM)
    assert table(season) == [("B", 22), ("A", 21), ("D", 17), ("C", 16)]
    assert {name: line.dropped for name, line in lines(season).items()} == {
        "A": [1],
        "B": [1],
        "C": [2],
        "D": [],
    }


def test_an_event_can_count_double_and_the_rules_can_change_afterwards(season):
    count(season, ABCD, BAC)
    legs.set_weight(leg=season.legs.last(), weight=2, by=SYSTEM)
    assert table(season) == [("B", 10 + 24), ("A", 15 + 14), ("C", 6 + 6), ("D", 2)]
    seasons.change_season(season=season, placing_points=[], win_points=1, attendance_points=0, by=SYSTEM)
    assert table(season) == [("B", 2 + 4), ("A", 3 + 2), ("C", 1), ("D", 0)]
    assert "a win from 3 to 1; attendance from 1 to 0" in log_of(season).first().details["what"]


def test_an_earlier_swiss_result_is_corrected_and_league_points_follow(new_season):
    season = new_season(placing_points=[5])
    event = run(season, "ABCD", rounds=3)  # everybody meets everybody
    assert table(season) == [("A", 15), ("B", 7), ("C", 4), ("D", 1)]
    win(between(event, "AB"), "B", correct=True)
    assert table(season) == [("B", 15), ("A", 7), ("C", 4), ("D", 1)]


def test_only_finished_events_count(season):
    event = run(season, "AB", finish=False)
    assert table(season) == []
    services.finish_event(event=event, by=SYSTEM)
    assert table(season) == [("A", 9), ("B", 4)]
    services.reopen_event(event=event, by=SYSTEM)
    assert table(season) == []


def test_the_cut_gives_the_placing_and_its_wins_count(season):
    event = run(season, "AB", rounds=0)
    services.change_event(event=event, cut="single", cut_size=2, by=SYSTEM)
    play(event)
    play(event, winner=max, begin_cut=True)
    services.finish_event(event=event, by=SYSTEM)
    assert table(season) == [("B", 5 + 3 + 1), ("A", 3 + 3 + 1)]


def test_a_bye_is_a_win_and_a_late_entrant_who_never_played_earns_nothing(new_season):
    season = new_season(placing_points=[])
    event = run(season, "ABC", finish=False)
    entries.add_players(event=event, names=["Late"], by=SYSTEM)
    services.finish_event(event=event, by=SYSTEM)
    assert sorted(points for _, points in table(season)) == [1, 4, 4]


def test_the_disqualified_earn_nothing_and_the_others_move_up(season):
    event = run(season, "ABCD", rounds=3, finish=False)
    penalties.give_penalty(seat=seat(event, "A"), kind="disqualification", reason="Marked cards", by=SYSTEM)
    services.finish_event(event=event, by=SYSTEM)
    assert table(season) == [("B", 5 + 6 + 1), ("C", 3 + 3 + 1), ("D", 2 + 1), ("A", 0)]
    assert lines(season)["A"].record == (0, 0, 0)


@pytest.mark.parametrize(
    ("events", "tiebreak"),
    [
        (["A>X", "Y>B Z>W, Y>Z B>W, Y>W B>Z"], "events won"),
        (["Y>A, Y>X, A>X", "Y>B"], "matches won"),
        (["Y>B A>X, Y>A B>X, Y>X A>B", "Y>B, Y>W, B>W", "Y>A"], "head-to-head record"),
    ],
)
def test_each_tiebreak_in_its_turn(new_season, events, tiebreak):
    season = new_season(placing_points=[], win_points=0, best_results=1)  # everybody has one point
    count(season, *events)
    place(season.divisions.get(), "AB")
    divisions.add_division(season=season, name="Rest", by=SYSTEM)
    assert [(name, line.rank, line.behind_on) for name, line in lines(season).items()] == [
        ("A", 1, ""),
        ("B", 2, tiebreak),
    ]


def test_those_whom_nothing_separates_share_a_rank(season):
    count(season, "A>B", "C>D")
    assert {name: (line.rank, line.is_level) for name, line in lines(season).items()} == {
        "A": (1, True), "C": (1, True), "B": (3, True), "D": (3, True)
    }  # fmt: skip


@given(st.lists(st.tuples(st.permutations(range(6)), st.integers(0, 2), st.integers(0, 2)), max_size=15))
def test_a_rank_is_one_more_than_the_number_of_rivals_who_are_ahead(drawn):
    matches = [(order[0], order[1], a, b) for order, a, b in drawn]
    own = {n: [(b, x, y) if a == n else (a, y, x) for a, b, x, y in matches if n in (a, b)] for n in range(6)}
    points = {n: sum(3 if x > y else x == y for _, x, y in own[n]) for n in own}

    def key(n):
        level = [each for each in own if points[each] == points[n]]
        net = {m: sum((x > y) - (x < y) for rival, x, y in own[m] if rival in level) for m in level}
        met = {(m, rival) for m in level for rival, _, _ in own[m]}
        steps_down = sum(
            all((high, low) in met for high in level for low in level if net[high] >= bar > net[low])
            for bar in set(net.values())
            if bar > net[n]
        )
        return points[n], -steps_down, sum(x > y for _, x, y in own[n]), sum(x - y for _, x, y in own[n])

    showings = [showing for match in matches for showing in Result(*match).showings()]
    given_lines = []
    for n in own:
        seen = [each for each in showings if each.player == n]
        outing = Outing(0, seen, for_matches=points[n], record=Record.of(seen), meetings=seen)
        given_lines.append(Line(Player(pk=n), [outing], [], None))
    found = {line.contender.pk: line.rank for line in ranked(Season(kind="fixtures", code="x"), given_lines)}
    assert found == {n: 1 + sum(key(rival) > key(n) for rival in own) for n in own}


def test_divisions_share_events_and_newcomers_start_in_the_last(season):
    top, rest = season.divisions.get(), divisions.add_division(season=season, name="Rest", by=SYSTEM)
    place(top, ["d", "B", "Absent"])
    count(season, ABCD)
    assert (table(season), table(season, 1)) == ([("B", 10), ("d", 2), ("Absent", 0)], [("A", 15), ("C", 6)])
    place(rest, "B")
    divisions.unplace(member=player(season, "Absent").members.get(), by=SYSTEM)
    assert (table(season), table(season, 1)) == ([("d", 2)], [("A", 15), ("B", 10), ("C", 6)])
    with pytest.raises(Refused, match="already has a division named REST"):
        divisions.rename_division(division=top, name="REST", by=SYSTEM)
    divisions.remove_division(division=top, by=SYSTEM)
    assert len(table(season)) == 4
    with pytest.raises(Refused, match="needs one division"):
        divisions.remove_division(division=rest, by=SYSTEM)


def test_a_tag_team_keeps_its_points_when_its_players_change(new_season, tag):
    season = new_season(format=tag)
    first = run(season, ["Knights: Ann, Bob", "Rooks: Cy, Di"])
    run(season, ["Knights: Ann, Eve", "Rooks: Cy, Di"])
    count(season, "Rooks>Knights")
    assert (first.teams, first.hands) == ("tag", "open")
    assert table(season) == [("Knights", 9 + 9 + 4), ("Rooks", 4 + 4 + 9)]


def test_an_adjustment_needs_a_reason_and_a_known_name_and_is_audited(season, cast):
    count(season, "Annabel>Bob")
    for wrong, said in [
        ({"name": "Anabel"}, "no player named “Anabel”. Did you mean Annabel?"),
        ({"reason": " "}, "Give the reason"),
        ({"points": 0}, "from 1 to 1000"),
    ]:
        with pytest.raises(Refused, match=said):
            adjust(season=season, by=SYSTEM, **{"name": "Bob", "points": 6, "reason": "Judged"} | wrong)
    made = adjust(season=season, name="Bob", points=6, reason="Judged", by=cast.organiser)
    assert table(season) == [("Bob", 10), ("Annabel", 9)]
    withdraw_adjustment(adjustment=made, by=cast.organiser)
    assert table(season) == [("Annabel", 9), ("Bob", 4)]
    assert [f"{each} {each.details['what']}" for each in log_of(season)[:2]] == [
        "organiser withdrew the adjustment of +6 for Bob: Judged",
        "organiser adjusted the points by +6 for Bob: Judged",
    ]


def test_the_charts_follow_the_table_through_the_season(new_season):
    season = new_season(best_results=2)
    count(season, ABCD, DCBA, BAC)
    made = adjust(season=season, name="D", points=-3, reason="Late", by=SYSTEM)
    season.adjustments.update(date=date(2026, 1, 2) + timedelta(days=3))
    [whole] = tables_of(season)
    points, places = charts.season_plots(whole, whole.lines)
    assert points.summary == "B from 0 to 22; A from 0 to 22; C from 0 to 16; D from 0 to 14"
    [d] = [series for series in points.series if series.name == made.contender.name]
    assert [tick.label for tick in points.up] == ["0", "5", "10", "15", "20", "25"]
    assert [(point.x, point.y) for point in d.points] == [(0, 100), (33.33, 92), (66.67, 44), (100, 44)]
    assert [point.title for point in places.series[0].points] == [
        "B, 2 Jan: 2",
        "B, 9 Jan: 2",
        "B, 16 Jan: 1",
    ]
    assert charts.turnout(whole) == [("2 Jan", 4), ("9 Jan", 4), ("16 Jan", 3)]
    assert {line.contender.name: whole.places_gained[line.contender.pk] for line in whole.lines} == {
        "B": 1, "A": -1, "C": -1, "D": 0
    }  # fmt: skip
    shares = charts.point_sources(whole)[-1][1]
    assert [(each.kind, each.points) for each in shares] == [
        ("placing", 6), ("matches", 9), ("attendance", 2), ("adjustments", -3)
    ]  # fmt: skip
    assert shares[-1].x == round(100 * 14 / 22, 2)


def test_names_stay_text_in_the_table_its_charts_and_its_file(new_season, client):
    season = new_season(name="=cmd\r\nX: <b>", best_results=1)
    for _ in range(2):
        run(season, ["<b>Eve", "=1+1"])
    adjust(season=season, name="=1+1", points=-2, reason="@SUM(<b>)", by=SYSTEM)
    for page in ("", "charts/"):
        text = client.get(season.get_absolute_url() + page).text
        assert "&lt;b&gt;Eve" in text
        assert "<b>Eve" not in text
    header, *rows = csv.reader(io.StringIO(client.get(f"{season.get_absolute_url()}table.csv").text))
    assert header[-1].startswith("'=cmd")
    assert rows == [
        ["Division 1", "1", "<b>Eve", "9", "2", "2", "0", "0", "9", "0", "", "9", "9"],
        ["Division 1", "2", "'=1+1", "2", "2", "0", "2", "0", "4", "-2", "'@SUM(<b>) (-2)", "4", "4"],
    ]


def test_the_api_gives_the_table(new_season, client):
    season = new_season(best_results=1)
    count(season, ABCD, BAC)
    [answer] = client.get(f"/api/v1/seasons/{season.code}/tables/").json()
    top = answer["lines"][0]
    assert (top["contender"]["name"], top["points"], top["dropped"]) == ("A", 15, [1])
    assert [(each["placing"], each["points"]) for each in top["results"]] == [(1, 15), (2, 7)]


def test_the_pages_ask_the_database_no_more_for_more_players(new_season, client):
    def queries(size):
        season = new_season()
        count(season, *[" ".join(f"A{n}>B{n}" for n in range(size))] * 2)
        with CaptureQueriesContext(connection) as asked:
            for page in ("", "charts/", "table.csv"):
                assert client.get(season.get_absolute_url() + page).status_code == 200
        return len(asked)

    assert queries(2) == queries(40)
