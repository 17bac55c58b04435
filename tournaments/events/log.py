"""An event's audit log."""

from collections.abc import Iterable

from foundation.accounts.actors import SYSTEM, Actor, user_of
from foundation.audit.services import audit
from tournaments.events.models import Entry, Event
from tournaments.events.pulses import stir


def log(
    by: Actor,
    event: Event,
    verb: str,
    what: object = "",
    *,
    concerns: Iterable[Entry] | None = None,
    **details: object,
) -> None:
    """`what` finishes the sentence that the verb begins. It holds no deck list and no private link.

    `concerns` names the only entries whose players' pages the change can alter. By default it is all.
    """
    if by is not SYSTEM and user_of(by) is None:
        details["by_guest"] = True
    audit(by, verb, event, what=str(what), **details)
    stir(event, concerns)
