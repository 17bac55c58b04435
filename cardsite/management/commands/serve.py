from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.db import connection

from cardsite import demo
from cardsite.celery import app
from cardsite.home import locked
from cardsite.models import Presence
from cardsite.serving import programs, starting
from cardsite.serving.address import Address
from cardsite.serving.presence import present
from cardsite.serving.scheduler import start_scheduler
from cardsite.serving.supervisor import KeepsDying, stop_on_signals, supervised
from cardsite.serving.welcome import way_in_for_the_owner, welcome
from foundation.commands import UNUSABLE
from foundation.errors import Refused
from foundation.jobs.queues import QUEUES
from foundation.memory import give_memory_back

WEB, SCHEDULER = Presence.Role.WEB.value, Presence.Role.SCHEDULER.value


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
        parser.add_argument(
            "--only", choices=(WEB, SCHEDULER), help="Run this part alone. `work` runs the workers."
        )

    def handle(self, *args: str, **options: Any) -> None:
        only = options["only"]
        try:
            starting.check_settings(serves_pages=only != SCHEDULER)
            address = None if only == SCHEDULER else Address.free(options["host"], options["port"])
            with ExitStack() if only else _as_the_whole_site():
                starting.prepare()
                if options["demo"]:
                    demo.fill_empty_site()
                    give_memory_back()
                if address:
                    self._serve(address, options["host"], is_whole=not only)
                else:
                    self._schedule()
        except (Refused, KeepsDying) as error:
            raise CommandError(str(error), returncode=UNUSABLE) from None

    def _serve(self, address: Address, host: str, *, is_whole: bool) -> None:
        # What a public site prints ends up in a log, which is no place for a link that signs its owner in.
        way_in = way_in_for_the_owner(address, by_link=is_whole and not settings.USES_HTTPS)
        roles, processes = {WEB: settings.WEB_PROCESSES}, [programs.web(address, settings.WEB_PROCESSES)]
        if is_whole:
            roles |= dict.fromkeys((*QUEUES, SCHEDULER), 1)
            processes += map(programs.worker, QUEUES)
        stopping = stop_on_signals()
        with present(roles), supervised(processes, programs.web_environment(address, host)) as children:
            connection.close()
            if is_whole:
                start_scheduler(app, stopping)
            announced = False
            while not stopping.wait(0.5 if announced else 0.1):
                for child in children:
                    child.revive()
                if not announced and (announced := address.is_healthy()):
                    where = f"Its data is in {settings.HOME}. " if settings.EMBEDDED_DATABASE else ""
                    lines = welcome(address, is_terminal=self.stdout.isatty())
                    self._say(*lines, *way_in, f"{where}Press Ctrl-C to stop.")

    def _schedule(self) -> None:
        """A second one does no harm: each message only says to do whatever is due."""
        stopping = stop_on_signals()
        with present({SCHEDULER: 1}):
            connection.close()
            start_scheduler(app, stopping)
            self._say("Scheduling. Press Ctrl-C to stop.")
            stopping.wait()

    def _say(self, *lines: str) -> None:
        self.stdout.write("\n".join(lines))
        self.stdout.flush()


@contextmanager
def _as_the_whole_site() -> Iterator[None]:
    with ExitStack() as stack:
        try:
            stack.enter_context(locked(settings.HOME / "serve.lock", wait=False))
        except BlockingIOError:
            raise Refused(f"Another `cardsite serve` is using {settings.HOME}.") from None
        yield
        if settings.EMBEDDED_DATABASE:
            with connection.cursor() as cursor:  # so that a stopped site's data is all in one file
                cursor.execute("PRAGMA wal_checkpoint(TRUNCATE)")
