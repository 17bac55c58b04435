"""Organisations, presets, settings and weekly events."""

from datetime import UTC, date, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest
from django.utils import timezone

from decks.formats.models import Format
from foundation.accounts.actors import SYSTEM
from foundation.audit.services import log_of
from foundation.errors import Refused
from tests.tournaments.running import pair, play, points
from tournaments.events import entries, organisations, roster, services
from tournaments.events.models import Event, Organisation
from tournaments.events.presets import PRESETS


@pytest.mark.parametrize("preset", PRESETS)
def test_every_preset_goes_from_pasted_names_to_round_one(new_event, preset):
    names = {"tag": ["A & B", "C & D"], "trios": ["A, B, C", "D, E, F"]}.get(preset, "AB")
    format_ = Format.objects.named("vanguard-tag" if preset == "tag" else "vanguard-classic")
    event = new_event(names, preset=preset, format=format_, needs_check_in=False, needs_decks=False)
    assert pair(event).matches.get().table == 1


def test_a_choice_beats_the_preset(new_event):
    event = new_event(preset="regional", cut_size=16)
    assert (event.at_time, event.needs_decks, event.cut, event.cut_size) == (
        "double-loss",
        True,
        "single",
        16,
    )


@pytest.mark.parametrize(
    ("chosen", "cause"),
    [
        ({"time_zone": "Mars/Olympus"}, "not a time zone"),
        ({"floor": "3/2"}, "from 0 to 1"),
        ({"floor": "1/0"}, "from 0 to 1"),
        ({"cap": 1}, "Cap: "),
        ({"best_of": 2}, "Matches: "),
        ({"teams": "tag"}, "one against one"),
        ({"teams": "seats"}, "two or three seats"),
        ({"preset": "party"}, "The preset is shop, "),
    ],
)
def test_bad_settings_leave_nothing_behind(new_event, chosen, cause):
    with pytest.raises(Refused, match=cause):
        new_event(**chosen)
    assert not Organisation.objects.exists()


def test_settings_lock_as_the_event_goes_on(new_event):
    event = new_event("ABCD", cut="single")
    with pytest.raises(Refused, match="somebody has entered"):
        services.change_event(event=event, teams="seats", team_size=2, by=SYSTEM)
    assert event.teams == "solo"
    play(event)
    with pytest.raises(Refused, match="a round is paired"):
        services.change_event(event=event, best_of=3, by=SYSTEM)
    services.change_event(event=event, cut_size=2, by=SYSTEM)
    assert log_of(event)[0].details["what"] == "cut_size from None to 2"
    pair(event, begin_cut=True)
    with pytest.raises(Refused, match="the cut has begun"):
        services.change_event(event=event, cut_size=4, by=SYSTEM)


@pytest.mark.parametrize(
    ("tiebreaks", "expected"), [("omw", [0, 3, 3]), ("wins", [0, 1, 1]), ("sos", [0, 3, 3])]
)
def test_a_bye_is_worth_a_win_under_whichever_tiebreaks_are_chosen_later(new_event, tiebreaks, expected):
    event = new_event("ABC")
    play(event)
    services.change_event(event=event, tiebreaks=tiebreaks, by=SYSTEM)
    assert sorted(points(event).values()) == expected


def test_a_finished_event_takes_no_more_until_it_is_reopened(new_event):
    event = new_event("ABCD")
    play(event)
    services.finish_event(event=event, by=SYSTEM)
    with pytest.raises(Refused, match="is over"):
        pair(event)
    services.reopen_event(event=event, by=SYSTEM)
    assert pair(event).number == 2


def test_only_an_event_without_rounds_can_be_deleted(new_event):
    played, unplayed = new_event("AB"), new_event("AB")
    pair(played)
    services.delete_event(event=unplayed, by=SYSTEM)
    with pytest.raises(Refused, match="is kept"):
        services.delete_event(event=played, by=SYSTEM)
    assert list(Event.objects.all()) == [played]


def test_finishing_a_weekly_event_opens_the_next_once(new_event):
    today = timezone.localdate()
    event = new_event("AB", date=today, repeats_weekly=True, cap=12)
    play(event)
    for step in (services.finish_event, services.reopen_event, services.finish_event, services.repeat_event):
        step(event=event, by=SYSTEM)
    following = Event.objects.exclude(pk=event.pk).get()
    assert (following.date, following.cap, following.repeats_weekly) == (today + timedelta(7), 12, True)
    assert (following.state, following.entries.count(), event.repeats_weekly) == ("open", 0, False)
    assert following.seed != event.seed


def test_a_weekly_event_keeps_its_hours_when_the_clocks_change(new_event):
    deadline = datetime(2099, 3, 27, 18, tzinfo=ZoneInfo("Europe/London"))  # summer time begins on the 29th
    event = new_event(date=deadline.date(), start="19:00", time_zone="Europe/London", deck_deadline=deadline)
    following = services.repeat_event(event=event, by=SYSTEM)
    assert following.deck_deadline == datetime(2099, 4, 3, 17, tzinfo=UTC)
    assert following.starts_at == datetime(2099, 4, 3, 18, tzinfo=UTC)


def test_a_forgotten_weekly_event_comes_round_on_its_weekday(new_event):
    today = timezone.localdate()
    new_event(date=today - timedelta(17), repeats_weekly=True)
    new_event(date=date(2020, 1, 1))
    services.repeat_past_events()
    services.repeat_past_events()
    assert Event.objects.count() == 3
    assert Event.objects.get(repeats_weekly=True).date == today + timedelta(4)


def test_an_organisation_keeps_an_owner(event, cast):
    change = {"organisation": event.organisation, "by": cast.organiser}
    with pytest.raises(Refused, match="needs an owner"):
        organisations.set_role(username="organiser", role="judge", **change)
    with pytest.raises(Refused, match="Nobody has the username"):
        organisations.set_role(username="ghost", role="judge", **change)
    organisations.set_role(username="JUDGE", role="owner", **change)
    organisations.set_role(username="organiser", role="", **change)
    assert (event.is_run_by(cast.judge), event.is_judged_by(cast.organiser)) == (True, False)


def test_a_regular_is_one_player_from_event_to_event(new_event):
    first, second = new_event(["Ann O'Neil", "Bob"]), new_event()
    [ann] = roster.add_regulars(organisation=first.organisation, names=["ANN O’Neil"], by=SYSTEM)
    with pytest.raises(Refused, match="already has bob"):
        roster.edit_player(player=ann, name="bob", by=SYSTEM)
    roster.edit_player(player=ann, name="Ann Lee", club="North", is_regular=True, by=SYSTEM)
    regulars = first.organisation.players.filter(is_regular=True)
    entries.add_players(event=second, names=[each.name for each in regulars], by=SYSTEM)
    assert [(s.entry.name, s.entry.club) for s in ann.seats.all()] == [("Ann Lee", ""), ("Ann Lee", "North")]
