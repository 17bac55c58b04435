from datetime import UTC, datetime, timedelta
from itertools import combinations
from zoneinfo import ZoneInfo

import pytest
from django.urls import reverse
from django.utils import timezone

from foundation.accounts.actors import SYSTEM
from foundation.audit.services import log_of
from foundation.errors import Refused, Unconfirmed
from tests.tournaments.leagues.seasons import between, lines, place, table
from tests.tournaments.running import guest, match_of, play, seat, tables, together, win
from tournaments.events import attendance, entries, hooks, penalties, results, rounds, services
from tournaments.events.models import Event, Match, Round
from tournaments.leagues import deadlines, divisions, fixtures, schedule, seasons, tasks
from tournaments.leagues.adjustments import adjust
from tournaments.leagues.tables import tables_of

LONDON = ZoneInfo("Europe/London")
YEAR = timezone.now().year + 2
FIRST = datetime(YEAR, 3, 20, 23, 0, tzinfo=LONDON)  # the clocks go forward between the 25th and the 31st
LATE = FIRST + timedelta(minutes=1)


@pytest.fixture
def league(new_season):
    def create(names="ABCD", *, paired=True, **chosen):
        season = new_season(kind="fixtures", time_zone="Europe/London", **chosen)
        place(season.divisions.get(), names)
        if paired:
            fixtures.pair_fixtures(season=season, first_due=FIRST, by=SYSTEM)
        return season, season.divisions.get().fixtures

    return create


def first_round(event):
    return [(m.source, m.score) for m in Match.objects.filter(round__event=event, round__number=1)]


def dues(event):
    return [f"{each.due.astimezone(UTC):%d %b %H:%M}" for each in event.rounds.all()]


def test_each_division_meets_itself_once_and_deadlines_keep_their_hour(league):
    season, top = league(paired=False)
    rest = divisions.add_division(season=season, name="Rest", by=SYSTEM)
    place(rest, "EFG")
    fixtures.pair_fixtures(season=season, first_due=FIRST.astimezone(UTC), days=14, by=SYSTEM)
    for event, names in ((top, "ABCD"), (rest.fixtures, "EFG")):
        met = sorted(pair for round_ in event.rounds.all() for pair in tables(round_))
        assert met == ["".join(pair) for pair in combinations(names, 2)]
        assert dues(event) == ["20 Mar 23:00", "03 Apr 22:00", "17 Apr 22:00"]
    assert [each.name for each in fixtures.events_of(season)] == ["Winter, Division 1", "Winter, Rest"]
    with pytest.raises(Refused, match="already paired"):
        fixtures.pair_fixtures(season=season, first_due=FIRST, by=SYSTEM)


def test_every_division_is_paired_or_none(league):
    season, _ = league(paired=False)
    rest = divisions.add_division(season=season, name="Rest", by=SYSTEM)
    with pytest.raises(Refused, match="Winter, Rest: A round robin is for 2"):
        fixtures.pair_fixtures(season=season, first_due=FIRST, by=SYSTEM)
    entries.add_players(event=rest.fixtures, names="AE", by=SYSTEM)
    with pytest.raises(Refused, match="A has entered two divisions"):
        fixtures.pair_fixtures(season=season, first_due=FIRST, by=SYSTEM)
    with pytest.raises(Refused, match="must be in the next"):
        fixtures.pair_fixtures(season=season, first_due=timezone.now(), by=SYSTEM)
    assert not Round.objects.exists()


def test_a_loss_that_waits_falls_on_the_first_of_the_fixtures_that_are_paired_later(league):
    season, event = league(paired=False)
    play(event)
    penalties.give_penalty(seat=seat(event, "A"), kind="match-loss", reason="Late", by=SYSTEM)
    fixtures.pair_fixtures(season=season, first_due=FIRST, by=SYSTEM)
    assert [match_of(event, "A", number).source for number in (2, 3)] == ["ruled", ""]


def test_a_league_begun_on_its_events_page_is_paired_to_the_end(league):
    season, event = league(paired=False)
    first = tables(play(event))
    fixtures.pair_fixtures(season=season, first_due=FIRST, days=14, by=SYSTEM)
    assert (tables(event.rounds.first()), len(set().union(*map(tables, event.rounds.all())))) == (first, 6)
    assert dues(event) == ["20 Mar 23:00", "03 Apr 22:00", "17 Apr 22:00"]


def test_a_player_moves_between_divisions_with_their_link_until_they_are_paired(league):
    season, top = league(paired=False)
    link, rest = seat(top, "D").link, divisions.add_division(season=season, name="Rest", by=SYSTEM)
    place(rest, "dE")
    assert (seat(rest.fixtures, "D").link, top.entries.count()) == (link, 3)
    with pytest.raises(Refused, match="Move them to another division first"):
        divisions.remove_division(division=rest, by=SYSTEM)
    fixtures.pair_fixtures(season=season, first_due=FIRST, by=SYSTEM)
    with pytest.raises(Refused, match="cannot move once fixtures are paired"):
        place(rest, "A")


def test_a_division_whose_event_was_deleted_gets_another(league):
    season, event = league(paired=False)
    services.delete_event(event=event, by=SYSTEM)
    assert table(season) == []
    place(season.divisions.get(), "XY")
    assert sorted(table(season)) == [("X", 0), ("Y", 0)]


def test_tag_teams_play_fixtures_with_open_hands(league, tag):
    season, event = league(["Knights: Ann, Bob", "Rooks: Cy, Di", "Pawns"], format=tag, paired=False)
    with pytest.raises(Unconfirmed, match=r"without Pawns \(team incomplete\)"):
        fixtures.pair_fixtures(season=season, first_due=FIRST, by=SYSTEM)
    fixtures.pair_fixtures(season=season, first_due=FIRST, confirmed=True, by=SYSTEM)
    win(match_of(event, "Rooks"), "Rooks")
    assert (event.hands, table(season)) == ("open", [("Rooks", 4), ("Knights", 1)])


def test_players_report_and_confirm_in_any_order_and_the_table_is_live(league):
    season, event = league()
    last = match_of(event, "A", 3)
    rival = next(each.name for each in last.entries if each.name != "A")
    browser = guest(seat(event, "A"))
    win(last, "A", by=browser)
    assert [each.state for each in schedule.own_fixtures(season, browser)] == ["open", "open", "reported"]
    assert {points for _, points in table(season)} == {0}
    win(last, "A", by=guest(seat(event, rival)))
    assert table(season)[:2] == [("A", 3 + 1), (rival, 1)]


def test_the_meeting_breaks_a_tie_before_the_games_do(league):
    season, event = league(best_of=3, attendance_points=0)
    for names, lost in (("BA", 1), ("AC", 0), ("AD", 0), ("BC", 1), ("DB", 0), ("CD", 1)):
        win(between(event, names), names[0], games=2, lost=lost)
    assert table(season) == [("B", 6), ("A", 6), ("C", 3), ("D", 3)]
    assert lines(season)["A"].behind_on == "head-to-head record"
    seasons.close_season(season=season, by=SYSTEM)
    assert [str(each) for each in tables_of(season)[0].champions] == ["B"]


@pytest.mark.parametrize(
    ("rule", "result", "points"),
    [
        ("double-loss", ("ruled", (0, 0, 0, True)), 0),
        ("draw", ("ruled", (0, 0, 1, False)), 1),
        ("staff", ("", None), 0),
    ],
)
def test_the_rule_for_unplayed_matches(league, rule, result, points):
    season, event = league(unplayed=rule)
    deadlines.enforce_deadlines(FIRST - timedelta(seconds=1))
    assert first_round(event) == [("", None)] * 2
    deadlines.enforce_deadlines(LATE)
    assert first_round(event) == [result] * 2
    assert [each for _, each in table(season)] == [points] * 4  # and nothing for attendance
    assert Match.objects.undecided().filter(round__number__gt=1).count() == 4


def test_a_lone_report_stands_a_dispute_stays_and_the_dropped_forfeit(league):
    _, event = league("ABCDEFGHIJ", unplayed="draw")
    lone, disputed, left, both_left, played = event.rounds.first().matches.all()
    win(lone, lone.b.name, by=guest(lone.b.seats.get()))
    for side in disputed.entries:
        win(disputed, side.name, by=guest(side.seats.get()))
    for gone in (left.a, *both_left.entries):
        attendance.drop(entry=gone, by=SYSTEM)
    win(played, played.a.name)
    deadlines.enforce_deadlines(LATE)
    assert first_round(event) == [
        ("reported", (0, 1, 0, False)),
        ("", None),
        ("ruled", (0, 1, 0, False)),
        ("ruled", (0, 0, 0, True)),
        ("reported", (1, 0, 0, False)),
    ]


def test_the_rule_falls_once_so_the_staff_can_let_a_match_be_played_late(league):
    _, event = league("AB")
    deadlines.enforce_deadlines(LATE)
    results.clear_result(match=Match.objects.get(), by=SYSTEM)
    deadlines.enforce_deadlines(LATE + timedelta(days=1))
    assert first_round(event) == [("", None)]


def test_moving_a_deadline_reopens_what_the_rule_decided_and_arms_it_again(league):
    season, event = league()
    deadlines.enforce_deadlines(LATE)
    corrected = event.rounds.first().matches.first()
    win(corrected, corrected.a.name, correct=True)
    moved = datetime(YEAR, 4, 2, 20, 0, tzinfo=LONDON)
    assert deadlines.move_deadline(season=season, number=1, due=moved, and_later=True, by=SYSTEM) == 1
    assert dues(event) == ["02 Apr 19:00", "09 Apr 19:00", "16 Apr 19:00"]
    deadlines.enforce_deadlines(LATE)
    assert [source for source, _ in first_round(event)] == ["reported", ""]
    deadlines.enforce_deadlines(moved)
    assert [source for source, _ in first_round(event)] == ["reported", "ruled"]


def test_the_task_goes_by_the_clock_and_leaves_other_events_alone(league, new_event):
    _, event = league("AB")
    other = new_event("CD", preset="round-robin")
    rounds.pair_fixtures(event=other, dues=[FIRST], by=SYSTEM)
    Round.objects.update(due=timezone.now())
    tasks.deadlines()
    assert (first_round(event)[0][0], first_round(other)[0][0]) == ("ruled", "")


def test_deadlines_are_typed_and_shown_on_the_leagues_clock(new_season, cast, as_user):
    season, client = new_season(kind="fixtures", time_zone="Asia/Tokyo"), as_user(cast.organiser)
    place(season.divisions.get(), "AB")
    page = client.post(
        f"/leagues/{season.code}/fixtures/pair/", {"first_due": f"{YEAR}-05-01T08:00", "days": 7}, follow=True
    )
    assert dues(Event.objects.get()) == ["30 Apr 23:00"]
    assert f"1 May {YEAR}, 08:00 JST" in page.text
    client.post(f"/api/v1/seasons/{season.code}/deadline/", {"number": 1, "due": f"{YEAR}-05-02T09:30"})
    assert dues(Event.objects.get()) == ["02 May 00:30"]


def test_a_league_with_results_missing_does_not_close_and_outsiders_get_no_points(league, new_event):
    season, _ = league()
    with pytest.raises(Refused, match="Winter: Round 1 has no result yet"):
        seasons.close_season(season=season, by=SYSTEM)
    new_event("Z")
    with pytest.raises(Refused, match="Z plays in no division"):
        adjust(season=season, name="Z", points=1, reason="Why not", by=SYSTEM)


def test_double_losses_separate_nobody(league):
    season, _ = league("ABC")
    deadlines.enforce_deadlines(LATE)
    assert {(line.rank, line.behind_on) for line in lines(season).values()} == {(1, "")}


def test_nobody_is_behind_on_head_to_head_to_one_they_have_not_played(league):
    season, event = league("ABC", win_points=0, attendance_points=0)  # everybody stays level
    win(between(event, "AB"), "A")
    assert [(name, line.behind_on) for name, line in lines(season).items()] == [
        ("A", ""), ("C", "matches won"), ("B", "game difference")
    ]  # fmt: skip
    win(between(event, "AC"), "A")
    assert [line.behind_on for line in lines(season).values()] == ["", "head-to-head record", ""]


def test_a_ruled_win_is_no_meeting(league):
    season, event = league("AB", win_points=0)
    attendance.drop(entry=seat(event, "B").entry, by=SYSTEM)
    deadlines.enforce_deadlines(LATE)
    assert lines(season)["B"].behind_on == "matches won"


def test_a_disputed_ruling_shows_as_with_the_judges(league, cast, as_user):
    season, event = league("AB")
    deadlines.enforce_deadlines(LATE)
    win(Match.objects.get(), "A", by=guest(seat(event, "A")))
    page = as_user(cast.outsider).get(f"/leagues/{season.code}/fixtures/").text
    assert page.index("With the judges") < page.index("Both lose")
    link = f'{event.get_absolute_url()}judges/">1 fixture is with the judges'
    shown = [link in as_user(u).get(season.get_absolute_url()).text for u in (cast.judge, cast.outsider)]
    assert shown == [True, False]


def test_a_reopened_division_holds_back_the_champion(league):
    season, _ = league("AB")
    win(Match.objects.get(), "A")
    seasons.close_season(season=season, by=SYSTEM)
    assert [str(each) for each in tables_of(season)[0].champions] == ["A"]
    services.reopen_event(event=Event.objects.get(), by=SYSTEM)
    assert tables_of(season)[0].champions == []


def test_fixtures_are_paired_on_the_leagues_page(league, new_event):
    def elsewhere(event):
        return "".join(hook(Event.objects.get(pk=event.pk)) for hook in hooks.PAIRED_ELSEWHERE)

    season, event = league(paired=False)
    address = reverse("season-fixtures", args=[season.code])
    assert (elsewhere(event), elsewhere(new_event("XY"))) == (address, "")
    fixtures.pair_fixtures(season=season, first_due=FIRST, by=SYSTEM)
    assert elsewhere(event) == ""


def test_two_workers_rule_once(transactional_db, league):
    _, event = league()
    assert together(*[lambda: deadlines.enforce_deadlines(LATE)] * 2) == 2
    assert [each.verb for each in log_of(event) if each.verb in ("decided", "corrected")] == ["decided"] * 2
