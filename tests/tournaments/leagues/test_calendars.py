"""The feeds are read here as plain text, and not by the library that writes them."""

import re
from datetime import UTC, date, datetime, time, timedelta

from django.utils import timezone

from foundation.accounts.actors import SYSTEM
from tests.tournaments.leagues.seasons import place
from tournaments.leagues import deadlines, fixtures, legs


def items(client, page):
    response = client.get(f"{page.get_absolute_url()}calendar.ics")
    assert response["Content-Type"] == "text/calendar; charset=utf-8"
    for line in response.content.split(b"\r\n"):
        assert len(line) <= 75
        assert not re.search(r"[\x00-\x08\x0a-\x1f]", line.decode())  # and no character is split by a fold
    unfolded = response.text.replace("\r\n ", "")
    found = re.findall(r"(?s)\r\nBEGIN:VEVENT\r\n(.*?)\r\nEND:VEVENT(?=\r\n)", unfolded)
    return [dict(line.split(":", 1) for line in item.split("\r\n")) for item in found]


def test_times_are_right_in_summer_and_winter_and_an_event_without_one_takes_the_day(new_event, client):
    for day in (date(2026, 1, 9), date(2026, 7, 10)):
        event = new_event(date=day, start=time(19, 30), time_zone="America/New_York")
    new_event(date=date(2025, 12, 31))
    summer, winter, all_day = items(client, event.organisation)
    assert (summer["DTSTART"], winter["DTSTART"]) == ("20260710T233000Z", "20260110T003000Z")
    assert (all_day["DTSTART;VALUE=DATE"], all_day["DTEND;VALUE=DATE"]) == ("20251231", "20260101")
    assert summer["URL"] == f"http://testserver/events/{event.code}/"


def test_text_is_escaped_and_folded(new_event, client):
    about = "Free\r\nEND:VEVENT\rBEGIN:VEVENT\x0b\x07" + "ヴァンガード" * 20
    event = new_event(name=r"=1+1; <b>, C:\New", about=about)
    [item] = items(client, event.organisation)
    assert item["SUMMARY"] == r"=1+1\; <b>\, C:\\New"
    assert r"Free\nEND:VEVENT\nBEGIN:VEVENT\n" + "ヴァンガード" * 20 in item["DESCRIPTION"]


def test_a_seasons_feed_has_only_its_own_events(season, new_event, client):
    legs.new_event(season=season, by=SYSTEM)
    new_event()
    assert [item["SUMMARY"] for item in items(client, season)] == [r"Winter\, event 1"]


def test_a_moved_deadline_is_the_same_item(new_season, client):
    season, year = new_season(kind="fixtures", time_zone="Asia/Tokyo"), timezone.now().year + 1
    place(season.divisions.get(), "ABC")
    due = datetime(year, 5, 1, 14, 59, tzinfo=UTC)
    fixtures.pair_fixtures(season=season, first_due=due, by=SYSTEM)
    before = items(client, season)
    deadlines.move_deadline(season=season, number=2, due=due + timedelta(days=9), by=SYSTEM)
    after = items(client, season.organisation)
    assert [item["DTSTART"] for item in after] == [f"{year}05{day}T145900Z" for day in ("01", "10", "15")]
    assert [item["UID"] for item in after] == [item["UID"] for item in before]
    assert (len({item["UID"] for item in after}), after[1]["SUMMARY"]) == (3, "Winter: round 2 is due")
