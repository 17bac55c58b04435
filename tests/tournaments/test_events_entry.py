"""Signing up, the waiting list, check-in, drops and late entry."""

import pytest
from django.core.exceptions import PermissionDenied

from foundation.accounts.actors import SYSTEM
from foundation.audit.services import log_of
from foundation.errors import Refused, Unconfirmed
from tests.tournaments.running import entry, guest, match_of, pair, play, seat, statuses, tables, win
from tournaments.events import attendance, entries, rounds, services
from tournaments.events.standings import standings_of


def playing(event):
    return "".join(event.entries.playing().values_list("name", flat=True))


@pytest.mark.parametrize("names", [["Bob", "ann "], ["Bob", "ＢＯＢ"], ["Bob", "x" * 61], [" "]])
def test_a_bad_list_of_names_adds_nobody(new_event, names):
    event = new_event(["Ann"])
    with pytest.raises(Refused):
        entries.add_players(event=event, names=names, by=SYSTEM)
    assert event.entries.count() == event.organisation.players.count() == 1


def test_the_waiting_list_moves_up_in_order(new_event):
    event = new_event("ABCDE", cap=2)
    entries.sign_up(event=event, name="F", by=guest())
    attendance.drop(entry=entry(event, "A"), by=SYSTEM)
    assert playing(event) == "BC"
    attendance.mark_no_show(entry=entry(event, "B"), by=SYSTEM)
    assert playing(event) == "CD"
    services.change_event(event=event, cap=3, by=SYSTEM)
    assert tables(pair(event)) in ({"CD", "E"}, {"CE", "D"}, {"DE", "C"})
    assert {row.entry.name for row in standings_of(event)} == set("CDE")
    assert statuses(event)["F"] == "waiting"


def test_round_one_begins_without_those_who_did_not_check_in_and_with_those_who_waited(new_event):
    event = new_event("ABCDE", cap=3, needs_check_in=True)
    for name in "AE":
        attendance.change_entry(entry=entry(event, name), checked_in=True, paid=name == "A", by=SYSTEM)
    with pytest.raises(Unconfirmed, match=r"B \(not checked in\), C \(not checked in\)"):
        pair(event)
    assert tables(pair(event, confirmed=True)) == {"AE"}
    assert [statuses(event)[name] for name in "BCD"] == ["no-show", "no-show", "waiting"]
    assert [each.name for each in event.entries.filter(paid=True)] == ["A"]
    attendance.admit(entry=entry(event, "B"), by=SYSTEM)
    assert str(match_of(event, "B")) == "B missed the round"


def test_everybody_can_be_checked_in_at_once(new_event):
    event = new_event("AB", needs_check_in=True)
    attendance.check_in_everybody(event=event, by=SYSTEM)
    assert tables(pair(event)) == {"AB"}
    with pytest.raises(Refused, match="has been paired"):
        attendance.mark_no_show(entry=entry(event, "A"), by=SYSTEM)


def test_a_guest_acts_by_their_link_until_it_is_renewed(new_event):
    event = new_event("A")
    own = entries.sign_up(event=event, name="Guest", by=guest())
    browser, match = guest(own), pair(event).matches.get()
    assert win(match, "Guest", by=browser) == "waiting"
    entries.renew_link(seat=own, by=SYSTEM)
    with pytest.raises(PermissionDenied):
        attendance.drop(entry=entry(event, "Guest"), by=browser)
    attendance.drop(entry=entry(event, "Guest"), by=guest(own))
    assert log_of(event)[0].details == {"what": "Guest", "by_guest": True}
    assert not any(link in str(each.details) for each in log_of(event) for link in (own.link, *browser.links))


def test_nobody_signs_up_twice_or_as_somebody_else(new_event, cast):
    event = new_event(["Ann", "opponent"])
    entries.sign_up(event=event, by=cast.player)
    for name, by, cause in [
        ("", cast.player, "already entered"),
        ("", cast.opponent, "A guest named opponent"),
        ("Player", guest(), "with an account"),
        ("ann", guest(), "twice"),
        (" ", guest(), "Give your name"),
    ]:
        with pytest.raises(Refused, match=cause):
            entries.sign_up(event=event, name=name, by=by)


def test_a_username_does_not_take_over_a_guests_results(new_event, cast):
    new_event(["opponent"])
    assert entries.sign_up(event=new_event(), by=cast.opponent).player.name == "opponent (2)"


def test_signing_up_can_be_closed(new_event, match, cast):
    with pytest.raises(PermissionDenied, match="Sign in"):
        entries.sign_up(event=new_event(takes_guests=False), name="Ann", by=guest())
    for event, cause in ((new_event(takes_sign_ups=False), "The staff enter"), (match.event, "has begun")):
        with pytest.raises(Refused, match=cause):
            entries.sign_up(event=event, by=cast.outsider)


def test_a_player_who_comes_back_has_lost_the_rounds_between(new_event):
    event = new_event("ABCDEF")
    play(event)
    attendance.drop(entry=entry(event, "A"), by=guest(seat(event, "A")))
    assert not any("A" in table for table in tables(play(event)))
    attendance.admit(entry=entry(event, "A"), by=SYSTEM)
    play(event)
    assert next(row for row in standings_of(event) if row.entry.name == "A").standing.card.record == (2, 1, 0)


def test_a_fixed_table_is_kept_every_round_and_never_shared(new_event):
    event = new_event("ABCDEF")
    attendance.change_entry(entry=entry(event, "F"), fixed_table=2, by=SYSTEM)
    for table, cause in ((2, "both A and F"), (0, "from 1 to 9999")):
        with pytest.raises(Refused, match=cause):
            attendance.change_entry(entry=entry(event, "A"), fixed_table=table, by=SYSTEM)
    for _ in range(3):
        assert [match.table for match in play(event).matches.all()] == [1, 2, 3]
        assert match_of(event, "F").table == 2


def test_club_mates_are_kept_apart(new_event):
    event = new_event(["A\tNorth", "B\tnorth", "C\tSouth", "D\tSouth"])
    for seed in range(8):
        event.seed = str(seed)
        event.save()
        assert "AB" not in tables(pair(event))
        rounds.undo_round(event=event, by=SYSTEM)
