"""A pad at an event's table, and the result that it fills in."""

from datetime import datetime, timedelta
from functools import partial

import pytest
from django.core.exceptions import PermissionDenied
from django.utils import timezone

from decks.formats.models import Format
from foundation.errors import Conflict, Refused
from tests.tournaments.running import guest, pair, together, win
from tests.tournaments.scorepads.phones import count, tap
from tournaments.events import judging, penalties, results
from tournaments.events.models import Event, Score
from tournaments.scorepads.services import open_pad
from tournaments.scorepads.sheets import counts_at

BOTH_LOSE = Score(0, 0, double_loss=True)
CUT = {"structure": "cut-only", "cut": "single"}
TRIOS = ["Knights: A, B, C", "Owls: D, E, F"]


def stored(scored):
    scored.refresh_from_db()
    return scored.score


def players_of(match, phone):
    return [phone.held_by(guest(entry.members[0])) for entry in match.entries]


@pytest.mark.parametrize(
    ("chosen", "games", "is_over", "result"),
    [
        ({}, "b", True, Score(0, 1)),
        ({}, "-", True, Score(0, 0, 1)),
        ({}, "", False, Score(0, 0, 1)),
        ({"at_time": "double-loss"}, "", False, BOTH_LOSE),
        ({"best_of": 3}, "aa", True, Score(2, 0)),
        ({"best_of": 3}, "abb", True, Score(1, 2)),
        ({"best_of": 3}, "ab-", True, Score(1, 1, 1)),
        ({"best_of": 3}, "a", False, Score(1, 0)),
        ({"best_of": 3}, "ab", False, Score(1, 1)),
        ({"best_of": 3, "at_time": "double-loss"}, "ab", False, BOTH_LOSE),
        (CUT, "--b", True, Score(0, 1)),
        (CUT | {"cut_best_of": 3}, "a-ba", True, Score(2, 1)),
    ],
)
def test_the_games_on_the_pad_become_the_result(table, chosen, games, is_over, result):
    match, phone = table(**chosen)
    phone.play(games)
    assert phone.sheet.is_over == is_over
    phone.report()
    assert (stored(match), match.source) == (result, "reported")


def test_a_level_match_in_the_cut_goes_on(table):
    _, phone = table(**CUT)
    phone.play("-")
    assert not phone.sheet.is_over
    with pytest.raises(Refused, match="needs a winner"):
        phone.report()


def test_no_game_is_added_to_a_match_that_is_over(table):
    _, phone = table(best_of=3)
    phone.play("aab")
    assert (phone.sheet.score, phone.log[-1][-34:]) == (Score(2, 0), " (not counted: the match was over)")


def test_a_report_from_the_pad_waits_for_the_opponent_as_any_other(table):
    match, phone = table()
    first, second = players_of(match, phone)
    second.play("b")
    assert (second.report(), second.report(), stored(match)) == ("waiting", "waiting", None)
    assert (first.report(), stored(match)) == ("decided", Score(0, 1))
    assert first.pad.taps.get().by == match.b.name


def test_a_pad_that_is_changed_after_a_report_calls_the_judges(table):
    match, phone = table()
    first, second = players_of(match, phone)
    first.play("a")
    first.report()
    second.undo()
    second.play("b")
    assert (second.report(), stored(match), match.calls.count()) == ("disputed", None, 1)


def test_nobody_reports_a_score_that_they_have_not_seen(table):
    match, phone = table()
    phone.play("a")
    phone.undo()
    phone.play("b")
    with pytest.raises(Conflict, match="another phone"):
        phone.report(length=1)
    assert stored(match) is None


def test_a_game_lost_by_penalty_is_counted_in(table, cast):
    match, phone = table(best_of=3)
    penalties.give_penalty(seat=match.a.seats.get(), kind="game-loss", reason="Late", by=cast.judge)
    phone.play("ab")
    assert phone.sheet.is_over
    phone.report()
    assert stored(match) == Score(1, 2)


def test_a_result_closes_the_pad_until_it_is_cleared_and_late_taps_are_kept(table, cast):
    match, phone = table()
    phone.play("a")
    win(match, match.b.name)
    phone.undo()
    assert phone.log == ["Game 1 to " + match.a.name, "Undo (not counted: the result was already in)"]
    with pytest.raises(Conflict, match="Only a correction"):
        phone.report()
    results.clear_result(match=match, by=cast.judge)
    assert phone.undo().winners == []


def test_each_seat_of_a_team_match_has_its_own_pad(table, cast):
    match, phone = table(TRIOS, board=2, teams="seats", team_size=3)
    board = match.boards.get(number=2)
    assert phone.pad.names == [str(board.a), str(board.b)]
    phone.play("b")
    phone.report()
    assert (stored(board), stored(match)) == (Score(0, 1), None)
    assert open_pad(match=match, board=1, by=cast.judge) != phone.pad
    with pytest.raises(Refused, match="Name the seat: 1, 2 or 3"):
        open_pad(match=match, by=cast.judge)


def test_a_tag_fight_has_four_counts_and_one_result(table):
    match, phone = table(["Knights: A, B", "Owls: C, D"], format=Format.objects.named("vanguard-tag"))
    assert "".join(phone.pad.names) == ("ABCD" if match.a.name == "Knights" else "CDAB")
    phone.send(count(2, 0, 4), count(3, 0, 5), tap("win", side=0))
    phone.report()
    assert (stored(match), counts_at(match)) == (Score(1, 0), [0, 0, 4, 5])


def test_a_format_that_the_engine_does_not_play_has_a_pad_too(table):
    _, phone = table(format=Format.objects.named("vanguard-standard"))
    assert phone.send(count(0, 0, 1)).counts == [1, 0]


def test_another_table_may_watch_and_no_more(table):
    match, phone = table("ABCD")
    neighbour = phone.held_by(guest(match.round.matches.last().a.seats.get()))
    for attempt in (partial(neighbour.play, "a"), neighbour.report):
        with pytest.raises(PermissionDenied):
            attempt()


def test_a_bye_a_preview_and_a_decided_match_get_no_pad(new_event, cast):
    matches = pair(new_event("ABC")).matches
    win(decided := matches.first(), decided.a.name)
    preview = pair(new_event("AB"), preview=True).matches.get()
    for match, cause in (
        (matches.get(b=None), "no such game"),
        (decided, "has a result"),
        (preview, "preview"),
    ):
        with pytest.raises(Refused, match=cause):
            open_pad(match=match, by=cast.judge)


def test_the_clock_is_the_rounds_with_the_tables_extra_time(table, cast, client):
    match, phone = table(minutes=40)
    address = f"/pads/{phone.code}/news/"
    before = client.get(address).json()
    assert before["clock"] == {"ends": None, "seconds": 2400, "is_the_rounds": False}
    match.event.rounds.update(clock_started=(start := timezone.now()))
    judging.extend_time(match=match, minutes=5, by=cast.judge)
    clock = client.get(address, headers={"X-Seen": before["version"]}).json()["clock"]
    assert datetime.fromisoformat(clock["ends"]) == start + timedelta(minutes=45)


def test_the_match_page_holds_the_log_and_says_when_the_result_differs(table, client):
    match, phone = table()
    phone.send(count(1, 0, 6), tap("win", side=0))
    win(match, match.b.name)
    page = client.get(match.get_absolute_url()).text
    assert f"{match.b}: damage 0 → 6" in page
    assert "score differs from the result" in page


def test_a_watcher_is_not_told_what_was_reported(table, client):
    match, phone = table()
    first, _ = players_of(match, phone)
    first.play("a")
    first.report()
    assert client.get(f"/pads/{phone.code}/news/").json()["result"].strip() == ""


def test_the_phone_page_offers_a_pad_only_at_a_table(match, cast, as_user):
    address, client = f"/events/{match.event.code}/me/", as_user(cast.player)
    assert "Open the score pad" in client.get(address).text
    Event.objects.update(played="simulated")
    assert "Open the score pad" not in client.get(address).text


def test_the_api_keeps_a_match_from_first_tap_to_result(match, cast, as_user):
    player, opponent = as_user(cast.player), as_user(cast.opponent)
    code = player.post(f"/api/v1/matches/{match.pk}/pads/").json()["pad"]["code"]
    assert [pad["code"] for pad in opponent.get(f"/api/v1/matches/{match.pk}/pads/").json()] == [code]
    taps = [
        {"key": "hit", "kind": "count", "game": 1, "seat": 0, "was": 0, "now": 6},
        {"key": "end", "kind": "win", "game": 1, "side": 1},
    ]
    sheet = opponent.post(f"/api/v1/pads/{code}/taps/", {"taps": taps}, format="json").json()
    assert (sheet["is_over"], sheet["result"]["b"], sheet["taps"][0]["by"]) == (True, 1, "opponent")
    reports = [each.post(f"/api/v1/pads/{code}/report/", {"length": 2}).json() for each in (player, opponent)]
    assert (reports, stored(match)) == ([{"outcome": "waiting"}, {"outcome": "decided"}], Score(0, 1))


def test_both_players_open_the_same_pad_at_the_same_moment(transactional_db, match, cast):
    copies = [type(match).objects.get() for _ in range(2)]
    users = (cast.player, cast.opponent)
    assert together(*(partial(open_pad, match=m, by=by) for m, by in zip(copies, users, strict=True))) == 2
    assert match.pads.count() == 1
