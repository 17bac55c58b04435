"""Whether a site holds anything that somebody would miss."""

from collections.abc import Iterable
from typing import Final

from django.contrib.auth.hashers import UNUSABLE_PASSWORD_PREFIX

from cardsite.backups.tables import Table

# Apps and models that fill by themselves. Whoever changes the shipped data leaves an entry in the audit log.
_SHIPPED: Final = {"cards", "formats", "rulings"}
_INCIDENTAL: Final = {"auth", "contenttypes", "sessions", "accounts.SignInLink", "online.Heartbeat"}


def has_data(tables: Iterable[Table]) -> bool:
    return any(map(_has_data, tables))


def _has_data(table: Table) -> bool:
    about = table.model._meta
    if {about.app_label, about.label} & (_SHIPPED | _INCIDENTAL):
        return False
    if about.label == "accounts.User":
        return table.rows.exclude(is_superuser=True, password__startswith=UNUSABLE_PASSWORD_PREFIX).exists()
    if about.label == "audit.AuditEntry":  # an owner may have followed their link, only to look around
        return table.rows.exclude(subject_type="accounts.user").exists()
    return table.rows.exists()
