"""What must be so before any part of a site starts. Each refusal says what to do."""

import sys

from django.conf import settings

from cardsite.celery import app
from cardsite.checks import check_hosting
from cardsite.home import locked
from cardsite.release import require_sites_version
from cardsite.set_up import require_migrated, set_up_embedded_database
from foundation.errors import Refused
from foundation.jobs import broker


def check_settings(*, serves_pages: bool) -> None:
    for found in check_hosting():
        if not found.is_serious():
            print(found.msg, found.hint, file=sys.stderr)
        elif serves_pages:  # which is all that the errors are about
            raise Refused(f"{found.msg} {found.hint}")


def prepare() -> None:
    """Redis may come later: pages do without it, and the workers and the scheduler wait for it."""
    set_up_embedded_database()
    require_migrated()
    require_sites_version()
    with locked(settings.HOME / "migrate.lock"):
        broker.prepare(app)
