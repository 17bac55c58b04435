from django.db import connection, models

from foundation.accounts.actors import Actor, user_of
from foundation.audit.models import AuditEntry


def audit(by: Actor, verb: str, subject: models.Model | None, **details: object) -> None:
    assert connection.in_atomic_block, "An audit entry is written with the change that it records."
    AuditEntry.objects.create(
        user=user_of(by),
        verb=verb,
        subject_type=subject._meta.label_lower if subject else "",
        subject_id=str(subject.pk) if subject else "",
        details=details,
    )


def log_of(subject: models.Model) -> models.QuerySet[AuditEntry]:
    """Newest first."""
    entries = AuditEntry.objects.filter(subject_type=subject._meta.label_lower, subject_id=str(subject.pk))
    return entries.select_related("user").order_by("-pk")
