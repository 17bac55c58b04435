"""The placings of finished events, which a season's every page needs dozens of."""

from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

from foundation.audit.services import log_of
from tournaments.events.models import Entry, Event
from tournaments.events.standings import placings_of


class Placing(NamedTuple):
    rank: int
    is_disqualified: bool
    simulated: int  # how many of the entry's results


def final_placings(event: Event) -> Mapping[int, Placing]:
    """By the entry's id, the best first."""
    return _placings(event.code, log_of(event).values_list("pk", "at").first())


@lru_cache(maxsize=256)
def _placings(code: str, last_change: object) -> Mapping[int, Placing]:
    """Every change to an event is logged, so what is remembered by the log's last line is never stale."""
    return {
        row.entry.pk: Placing(row.rank, row.entry.status == Entry.Status.DISQUALIFIED, row.simulated)
        for row in placings_of(Event.objects.get(code=code))
    }
