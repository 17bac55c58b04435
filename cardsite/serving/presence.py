"""Each supervisor says now and then what it runs, for the status page."""

import logging
import os
import socket
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from datetime import timedelta
from typing import Final

from django.conf import settings
from django.db import DatabaseError
from django.db.models.functions import Now
from django.utils import timezone

from cardsite.models import Presence
from cardsite.serving.chores import every
from cardsite.version import this_version
from engine.core.build import IS_COMPILED

REPORT_EVERY: Final = timedelta(seconds=15)  # each is a write, and the embedded database has one writer
LOST_AFTER: Final = timedelta(seconds=50)
FORGET_AFTER: Final = timedelta(hours=1)
log = logging.getLogger(__name__)


@contextmanager
def present(roles: Mapping[str, int]) -> Iterator[None]:
    """`roles` counts the processes of each. What stops in good order leaves no trace."""
    name = f"{socket.gethostname()}:{os.getpid()}"
    _report(name, roles)
    try:
        with every(REPORT_EVERY.total_seconds(), lambda: _report(name, roles)):
            yield
    finally:
        with suppress(DatabaseError):
            Presence.objects.filter(name=name).delete()


def note_turned_away(roles: Mapping[str, int]) -> None:
    """By machine, since whatever restarts such a worker will do so again and again."""
    _report(socket.gethostname(), roles)


def note_sweep() -> None:
    since = timezone.now() - REPORT_EVERY
    if not Presence.objects.filter(
        role=Presence.Role.SWEEP, its_clock__range=(since, timezone.now())
    ).exists():
        _report("", {Presence.Role.SWEEP: 1})
        if (gone := Presence.objects.filter(seen_at__lt=Now() - FORGET_AFTER)).exists():
            gone.delete()


def _report(name: str, roles: Mapping[str, int]) -> None:
    facts = {"version": this_version(), "is_compiled": IS_COMPILED, "time_zone": settings.TIME_ZONE}
    facts |= {"seen_at": Now(), "its_clock": timezone.now()}
    try:
        Presence.objects.bulk_create(
            [Presence(role=role, name=name, processes=count, **facts) for role, count in roles.items()],
            update_conflicts=True,
            unique_fields=["role", "name"],
            update_fields=["processes", *facts],
        )
    except DatabaseError as error:
        log.warning("The database cannot be used: %s", str(error).splitlines()[0])
