"""The processes of a site."""

import os
import signal

from django.conf import settings

from cardsite.serving.address import Address
from cardsite.serving.supervisor import Program
from foundation.addresses import in_the_room
from foundation.jobs.queues import BULK

# Pages come first, yet a busy site leaves a job enough of a core to let go of its locks.
BULK_NICENESS = 5


def web(address: Address, processes: int) -> Program:
    """Its host is in `web_environment`."""
    arguments = ["granian", "cardsite.wsgi:application", "--interface", "wsgi", "--log-level", "error"]
    arguments += ["--port", str(address.port), "--workers", str(processes)]
    # Few threads, because more only queue for SQLite's one writer; connections wait in the server instead.
    arguments += ["--blocking-threads", "4", "--backpressure", "4096"]
    return Program("web server", [*arguments, "--respawn-failed-workers", "--workers-kill-timeout", "3"])


def worker(queue: str) -> Program:
    arguments = ["celery", "--quiet", "--app", "cardsite.celery", "worker", "--pool", "solo"]
    arguments += ["--queues", queue, "--hostname", f"{queue}@%h"]
    arguments += ["--without-gossip", "--without-mingle", "--without-heartbeat"]
    # A gentle stop takes seconds and gains little: an interrupted job has written nothing, and runs again.
    program = Program(f"{queue} worker", arguments, signal.SIGKILL)
    if queue != BULK:
        return program
    # On SQLite, a job that got no time while it wrote would hold up every other writer.
    return program._replace(niceness=BULK_NICENESS, takes_spare_time=not settings.EMBEDDED_DATABASE)


def environment() -> dict[str, str]:
    return os.environ | {
        "CARDSITE_HOME": str(settings.HOME),
        "CELERY_SKIP_CHECKS": "1",
        "PYTHONWARNINGS": os.environ.get("PYTHONWARNINGS", "ignore:You're running the worker with superuser"),
    }


def web_environment(address: Address, host: str) -> dict[str, str]:
    names = [*settings.ALLOWED_HOSTS, address.host]
    if not address.ip.is_unspecified:
        names += [] if ":" in host else [host]
    elif settings.SITE_URL or os.environ.get("CARDSITE_ALLOWED_HOSTS"):
        names += map(str, in_the_room())
    else:
        names.append("*")  # the site cannot know which names the room will reach it by
    # The settings read granian's variable too, to learn whether other machines can reach the site.
    return environment() | {"GRANIAN_HOST": str(address.ip), "CARDSITE_ALLOWED_HOSTS": ",".join(names)}
