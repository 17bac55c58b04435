"""Every change to an event first locks its row, so that changes happen one after another."""

from django.core.exceptions import ObjectDoesNotExist

from foundation.errors import Conflict, Refused
from foundation.locks import lock_row
from tournaments.events.models import Entry, Event, Match, Seat


def lock_unfinished(event: Event) -> None:
    lock_row(event)
    if event.state == Event.State.FINISHED:
        raise Refused("The event is over.")


def lock_entry(entry: Entry) -> Event:
    event = entry.event
    lock_unfinished(event)
    lock_row(entry)
    entry.event = event
    return event


def lock_seat(seat: Seat) -> Event:
    entry = seat.entry
    event = lock_entry(entry)
    lock_row(seat)
    seat.entry = entry
    return event


def lock_match(match: Match) -> Event:
    """A match never changes its players: a new pairing is a new match."""
    event = match.event
    lock_row(event)
    try:
        match.refresh_from_db(fields=[*Match.FIELDS, "extra_minutes"])
    except ObjectDoesNotExist:
        raise Conflict("This pairing has just been undone.") from None
    match.round.refresh_from_db(fields=["is_preview", "clock_started", "due"])
    return event
