"""Faults that other tournament software has had."""

from collections import Counter

import pytest
from django.db import DatabaseError, connection

from decks.formats.models import Format
from foundation.accounts.actors import SYSTEM
from foundation.audit.models import AuditEntry
from foundation.errors import Refused, Unconfirmed
from tests.tournaments.running import (
    entry,
    finish_round,
    guest,
    match_of,
    pair,
    placings,
    play,
    points,
    seat,
    statuses,
    tables,
    together,
    win,
)
from tournaments.events import attendance, entries, results, rounds, services, teams
from tournaments.events.models import Board, Event, Match, Round
from tournaments.events.standings import standings_of


def decisions():
    return AuditEntry.objects.filter(verb__in=["decided", "corrected"]).count()


@pytest.mark.parametrize(("earners", "byes"), [("A", 0), ("AB", 1)])
def test_earned_byes_are_set_aside_before_an_odd_field_gets_its_bye(new_event, earners, byes):
    event = new_event("ABCDEFG")
    for name in earners:
        attendance.change_entry(entry=entry(event, name), earned_byes=1, by=SYSTEM)
    first = play(event)
    assert {match.a.name for match in first.matches.filter(why="earned")} == set(earners)
    assert first.matches.filter(why="bye").count() == byes
    second = pair(event)
    assert second.matches.get(b=None).a.name not in earners


def test_pairing_that_fails_half_way_leaves_no_round(new_event):
    """The database itself fails, after the round and its matches are written and before their boards are."""
    event = new_event(["K: A, B", "O: C, D"], teams="seats", team_size=2)
    with connection.cursor() as cursor:
        cursor.execute(f"ALTER TABLE {Board._meta.db_table} RENAME TO mislaid")
        with pytest.raises(DatabaseError):
            pair(event)
        cursor.execute(f"ALTER TABLE mislaid RENAME TO {Board._meta.db_table}")
    assert (Round.objects.count(), Match.objects.count(), Event.objects.get().state) == (0, 0, "open")
    assert pair(event).number == 1


def test_the_next_round_is_refused_while_results_are_missing(new_event):
    event = new_event("ABCDEF")
    second = pair(event).matches.get(table=2)
    win(second, second.a.name)
    for step in (rounds.pair_next_round, services.finish_event):
        with pytest.raises(Refused, match=r"Round 1 has no result yet for tables 1, 3\."):
            step(event=event, by=SYSTEM)
    assert event.rounds.count() == 1


@pytest.mark.parametrize("preview", [False, True])
def test_staff_who_pair_together_make_one_round(transactional_db, new_event, cast, preview):
    new_event("ABCDE")
    assert together(*[lambda: pair(Event.objects.get(), preview=preview, by=cast.organiser)] * 4) == 1
    assert (Round.objects.count(), Match.objects.count()) == (1, 3)


def reporting(winner, by):
    return lambda: win(Match.objects.get(), winner, by=by)


def test_staff_and_a_player_who_report_together_store_one_result(transactional_db, match, cast):
    Event.objects.update(needs_confirming=False)
    together(
        reporting("player", cast.player),
        reporting("opponent", cast.judge),
        reporting("player", cast.organiser),
    )
    assert (decisions(), sorted(points(match.event).values())) == (1, [0, 3])


@pytest.mark.parametrize(("claim", "decided", "calls"), [("player", 1, 0), ("opponent", 0, 1)])
def test_players_who_report_together_are_both_heard(transactional_db, match, cast, claim, decided, calls):
    assert together(reporting("player", cast.player), reporting(claim, cast.opponent)) == 2
    assert (decisions(), match.calls.count()) == (decided, calls)


def test_players_who_sign_up_together_do_not_pass_the_cap(transactional_db, new_event):
    event = new_event("A", cap=2)

    def signing_up(name):
        return lambda: entries.sign_up(event=Event.objects.get(), name=name, by=guest())

    assert together(*map(signing_up, "BCDD")) == 3
    assert Counter(statuses(event).values()) == {"entered": 2, "waiting": 2}


def test_the_second_players_report_is_stored_by_player_not_by_column(new_event):
    event = new_event("AB", best_of=3)
    match = pair(event).matches.get()
    for own, other, games in ((match.b, match.a, (2, 1)), (match.a, match.b, (1, 2))):
        results.report_result(
            match=match, wins={own.pk: games[0], other.pk: games[1]}, by=guest(*own.members)
        )
    assert (Match.objects.get().score, points(event)[match.b.name]) == ((1, 2, 0, False), 3)


def test_a_player_who_drops_in_mid_round_deletes_nothing(new_event):
    event = new_event("ABCD")
    play(event)
    second = pair(event)
    paired = tables(second)
    attendance.drop(entry=entry(event, "A"), by=guest(seat(event, "A")))
    assert (tables(second), points(event)["A"]) == (paired, 3)
    finish_round(second)
    assert sorted("".join(tables(pair(event)))) == list("BCD")
    assert points(event)["A"] == 6


def test_a_team_that_loses_a_member_keeps_its_results(new_event):
    event = new_event(
        ["K: A, B", "O: C, D", "P: E, F", "Q: G, H"], format=Format.objects.named("vanguard-tag")
    )
    play(event)
    teams.remove_member(seat=seat(event, "B"), by=guest(seat(event, "B")))
    assert (statuses(event)["K"], points(event)["K"], Board.objects.count()) == ("dropped", 3, 4)
    assert sorted("".join(tables(play(event)))) == list("OPQ")
    with pytest.raises(Refused, match="needs 2 players"):
        attendance.admit(entry=entry(event, "K"), by=SYSTEM)
    teams.add_member(entry=entry(event, "K"), name="Z", by=SYSTEM)
    attendance.admit(entry=entry(event, "K"), by=SYSTEM)
    assert sorted("".join(tables(pair(event)))) == list("KOPQ")


@pytest.mark.parametrize(("policy", "record"), [("losses", (0, 2, 0)), ("nothing", (0, 0, 0))])
def test_a_late_entrants_missed_rounds_follow_the_policy(new_event, policy, record):
    event = new_event("ABCDE", missed_rounds=policy)
    play(event, 2)
    [late] = entries.add_players(event=event, names="Z", by=SYSTEM)
    assert next(row for row in standings_of(event) if row.entry == late).standing.card.record == record
    assert pair(event).matches.of(late).get().table


def test_more_rounds_than_fresh_opponents_give_a_warning_and_the_fewest_rematches(new_event):
    event, met = new_event("ABCDEFGH"), set()

    def fewest(left):
        if not left:
            return 0
        return min((left[0] + other in met) + fewest(left[1:].replace(other, "")) for other in left[1:])

    for _ in range(8):
        least, round_ = fewest("ABCDEFGH"), play(event)
        assert len(tables(round_) & met) == round_.matches.filter(is_rematch=True).count() == least
        assert bool(rounds.warnings_of(round_)) == bool(least)
        met |= tables(round_)
    assert least


def test_a_leader_does_not_get_bye_after_bye(new_event):
    event, had = new_event("ABCDEFG"), []
    for _ in range(3):
        lowest = [name for name in placings(event) if name not in had][-1]
        had.append(play(event).matches.get(b=None).a.name)
        assert had[-1] == lowest


@pytest.mark.parametrize("when", ["before", "previewed", "paired"])
def test_when_a_qualified_player_leaves_the_next_moves_up_and_the_cut_is_reseeded(new_event, when):
    event = new_event("ABCDEF", structure="round-robin", cut="single", cut_size=4)
    play(event, 5)
    if when != "before":
        assert tables(pair(event, begin_cut=True, preview=when == "previewed")) == {"AD", "BC"}
    attendance.drop(entry=entry(event, "B"), by=SYSTEM)
    assert tables(pair(event, begin_cut=True) if when == "before" else event.rounds.last()) == {"AE", "CD"}


def test_changing_an_early_bracket_result_resets_later_matches_once_confirmed(new_event):
    event = new_event("ABCDEFGH", structure="cut-only")
    for seeding, each in enumerate(event.entries.all(), 1):
        attendance.change_entry(entry=each, seeding=seeding, by=SYSTEM)
    play(event, 3)
    with pytest.raises(Unconfirmed, match=r"Semi-finals, A against D \(1–0\), Final, A against B"):
        win(match_of(event, "H"), "H", correct=True)
    assert (placings(event)[0], Match.objects.decided().count()) == ("A", 7)
    win(match_of(event, "H"), "H", correct=True, confirmed=True)
    semi_finals = event.rounds.last()
    assert (tables(semi_finals), match_of(event, "H").score, match_of(event, "C").winner.name) == (
        {"DH", "BC"},
        None,
        "B",
    )
    finish_round(semi_finals)
    assert tables(pair(event)) == {"BD"}


def test_correcting_an_earlier_swiss_result_moves_the_standings_but_no_pairing(new_event):
    event = new_event("ABCD")
    play(event, 2)
    paired, before = list(Match.objects.values_list("pk", "a", "b")), points(event)
    match = match_of(event, "A", 1)
    loser = max(each.name for each in match.entries)
    win(match, loser, correct=True)
    assert points(event) == before | {"A": 3, loser: before[loser] + 3}
    assert list(Match.objects.values_list("pk", "a", "b")) == paired


def test_a_result_that_arrives_twice_counts_once(transactional_db, match, cast):
    assert together(*[reporting("player", cast.judge)] * 3) == 3
    assert win(match, "player", by=cast.player) == "decided"
    assert (decisions(), standings_of(match.event)[0].standing.card.record) == (1, (1, 0, 0))
