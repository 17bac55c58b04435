"""An event's audit log."""

from django.db.models import QuerySet

from foundation.accounts.actors import SYSTEM, Actor, user_of
from foundation.audit.models import AuditEntry
from foundation.audit.services import audit
from tournaments.events.models import Event


def log(by: Actor, event: Event, verb: str, what: object = "", **details: object) -> None:
    """`what` finishes the sentence that the verb begins. It holds no deck list and no private link."""
    if by is not SYSTEM and user_of(by) is None:
        details["by_guest"] = True
    audit(by, verb, event, what=str(what), **details)


def log_of(event: Event) -> QuerySet[AuditEntry]:
    """Newest first."""
    entries = AuditEntry.objects.filter(subject_type=event._meta.label_lower, subject_id=str(event.pk))
    return entries.select_related("user").order_by("-pk")
