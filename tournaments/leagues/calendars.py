"""iCalendar feeds. Times are in UTC, which every calendar shows on its own clock."""

import datetime
import re
from collections.abc import Callable, Iterator
from typing import Final

import icalendar
from django.db.models import QuerySet
from django.urls import reverse
from django.utils import timezone

from tournaments.events.models import Event, Round
from tournaments.leagues.models import Leg

MOST_EVENTS: Final = 500  # the latest
USUAL_LENGTH: Final = datetime.timedelta(hours=3)
_CONTROL: Final = re.compile(r"[\x00-\x08\x0b-\x1f\x7f]")
Address = Callable[[str], str]  # makes a path a whole URL


def feed(name: str, events: QuerySet[Event], address: Address) -> bytes:
    """Each event, or the deadlines of one that is a division's fixtures."""
    calendar = icalendar.Calendar()
    calendar.add("prodid", "-//Cardsite//Leagues//EN")
    calendar.add("version", "2.0")
    for key in ("name", "x-wr-calname"):
        calendar.add(key, _Text(name))
    listed = events.select_related("format", "organisation")
    for event in listed.prefetch_related("legs__season")[:MOST_EVENTS]:
        leg = next((leg for leg in event.legs.all() if leg.part == Leg.Part.FIXTURES), None)
        for item in _deadlines(event, leg, address) if leg else [_occasion(event, address)]:
            calendar.add_component(item)
    return bytes(calendar.to_ical())


def _occasion(event: Event, address: Address) -> icalendar.Event:
    about = f"{event.format}, run by {event.organisation}.\n{event.about}"
    item = _item(f"event-{event.code}", event.name, about, address(event.get_absolute_url()))
    start = event.starts_at.astimezone(datetime.UTC) if event.starts_at else event.date
    item.add("dtstart", start)
    item.add("dtend", start + (USUAL_LENGTH if event.starts_at else datetime.timedelta(days=1)))
    return item


def _deadlines(event: Event, leg: Leg, address: Address) -> Iterator[icalendar.Event]:
    season = leg.season
    page = address(reverse("season-fixtures", args=[season.code]))
    about = f"{season.get_venue_display()}. An unplayed match is {season.get_unplayed_display().lower()}."
    for round_ in Round.objects.filter(event=event):
        if round_.due:
            summary, url = f"{event}: {str(round_).lower()} is due", f"{page}#round-{round_.number}"
            item = _item(f"deadline-{event.code}-{round_.number}", summary, about, url)
            item.add("dtstart", round_.due.astimezone(datetime.UTC))
            item.add("transp", "TRANSPARENT")
            yield item


def _item(key: str, summary: str, about: str, url: str) -> icalendar.Event:
    item = icalendar.Event()
    item.add("uid", f"{key}@cardsite")  # it outlasts a new name or time, so that a calendar moves the item
    item.add("dtstamp", timezone.now())
    item.add("summary", _Text(summary))
    item.add("description", _Text(f"{about.strip()}\n{url}"))
    item.add("url", url)
    return item


class _Text(icalendar.vText):
    def to_ical(self) -> bytes:
        """The format cannot hold a control character, and the library reads a typed “\\N” as a new line."""
        text = _CONTROL.sub("", "\n".join(self.splitlines()))
        return rb"\\".join(icalendar.vText(part).to_ical() for part in text.split("\\"))
