import pytest

from foundation.accounts.actors import SYSTEM
from foundation.errors import Refused
from tests.tournaments.running import (
    entry,
    guest,
    match_of,
    pair,
    placings,
    play,
    points,
    seat,
    statuses,
    win,
)
from tournaments.events import attendance, penalties, rounds
from tournaments.events.models import Score


def give(event, name, kind, **options):
    return penalties.give_penalty(seat=seat(event, name), kind=kind, reason="Late", by=SYSTEM, **options)


def test_a_warning_changes_no_result_and_stays_in_the_history(new_event):
    first, second = new_event("AB"), new_event("AB")
    pair(first)
    penalties.withdraw_penalty(penalty=give(first, "A", "warning"), by=SYSTEM)
    give(second, "A", "caution")
    history = penalties.history_of(seat(first, "A").player)
    assert [(each.kind, each.is_withdrawn) for each in history] == [("caution", False), ("warning", True)]
    assert match_of(first, "A").score is None


@pytest.mark.parametrize(("best_of", "kind", "games"), [(1, "game-loss", 1), (3, "match-loss", 2)])
def test_a_loss_decides_the_match_until_it_is_withdrawn(new_event, best_of, kind, games):
    event = new_event("AB", best_of=best_of)
    pair(event)
    penalty = give(event, "A", kind)
    match = match_of(event, "A")
    assert (match.winner.name, sorted(match.score[:2]), match.source) == ("B", [0, games], "ruled")
    with pytest.raises(Refused, match="loss by penalty"):
        win(match, "A", games, correct=True)
    penalties.withdraw_penalty(penalty=penalty, by=SYSTEM)
    assert match_of(event, "A").score is None


def test_a_game_loss_in_a_best_of_three_must_be_counted_in(new_event):
    event = new_event("AB", best_of=3)
    match = pair(event).matches.get()
    win(match, "A", 2, by=guest(seat(event, "A")))
    give(event, "A", "game-loss")
    assert not match.reports.exists()
    with pytest.raises(Refused, match="loss by penalty"):
        win(match, "A", 2)
    assert win(match, "A", 2, 1) == "decided"


def test_both_can_lose_by_penalty(new_event):
    event = new_event("AB")
    for name in "AB":
        give(event, name, "game-loss")
    assert pair(event).matches.get().score == Score(0, 0, double_loss=True)


def test_losses_between_rounds_wait_each_for_a_match_that_is_played(new_event):
    event = new_event("ABCD")
    attendance.change_entry(entry=entry(event, "A"), earned_byes=1, by=SYSTEM)
    given = [give(event, "A", "match-loss") for _ in range(2)]
    play(event)
    pair(event, preview=True)
    assert match_of(event, "A").score is None
    rounds.publish_round(event=event, by=SYSTEM)
    rounds.undo_round(event=event, confirmed=True, by=SYSTEM)
    play(event, 2)
    for penalty in given:
        penalty.refresh_from_db()
    assert ([penalty.match.round.number for penalty in given], points(event)["A"]) == ([2, 3], 3)


def test_a_penalty_needs_a_reason_and_the_players_own_table(new_event):
    event, other = new_event("AB"), new_event("AB")
    with pytest.raises(Refused, match="reason"):
        penalties.give_penalty(seat=seat(event, "A"), kind="warning", reason=" ", by=SYSTEM)
    with pytest.raises(Refused, match="does not play at that table"):
        give(event, "A", "match-loss", match=pair(other).matches.get())


def test_the_disqualified_come_last_and_stay_out_until_it_is_withdrawn(new_event):
    event = new_event("ABCD")
    play(event)
    pair(event)
    penalty = give(event, "A", "disqualification")
    assert (match_of(event, "A").winner.name != "A", placings(event)[-1], points(event)["A"]) == (
        True,
        "A",
        3,
    )
    for step in (attendance.admit, attendance.mark_no_show):
        with pytest.raises(Refused, match="disqualified"):
            step(entry=entry(event, "A"), by=SYSTEM)
    penalties.withdraw_penalty(penalty=penalty, by=SYSTEM)
    attendance.admit(entry=entry(event, "A"), by=SYSTEM)
    assert (statuses(event)["A"], match_of(event, "A").score) == ("entered", None)
