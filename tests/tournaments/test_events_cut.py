"""Elimination brackets."""

import pytest

from foundation.accounts.actors import SYSTEM
from foundation.errors import Refused
from tests.tournaments.running import entry, finish_round, match_of, pair, placings, play, tables, win
from tournaments.events import attendance, cut, editing, entries, results, rounds, services


@pytest.fixture
def bracket(new_event):
    def seeded(names, **chosen):
        event = new_event(names, structure="cut-only", **chosen)
        for seeding, name in enumerate(names, 1):
            attendance.change_entry(entry=entry(event, name), seeding=seeding, by=SYSTEM)
        return event

    return seeded


def test_the_top_four_are_seeded_by_the_standings_and_placed_by_the_cut(new_event):
    event = new_event("ABCDEF", structure="round-robin", cut="single", cut_size=4, cut_best_of=3)
    play(event, 5)
    semi_finals = pair(event, begin_cut=True)
    assert (str(semi_finals), tables(semi_finals)) == ("Semi-finals", {"AD", "BC"})
    win(match_of(event, "D"), "D", 2, 1)
    win(match_of(event, "B"), "B", 2)
    with pytest.raises(Refused, match="matches left"):
        services.finish_event(event=event, by=SYSTEM)
    assert str(play(event, winner=max)) == "Final"
    with pytest.raises(Refused, match="played out"):
        pair(event)
    assert placings(event) == list("DBACEF")


@pytest.mark.parametrize("kind", ["single", "double"])
@pytest.mark.parametrize("size", [2, 3, 5, 6, 9])
def test_a_bracket_of_any_size_is_played_out(bracket, size, kind):
    names = "ABCDEFGHI"[:size]
    event = bracket(names, cut=kind)
    play(event)
    while cut.next_wave(event):
        play(event)
    services.finish_event(event=event, by=SYSTEM)
    assert placings(event)[:4] == list(names[:4])
    assert len(cut.matches_of(event)) == event.lives * (size - 1)


def test_the_final_is_replayed_only_while_the_unbeaten_player_has_lost_it(bracket):
    event = bracket("AB", cut="double")
    play(event)
    play(event, winner=max)
    assert (str(play(event, winner=max)), placings(event)) == ("Final, replayed", ["B", "A"])
    win(match_of(event, "A", 2), "A", correct=True, confirmed=True)
    assert (event.rounds.count(), cut.next_wave(event), placings(event)) == (2, None, ["A", "B"])


@pytest.mark.parametrize("level", [{"draws": 1}, {"double_loss": True}])
def test_a_match_in_the_cut_needs_a_winner(bracket, level):
    with pytest.raises(Refused, match="needs a winner"):
        results.report_result(match=pair(bracket("AB")).matches.get(), wins={}, by=SYSTEM, **level)


def test_whoever_leaves_a_cut_that_is_under_way_gives_a_walkover(bracket):
    event = bracket("ABCD")
    play(event)
    attendance.drop(entry=entry(event, "A"), by=SYSTEM)
    final = pair(event).matches.get()
    assert (final.winner.name, final.source, placings(event)) == ("B", "ruled", list("BACD"))
    with pytest.raises(Refused, match="The cut has begun"):
        entries.add_players(event=event, names="E", by=SYSTEM)


def test_an_unplayed_bracket_can_be_changed_by_hand_or_undone(bracket):
    event = bracket("ABCD")
    round_, swap = pair(event), {"event": event, "a": entry(event, "A"), "by": SYSTEM}
    editing.pair_by_hand(b=entry(event, "B"), **swap)
    assert tables(round_) == {"AB", "CD"}
    finish_round(round_)
    with pytest.raises(Refused, match="under way"):
        editing.pair_by_hand(b=entry(event, "C"), **swap)
    rounds.undo_round(event=event, confirmed=True, by=SYSTEM)
    assert cut.seeds_of(event) == []


def test_clearing_a_result_takes_later_matches_with_it_and_reopens_the_event(bracket):
    event = bracket("ABCD")
    play(event, 2)
    services.finish_event(event=event, by=SYSTEM)
    results.clear_result(match=match_of(event, "D"), confirmed=True, by=SYSTEM)
    event.refresh_from_db()
    assert (event.state, event.rounds.count()) == ("running", 1)
