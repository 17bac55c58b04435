"""What a reader polls with: a mark that differs whenever their sight of a table may."""

from typing import Final

from django.utils.crypto import salted_hmac

from foundation.compiled import compiled
from tournaments.events.models import Event
from tournaments.online.models import Chair, Table

_EVENT: Final = "table__match__round__event__"
_COLUMNS: Final = ("pk", "pulse", "table__pulse", f"{_EVENT}lists_published", f"{_EVENT}state")
_chairs_at = compiled(lambda code: Chair.objects.filter(table__code=code).order_by().values_list(*_COLUMNS))


def pulse_for(table: Table, chair: Chair | None) -> str:
    event = table.match and table.match.event
    public = _public(table.pulse, event.lists_published, event.state) if event else _public(table.pulse)
    return _private(public, chair.pk, chair.pulse) if chair else public


def pulses_of(code: str) -> set[str]:
    """Every reader's, in one query, so that a poll need not find out who asks."""
    pulses = set()
    for chair, whispers, *common in _chairs_at(code):
        public = _public(*common)
        pulses |= {public, _private(public, chair, whispers)}
    return pulses


def _public(changes: int, are_lists_published: bool = False, state: str = "") -> str:
    """The event decides who is shown a seed, and when."""
    return f"{changes}{'p' if are_lists_published else ''}{'f' if state == Event.State.FINISHED else ''}"


def _private(public: str, chair: int, whispers: int) -> str:
    """Signed, or an opponent could poll with a guess at it and learn that the other team has talked."""
    signature = salted_hmac("online.pulse", f"{public} {chair} {whispers}", algorithm="sha256")
    return f"{public}.{signature.hexdigest()[:16]}"
