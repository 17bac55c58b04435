import os
import signal
import threading
from contextlib import ExitStack
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.db import connection
from django.urls import reverse

from cardsite import demo
from cardsite.celery import app
from cardsite.home import locked
from cardsite.serving import programs
from cardsite.serving.address import Address
from cardsite.serving.scheduler import start_scheduler
from cardsite.serving.supervisor import KeepsDying, supervised
from cardsite.set_up import is_migrated, set_up_embedded_database
from foundation.accounts.services import issue_owner_link
from foundation.commands import UNUSABLE
from foundation.errors import Refused
from foundation.jobs import broker
from foundation.jobs.queues import QUEUES


def port(text: str) -> int:
    if not 0 <= int(text) <= 65535:
        raise ValueError(text)
    return int(text)


class Command(BaseCommand):
    help = "Run the site, its workers and its scheduler until Ctrl-C."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "--host", default="127.0.0.1", metavar="H", help="0.0.0.0 lets other machines in."
        )
        parser.add_argument("--port", type=port, default=8000, metavar="N", help="0 takes any free port.")
        parser.add_argument("--demo", action="store_true", help="Fill an empty site with samples, once.")

    def handle(self, *args: str, **options: Any) -> None:
        try:
            address = Address.free(options["host"], options["port"])
            with ExitStack() as stack:
                try:
                    stack.enter_context(locked(settings.HOME / "serve.lock", wait=False))
                except BlockingIOError:
                    raise Refused(f"Another `cardsite serve` is using {settings.HOME}.") from None
                self._serve(address, self._prepare(with_demo=options["demo"]), options["host"])
        except (Refused, KeepsDying) as error:
            raise CommandError(str(error), returncode=UNUSABLE) from None

    def _prepare(self, *, with_demo: bool) -> str | None:
        set_up_embedded_database()
        if not is_migrated():
            raise Refused("The database is not up to date. Run `cardsite migrate` first.")
        broker.prepare(app)
        if with_demo:
            demo.fill_empty_site()
        link = issue_owner_link()
        connection.close()
        return link

    def _serve(self, address: Address, link: str | None, host: str) -> None:
        stopping = threading.Event()
        for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
            signal.signal(number, lambda *_: stopping.set())
        processes = [programs.web(address, settings.WEB_PROCESSES), *map(programs.worker, QUEUES)]
        with supervised(processes, _environment(address, host)) as children:
            start_scheduler(app, stopping)
            announced = False
            while not stopping.wait(0.5 if announced else 0.1):
                for child in children:
                    child.revive()
                if not announced and (announced := address.is_healthy()):
                    self._announce(address, link)
        if settings.EMBEDDED_DATABASE:
            with connection.cursor() as cursor:  # so that a stopped site's data is all in one file
                cursor.execute("PRAGMA wal_checkpoint(TRUNCATE)")

    def _announce(self, address: Address, link: str | None) -> None:
        lines = [f"Cardsite is running at {address.url}/"]
        if link:
            # All the routes together would load every page into this process, which serves none.
            path = reverse("welcome", "foundation.accounts.urls", [link])
            lines.append(f"Sign in as its owner, once, at {address.url}{path}")
        self.stdout.write("\n".join([*lines, f"Its data is in {settings.HOME}. Press Ctrl-C to stop."]))
        self.stdout.flush()


def _environment(address: Address, host: str) -> dict[str, str]:
    # On every interface, the site cannot know which names the room will reach it by.
    given = os.environ.get("CARDSITE_ALLOWED_HOSTS") or ("*" if address.ip.is_unspecified else host)
    return os.environ | {
        "CARDSITE_HOME": str(settings.HOME),
        "CARDSITE_ALLOWED_HOSTS": f"{given},{address.host}",
        "CELERY_SKIP_CHECKS": "1",
        "PYTHONWARNINGS": os.environ.get("PYTHONWARNINGS", "ignore:You're running the worker with superuser"),
    }
