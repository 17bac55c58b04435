"""Taking a name out of audit logs. It may be an ordinary word, so a log that does not know them stays."""

from typing import Any, Final, TypeVar

from django.db.models import CharField, Q, QuerySet
from django.db.models.functions import Cast

from cardsite.privacy.renaming import Renaming, rewrite
from foundation.audit.models import AuditEntry
from foundation.audit.services import log_of
from tournaments.events.models import Organisation

Rows = TypeVar("Rows", bound=QuerySet[Any])

# These lines quote people's own words, as do those of a case. A name there shows no part in anything.
_QUOTING: Final = (
    *("called a judge to", "changed", "created", "imported"),
    *("penalised", "withdrew a penalty:", "withdrew the adjustment of"),
)
_ADJUSTED: Final = "adjusted the points by"  # somebody, and then a colon and the reason


def about(subjects: QuerySet[Any]) -> Q:
    """The audit entries of these rows."""
    ids = subjects.annotate(as_text=Cast("pk", CharField())).values("as_text")
    return Q(subject_type=subjects.model._meta.label_lower, subject_id__in=ids)


def that_know(subjects: Rows, renaming: Renaming, *, entered: Rows) -> Rows:
    """The events or seasons that they have `entered`, and those where only the log still tells of them."""
    lines = AuditEntry.objects.filter(about(subjects)).exclude(verb__in=_QUOTING)
    logged = set()
    for pk, verb, details in lines.values_list("subject_id", "verb", "details").iterator():
        what = details.get("what", "")
        names = what.rpartition(": ")[0] if verb == _ADJUSTED else what
        if "case" not in details and renaming(names) != names:
            logged.add(pk)
    return subjects.filter(Q(pk__in=logged) | Q(pk__in=entered))


def rename_in_logs_of(subjects: QuerySet[Any], renaming: Renaming) -> None:
    rewrite(AuditEntry.objects.filter(about(subjects)), renaming, "details")


def rename_in_the_log_of(organisation: Organisation, renaming: Renaming, *, was_staff: bool) -> None:
    """An organisation is not named after a mere player."""
    lines = log_of(organisation)
    rewrite(lines if was_staff else lines.exclude(verb__in=["founded", "renamed"]), renaming, "details")
