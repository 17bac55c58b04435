"""The counts, the log and the clock."""

import json
from datetime import timedelta
from functools import partial

import pytest
from django.contrib.auth.models import AnonymousUser
from django.utils import timezone

from foundation.errors import Refused
from tests.scheduled import run_scheduled
from tests.tournaments.running import together
from tests.tournaments.scorepads.phones import Phone, count, tap
from tournaments.scorepads import limits
from tournaments.scorepads.models import Pad, Tap
from tournaments.scorepads.services import start_pad

VISITOR = AnonymousUser()


def alone(game="vanguard", names=("Ann", "Bo"), by=VISITOR):
    return Phone(start_pad(game=game, names=names, minutes=30, by=by), by)


@pytest.fixture
def phone(db):
    return alone()


@pytest.mark.parametrize(
    ("game", "names", "counts"),
    [
        ("vanguard", "AB", [0, 0]),
        ("vanguard", "ABCD", [0] * 4),
        ("buddyfight", "AB", [10, 10]),
        ("farmilliar", "AB", [5, 5]),
    ],
)
def test_each_game_begins_with_the_counts_that_its_rules_give(db, game, names, counts):
    phone = alone(game, names)
    assert phone.sheet.counts == counts
    assert phone.send(count(1, counts[1], 3)).counts == [counts[0], 3, *counts[2:]]
    assert phone.send(tap("win", side=0)).counts == counts


def test_a_tap_that_is_sent_again_counts_once(phone):
    up, down = partial(count, 0, 0, 1, key="up"), partial(count, 0, 1, 0, key="down")
    phone.send(up(), up(), down())
    phone.send(up())  # the count is again what this tap says that it was
    assert (phone.sheet.counts, Tap.objects.count(), phone.pad.length) == ([0, 0], 2, 2)


def test_two_phones_that_note_the_same_hit_note_it_once(phone):
    phone.send(count(0, 0, 1))
    phone.send(count(0, 0, 1), count(1, 0, 1))
    assert phone.sheet.counts == [1, 1]
    assert phone.log[1] == "Ann: damage 0 → 1 (not counted: the pad showed 1)"


def test_a_phone_that_was_offline_adds_only_what_the_other_missed(phone):
    phone.send(count(0, 0, 1), count(0, 1, 2))
    assert phone.send(*(count(0, was, was + 1) for was in range(4))).counts == [4, 0]


def test_taps_from_a_game_that_is_over_leave_the_next_alone(phone):
    phone.send(tap("win", side=0))
    sheet = phone.send(count(1, 0, 1), tap("win", side=0))
    assert (sheet.counts, sheet.winners) == ([0, 0], [0])


def test_undo_goes_back_tap_by_tap_and_into_the_game_before(phone):
    phone.send(count(1, 0, 5), count(1, 5, 6), tap("win", side=0), count(0, 0, 1, game=2))
    states = [(sheet.game, sheet.counts) for sheet in (phone.undo() for _ in range(4))]
    assert states == [(2, [0, 0]), (1, [0, 6]), (1, [0, 5]), (1, [0, 0])]
    assert phone.log[-2:] == ["Game 1 to Ann (undone)", "Ann: damage 0 → 1 (undone)"]


def test_two_phones_that_undo_the_same_tap_undo_one(phone):
    phone.send(count(0, 0, 1), count(0, 1, 2, key="slip"))
    assert phone.send(tap("undo", undoes="slip"), tap("undo", undoes="slip")).counts == [1, 0]


def test_a_game_that_begins_again_counts_for_nobody(phone):
    sheet = phone.send(count(0, 0, 3), tap("restart"))
    assert (sheet.game, sheet.counts, sheet.score[:3]) == (1, [0, 0], (0, 0, 0))


def test_the_log_makes_one_line_of_one_hit_and_says_what_came_late(db):
    phone, start = alone("buddyfight"), timezone.now() - timedelta(seconds=200)
    taps = [(10, 9, 0), (9, 8, 1), (8, 7, 2), (7, 8, 3), (8, 9, 190)]
    phone.send(*(count(1, was, now, at=start + timedelta(seconds=s)) for was, now, s in taps))
    late = "(arrived 3 min later)"
    assert phone.log == [f"Bo: life 10 → 7 {late}", f"Bo: life 7 → 8 {late}", "Bo: life 8 → 9"]


def test_the_clock_goes_by_when_it_was_tapped_and_is_not_undone(phone):
    start = timezone.now() - timedelta(hours=1)

    def after(kind, minutes):
        return phone.send(tap(f"{kind}-clock", at=start + timedelta(minutes=minutes))).clock

    assert after("start", 0).ends == after("start", 1).ends == start + timedelta(minutes=30)
    assert after("pause", 12) == after("pause", 13) == (timedelta(minutes=18), None)
    assert after("start", 20).ends == start + timedelta(minutes=38)
    assert after("pause", 50) == (timedelta(), None)
    assert after("reset", 51) == (timedelta(minutes=30), None)
    assert phone.sheet.standing == []


@pytest.mark.parametrize(
    ("kind", "details", "cause"),
    [
        ("count", {"seat": 2, "was": 0, "now": 1}, "the seats are 0 to 1"),
        ("count", {"seat": 0, "was": 0, "now": 21}, "damage from 0 to 20"),
        ("count", {"seat": 0, "was": 0, "now": 0}, "as it was"),
        ("count", {"seat": 0, "now": 1}, "takes now, seat, was"),
        ("win", {"side": 2}, "the sides are 0 and 1"),
        ("draw", {"side": 0}, "takes no details"),
        ("undo", {}, "takes undoes"),
    ],
)
def test_a_bad_tap_is_named_and_none_of_its_batch_is_kept(phone, kind, details, cause):
    with pytest.raises(Refused, match=rf"taps\[1\]: .*{cause}"):
        phone.send(count(1, 0, 1), tap(kind, **details))
    assert phone.log == []


@pytest.mark.parametrize("ago", ["NaN", "Infinity", "-1", "1e30", '"x"'])
def test_a_tap_from_no_real_time_is_refused(phone, client, ago):
    taps = f'[{{"key": "k", "kind": "draw", "game": 1, "seconds_ago": {ago}}}]'
    assert client.post(f"/pads/{phone.code}/taps/", {"taps": taps}).status_code == 400


def test_a_full_pad_refuses_more(phone, monkeypatch):
    monkeypatch.setattr(limits, "MAX_TAPS", 2)
    phone.send(count(0, 0, 1, key="first"), count(0, 1, 2))
    with pytest.raises(Refused, match="holds 2 taps"):
        phone.send(count(0, 2, 3))
    assert phone.send(count(0, 0, 1, key="first")).counts == [2, 0]


@pytest.mark.parametrize(
    ("game", "names", "cause"),
    [
        ("buddyfight", "ABCD", "for 2 players, not 4"),
        ("vanguard", "ABC", "2 or 4"),
        ("vanguard", "AA", "their own"),
    ],
)
def test_a_table_that_cannot_be_is_refused(db, game, names, cause):
    with pytest.raises(Refused, match=cause):
        alone(game, names)


def test_pads_are_limited_and_the_unused_make_room(cast, table, monkeypatch):
    monkeypatch.setattr(limits, "MAX_PER_KEEPER", 1)
    monkeypatch.setattr(limits, "MAX_OF_ALL_VISITORS", 1)
    _, of_a_match = table()
    for keeper, cause in ((cast.player, "1 pads in a week"), (VISITOR, "visitors' pads is full")):
        alone(by=keeper)
        with pytest.raises(Refused, match=cause):
            alone(by=keeper)
    Pad.objects.update(used_at=timezone.now() - timedelta(days=8))
    new = alone(by=cast.player)
    assert set(Pad.objects.values_list("code", flat=True)) == {of_a_match.code, new.code}


def test_an_unused_pad_goes_after_a_week_though_nobody_starts_another(cast, table):
    _, of_a_match = table()
    recent, _, _ = alone(), alone(), alone(by=cast.player)
    Pad.objects.update(used_at=timezone.now() - timedelta(days=7, minutes=1))
    Pad.objects.filter(code=recent.code).update(used_at=timezone.now() - timedelta(days=6, hours=23))
    run_scheduled("clear pads")
    assert set(Pad.objects.values_list("code", flat=True)) == {of_a_match.code, recent.code}


def test_a_poll_brings_news_only_when_there_is_some(phone, client):
    address = f"/pads/{phone.code}/news/"
    seen = {"X-Seen": client.get(address).json()["version"]}
    assert client.get(address, headers=seen).status_code == 204
    taps = json.dumps([{"key": "k", "kind": "count", "game": 1, "seat": 1, "was": 0, "now": 1}])
    assert client.post(f"/pads/{phone.code}/taps/", {"taps": taps}).json()["objections"] == []
    assert [each["now"] for each in client.get(address, headers=seen).json()["standing"]] == [1]


def test_phones_that_tap_at_the_same_moment_count_once(transactional_db):
    phone = alone()
    keys = ["one", "one", "two", "three"]
    assert together(*(partial(phone.send, count(0, 0, 1, key=key)) for key in keys)) == 4
    assert (phone.sheet.counts, len(phone.sheet.standing), phone.pad.length) == ([1, 0], 1, 3)
