"""Swiss rounds and round robins: previews, pairing by hand, undoing, and the clock."""

from datetime import timedelta
from fractions import Fraction
from itertools import combinations

import pytest
from django.utils import timezone

from foundation.accounts.actors import SYSTEM
from foundation.audit.services import log_of
from foundation.errors import Conflict, Refused, Unconfirmed
from tests.tournaments.running import entry, finish_round, match_of, pair, placings, play, points, tables, win
from tournaments.events import attendance, editing, entries, judging, rounds
from tournaments.events.models import Match
from tournaments.events.standings import standings_of, workings_of


def by_hand(event, a, b):
    editing.pair_by_hand(event=event, a=entry(event, a), b=b and entry(event, b), by=SYSTEM)


def test_three_rounds_of_eight_leave_one_unbeaten_without_a_rematch(new_event):
    event = new_event("ABCDEFGH")
    played = {table for _ in range(rounds.usual_rounds(8)) for table in tables(play(event))}
    assert (len(played), list(points(event).values())) == (12, [9, 6, 6, 6, 3, 3, 3, 0])


@pytest.mark.parametrize("structure", ["swiss", "round-robin"])
def test_a_round_needs_two_who_are_still_in(new_event, structure):
    event = new_event("ABCD", structure=structure)
    play(event)
    for name in "BCD":
        attendance.drop(entry=entry(event, name), by=SYSTEM)
    with pytest.raises(Refused, match="needs two players"):
        pair(event)


def test_a_stale_page_does_not_pair_or_undo_another_round(new_event):
    event = new_event("ABCD")
    play(event, 2)
    for step in (rounds.pair_next_round, rounds.undo_round):
        with pytest.raises(Conflict):
            step(event=event, expected=1, by=SYSTEM)


def test_each_pairing_says_why(new_event):
    event = new_event("ABCDEFG")
    first = play(event)
    assert {match.reason for match in first.matches.exclude(b=None)} == {"Paired by lot"}
    attendance.drop(entry=first.matches.first().winner, by=SYSTEM)
    high, down, low = pair(event).matches.all()
    assert (high.reason, low.reason) == ("Both were on 3", "Both were on 0")
    assert down.reason == f"{down.a}, on 3, was paired down to {down.b}, on 0"
    assert first.matches.last().reason.startswith("Bye: the lowest placed")


def test_a_tiebreak_is_explained(new_event):
    event = new_event("ABCD", structure="round-robin")
    play(event, 3)
    omw = workings_of(entry(event, "A"))[0]
    assert sorted((term.part, term.whole, term.floored) for term in omw.terms) == [
        (0, 9, True),
        (3, 9, False),
        (6, 9, False),
    ]
    assert omw.value == standings_of(event)[0].standing.tiebreaks[0] == Fraction(4, 9)


def test_a_preview_is_for_the_staff_and_counts_for_nothing(new_event, cast):
    event = new_event("ABC")
    match = pair(event, preview=True).matches.first()
    assert [Match.objects.visible_to(user).count() for user in (cast.judge, cast.player)] == [2, 0]
    assert set(points(event).values()) == {0}
    for step in (lambda: win(match, match.a.name), lambda: pair(event)):
        with pytest.raises(Refused, match="preview"):
            step()
    rounds.publish_round(event=event, by=cast.organiser)
    assert (Match.objects.visible_to(cast.player).count(), sum(points(event).values())) == (2, 3)


def test_a_preview_follows_the_field_and_keeps_what_was_paired_by_hand(new_event):
    event = new_event("ABCDE")
    preview = pair(event, preview=True)
    by_hand(event, "A", "B")
    attendance.drop(entry=entry(event, "E"), by=SYSTEM)
    assert tables(preview) == {"AB", "CD"}
    entries.add_players(event=event, names="F", by=SYSTEM)
    by_hand(event, "C", None)
    assert (tables(preview), match_of(event, "A").reason) == ({"AB", "C", "DF"}, "Paired by hand")


def test_pairing_by_hand_joins_those_who_are_left_and_spares_results(new_event):
    event = new_event("ABCDEF")
    round_ = pair(event)
    one, two, three = round_.matches.all()
    win(three, three.a.name)
    with pytest.raises(Refused, match="Table 3 has a result"):
        by_hand(event, one.a.name, three.a.name)
    with pytest.raises(Refused, match="cannot meet themselves"):
        by_hand(event, "A", "A")
    by_hand(event, one.a.name, two.a.name)
    assert [set(m.entries) for m in round_.matches.all()] == [
        {one.a, two.a},
        {one.b, two.b},
        {three.a, three.b},
    ]
    with pytest.raises(Conflict, match="just been undone"):
        win(one, one.a.name)


def test_a_late_entrant_can_be_given_whoever_has_the_bye(new_event):
    event = new_event("ABC")
    round_ = pair(event)
    idle = round_.matches.last().a.name
    entries.add_players(event=event, names="Z", by=SYSTEM)
    by_hand(event, "Z", idle)
    assert f"{idle}Z" in tables(round_)
    assert round_.matches.count() == round_.matches.undecided().count() == 2


def test_undoing_asks_before_it_discards_results_and_is_no_new_draw(new_event):
    event = new_event("ABCDEF")
    first = tables(pair(event))
    win(match_of(event, "A"), "A")
    with pytest.raises(Unconfirmed, match="discards 1 result"):
        rounds.undo_round(event=event, by=SYSTEM)
    rounds.undo_round(event=event, confirmed=True, by=SYSTEM)
    assert (event.state, log_of(event)[0].verb) == ("open", "undid")
    assert " against " in log_of(event)[0].details["what"]
    assert tables(pair(event)) == first


def test_a_table_can_have_extra_time(match, cast):
    rounds.set_clock(event=match.event, running=True, by=cast.judge)
    started = match.event.rounds.get().clock_started
    for _ in range(2):
        rounds.set_clock(event=match.event, running=True, by=cast.judge)
        judging.extend_time(match=match, minutes=5, by=cast.judge)
    assert Match.objects.get().ends == started + timedelta(minutes=35)
    with pytest.raises(Refused, match="0 to 120"):
        judging.extend_time(match=match, minutes=-1, by=cast.judge)
    rounds.set_clock(event=match.event, running=False, by=cast.judge)
    assert Match.objects.get().ends is None


def test_the_second_loss_puts_a_player_out_until_it_is_corrected(new_event):
    event = new_event("ABCD", structure="two-losses")
    play(event, 2)
    assert [row.entry.name for row in standings_of(event) if row.is_out] == ["D"]
    preview = pair(event, preview=True)
    assert set("".join(tables(preview))) == set("ABC")
    win(match_of(event, "D"), "D", correct=True)
    assert "D" in "".join(tables(preview))


def test_two_losses_go_on_until_one_is_left(new_event):
    event = new_event("ABCDEFGH", structure="two-losses")
    while sum(row.is_in for row in standings_of(event)) > 1:
        play(event)
    assert [row.standing.card.record[1] for row in standings_of(event)] == [0, *[2] * 7]


@pytest.mark.parametrize(("names", "length"), [("ABCD", 3), ("ABCDE", 5)])
def test_in_a_round_robin_everybody_meets_everybody(new_event, names, length):
    event = new_event(names, structure="round-robin")
    played = [table for _ in range(length) for table in tables(play(event))]
    assert (sorted(played), placings(event)) == (list(map("".join, combinations(names, 2))), list(names))
    with pytest.raises(Refused, match="Everybody has met everybody"):
        pair(event)


def test_those_who_would_have_met_a_dropped_player_win(new_event):
    event = new_event("ABCD", structure="round-robin")
    play(event)
    attendance.drop(entry=entry(event, "A"), by=SYSTEM)
    play(event, 2)
    walkovers = {match.a.name for match in Match.objects.filter(why="walkover")}
    assert walkovers == set("BCD") - {each.name for each in match_of(event, "A").entries}
    assert sum(points(event).values()) == 6 * 3


def test_fixtures_are_paired_at_once_and_an_odd_field_takes_one_more(new_event):
    event = new_event("ABC", structure="round-robin")
    dues = [timezone.now() + timedelta(days=days) for days in (-1, 6, 13)]
    with pytest.raises(Refused, match="3 rounds, and each needs a deadline"):
        rounds.pair_fixtures(event=event, dues=dues[:2], by=SYSTEM)
    weeks = rounds.pair_fixtures(event=event, dues=dues, by=SYSTEM)
    finish_round(weeks[2])
    entries.add_players(event=event, names="D", by=SYSTEM)
    assert [match_of(event, "D", number).why for number in (1, 2, 3)] == ["missed", "rotation", "rotation"]
    assert [week.due for week in weeks] == dues
    with pytest.raises(Refused, match="no free place"):
        entries.add_players(event=event, names="E", by=SYSTEM)
