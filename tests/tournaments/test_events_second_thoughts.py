"""Taking something back leaves the event as it was, or says what is left to do."""

import pytest

from foundation.accounts.actors import SYSTEM
from foundation.errors import Unconfirmed
from tests.tournaments.running import entry, finish_round, match_of, pair, placings, play, seat, statuses, win
from tournaments.events import attendance, penalties, results, rounds, services


def state_of(event):
    event.refresh_from_db()
    return event.state


def test_clearing_a_result_reopens_a_finished_event_until_it_is_entered_again(new_event):
    event = new_event("AB")
    play(event)
    services.finish_event(event=event, by=SYSTEM)
    with pytest.raises(Unconfirmed, match="counts for no league"):
        results.clear_result(match=match_of(event, "A"), by=SYSTEM)
    results.clear_result(match=match_of(event, "A"), confirmed=True, by=SYSTEM)
    assert state_of(event) == "running"
    win(match_of(event, "A"), "B")
    assert (state_of(event), placings(event)) == ("finished", ["B", "A"])


def test_a_finished_bracket_is_finished_again_by_its_replayed_final(new_event):
    event = new_event("ABCD", preset="knockout")
    play(event, 2)
    services.finish_event(event=event, by=SYSTEM)
    semi = match_of(event, "A", 1)
    win(semi, max(each.name for each in semi.entries), correct=True, confirmed=True)
    assert state_of(event) == "running"
    finish_round(event.rounds.last())
    assert (state_of(event), placings(event)[0]) == ("finished", "B")


def test_undoing_round_one_brings_back_those_whom_it_left_out(new_event):
    event = new_event("ABCD", cap=3, needs_check_in=True)
    for name in "ABD":
        attendance.change_entry(entry=entry(event, name), checked_in=True, by=SYSTEM)
    before = statuses(event)
    pair(event, preview=True, confirmed=True)
    assert statuses(event) == before | {"C": "no-show", "D": "entered"}
    rounds.undo_round(event=event, by=SYSTEM)
    assert statuses(event) == before == dict.fromkeys("ABC", "entered") | {"D": "waiting"}


def test_a_withdrawn_match_loss_brings_back_the_played_result(new_event):
    event = new_event("AB", best_of=3)
    match = pair(event).matches.get()
    win(match, "A", 2, 1)
    played = match_of(event, "A").score
    loss = penalties.give_penalty(
        seat=seat(event, "A"), kind="match-loss", reason="List", match=match, by=SYSTEM
    )
    assert match_of(event, "A").winner.name == "B"
    penalties.withdraw_penalty(penalty=loss, by=SYSTEM)
    assert (match_of(event, "A").score, match_of(event, "A").source) == (played, "reported")


@pytest.mark.parametrize(("seats_won_by", "calls"), [("A", 0), ("B", 1)])
def test_seats_that_contradict_the_teams_score_go_to_the_judges(new_event, seats_won_by, calls):
    event = new_event(["A: a1, a2, a3", "B: b1, b2, b3"], preset="trios")
    match = pair(event).matches.get()
    win(match, "A", 2, 1)
    for board in (1, 2, 3):
        win(match, seats_won_by, board=board)
    assert (match_of(event, "A").winner.name, match.calls.count()) == ("A", calls)


@pytest.mark.parametrize("setting", ["best_of", "cut_best_of"])
def test_a_knockout_has_one_length_of_match(new_event, setting):
    event = new_event("AB", preset="knockout")
    for length in (3, 1):
        services.change_event(event=event, by=SYSTEM, **services.settings_of(event) | {setting: length})
        assert (event.best_of, event.cut_best_of) == (length, length)
