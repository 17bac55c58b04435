"""An event's audit log."""

from foundation.accounts.actors import SYSTEM, Actor, user_of
from foundation.audit.services import audit
from tournaments.events.models import Event


def log(by: Actor, event: Event, verb: str, what: object = "", **details: object) -> None:
    """`what` finishes the sentence that the verb begins. It holds no deck list and no private link."""
    if by is not SYSTEM and user_of(by) is None:
        details["by_guest"] = True
    audit(by, verb, event, what=str(what), **details)
