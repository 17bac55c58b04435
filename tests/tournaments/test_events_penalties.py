from datetime import timedelta

import pytest
from django.utils import timezone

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
from tournaments.events import attendance, editing, penalties, results, rounds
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


def seeded(new_event, names, **chosen):
    event = new_event(names, structure="cut-only", cut="single", **chosen)
    for seeding, name in enumerate(names, 1):
        attendance.change_entry(entry=entry(event, name), seeding=seeding, by=SYSTEM)
    return event


def served_in(penalty):
    """Such as "AB", or nothing while it waits."""
    penalty.refresh_from_db()
    return "".join(sorted(each.name for each in penalty.match.entries)) if penalty.match else ""


def test_a_game_loss_follows_its_player_when_a_drop_reseeds_the_cut(new_event):
    event = seeded(new_event, "ABCDE", cut_size=4, cut_best_of=3)
    pair(event)
    penalty = give(event, "A", "game-loss")
    attendance.drop(entry=entry(event, "D"), by=SYSTEM)
    assert served_in(penalty) == "AE"
    with pytest.raises(Refused, match="loss by penalty"):
        win(match_of(event, "A"), "A", 2)


def test_a_loss_waits_while_a_reseeded_cut_is_a_preview(new_event):
    event = seeded(new_event, "ABCDE", cut_size=4)
    pair(event, preview=True)
    penalty = give(event, "A", "game-loss")
    attendance.drop(entry=entry(event, "D"), by=SYSTEM)
    assert served_in(penalty) == ""
    rounds.publish_round(event=event, by=SYSTEM)
    assert served_in(penalty) == "AE"


@pytest.mark.parametrize(("kind", "score"), [("game-loss", None), ("match-loss", Score(0, 2))])
def test_a_loss_follows_its_player_when_a_correction_resets_their_match(new_event, kind, score):
    event = seeded(new_event, "ABCD", cut_best_of=3)
    play(event)
    pair(event)
    penalty = give(event, "A", kind)
    win(match_of(event, "B", 1), "C", 2, correct=True, confirmed=True)
    assert (served_in(penalty), match_of(event, "A").score) == ("AC", score)


def test_a_loss_falls_on_the_match_that_a_result_entered_again_brings_back(new_event):
    event = seeded(new_event, "ABCDEFGH")
    play(event)
    pair(event)
    penalty = give(event, "A", "match-loss")
    results.clear_result(match=match_of(event, "E"), confirmed=True, by=SYSTEM)
    assert served_in(penalty) == ""
    win(match_of(event, "E"), "E")
    assert (served_in(penalty), match_of(event, "A").winner.name) == ("AE", "E")


def test_two_who_must_lose_a_reset_match_both_serve_it_there(new_event):
    event = seeded(new_event, "ABCDEFGHIJKLMNOP")
    play(event, 3)
    given = [give(event, name, "match-loss") for name in "AI"]
    win(match_of(event, "I"), "I", correct=True, confirmed=True)
    assert ([served_in(each) for each in given], match_of(event, "A").score) == (["AI", "AI"], None)


def test_a_loss_that_has_moved_does_not_bring_back_another_matchs_result(new_event):
    event = new_event("AB")
    match = play(event).matches.get()
    penalty = give(event, "A", "match-loss", match=match)
    rounds.undo_round(event=event, confirmed=True, by=SYSTEM)
    pair(event)
    penalties.withdraw_penalty(penalty=penalty, by=SYSTEM)
    assert match_of(event, "A").score is None


def test_pairing_others_by_hand_brings_no_waiting_loss_onto_a_match_that_is_over(new_event):
    event = new_event("ABCDEF")
    over, one, other = pair(event).matches.all()
    give(event, over.a.name, "match-loss")
    waiting = give(event, over.b.name, "match-loss")
    editing.pair_by_hand(event=event, a=one.a, b=other.a, by=SYSTEM)
    assert (served_in(waiting), match_of(event, over.b.name).winner) == ("", over.b)


def pair_fixtures(event):
    dues = [timezone.now() + timedelta(weeks=n) for n in (1, 2, 3)]
    return rounds.pair_fixtures(event=event, dues=dues, by=SYSTEM)


def test_a_loss_falls_on_the_first_fixture_even_of_one_who_sits_out_round_one(new_event):
    event = new_event("ABC", preset="round-robin", best_of=3)
    given = [give(event, name, "game-loss") for name in "ABC"]
    pair_fixtures(event)
    assert all(served_in(each) for each in given)
    assert sorted(each.match.round.number for each in given) == [1, 1, 2]


def test_a_loss_falls_on_the_fixture_that_a_late_entry_is_given(new_event):
    event = new_event("ABCD", preset="round-robin", best_of=3)
    penalty = give(event, "D", "game-loss")
    attendance.mark_no_show(entry=entry(event, "D"), by=SYSTEM)
    pair_fixtures(event)
    attendance.admit(entry=entry(event, "D"), by=SYSTEM)
    assert served_in(penalty)
    assert penalty.match == match_of(event, "D", 1)
