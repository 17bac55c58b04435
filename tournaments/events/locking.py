"""Every change to an event first locks its row, so that changes happen one after another."""

from foundation.compiled import compiled
from foundation.errors import Conflict, Refused
from foundation.locks import lock_row
from tournaments.events.hooks import BEFORE_REPEAT
from tournaments.events.models import Entry, Event, Match, Seat

_afresh = compiled(lambda match: Match.objects.filter(pk=match.pk).select_related("round"))


def lock_unfinished(event: Event) -> None:
    lock_row(event)
    if event.state == Event.State.FINISHED:
        raise Refused("The event is over.")


def lock_to_repeat(event: Event) -> None:
    """For whatever may repeat the event, as finishing it does. Its seasons are locked before it."""
    for hook in BEFORE_REPEAT:
        hook(event)
    lock_row(event)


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
    if not (found := _afresh(match)):
        raise Conflict("This pairing has just been undone.")
    for field in (*Match.FIELDS, "extra_minutes"):
        setattr(match, field, getattr(found[0], field))
    for field in ("is_preview", "clock_started", "due"):
        setattr(match.round, field, getattr(found[0].round, field))
    return event
