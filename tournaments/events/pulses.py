"""Counters by which a player's page learns, in one small query, that nothing on it has changed.

The event's pulse grows with what may concern anybody, and an entry's with what concerns it alone. So one
table's result is no news to the other tables. The log stirs them, as every change is logged.
"""

from collections.abc import Iterable

from django.db import transaction
from django.db.models import F

from foundation.compiled import compiled
from tournaments.events.models import Entry, Event

_pulses = compiled(lambda pk: Entry.objects.filter(pk=pk).order_by().values_list("event__pulse", "pulse"))


def stir(event: Event, only: Iterable[Entry] | None = None) -> None:
    """Of a locked event."""
    if only is None:
        Event.objects.filter(pk=event.pk).update(pulse=F("pulse") + 1)
    else:
        Entry.objects.filter(pk__in=[entry.pk for entry in only]).update(pulse=F("pulse") + 1)


def stir_afterwards(event: Event, only: Iterable[Entry] | None = None) -> None:
    """For a change that holds other locks than the event's, which it could not take after them."""

    @transaction.atomic
    def lock_and_stir() -> None:
        if Event.objects.select_for_update().filter(pk=event.pk).exists():
            stir(event, only)

    transaction.on_commit(lock_and_stir, robust=True)


def pulses_of(entry: int) -> tuple[int, ...] | None:
    """Its event's and its own."""
    return next(iter(_pulses(entry)), None)
