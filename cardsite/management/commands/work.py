from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.db import connection

from cardsite.release import OtherVersion, sites_version
from cardsite.serving import programs, starting
from cardsite.serving.chores import every
from cardsite.serving.presence import note_turned_away, present
from cardsite.serving.supervisor import KeepsDying, stop_on_signals, supervised
from cardsite.version import this_version
from foundation.commands import UNUSABLE, up_to
from foundation.errors import Refused
from foundation.jobs.queues import BULK, QUEUES

MAX_WORKERS = 256
LOOK_FOR_UPGRADES_SECONDS = 1  # sooner than an upgraded site can start and ask for a job


class Command(BaseCommand):
    help = "Run workers for a site's jobs until Ctrl-C, on its machine or on another."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--workers", type=up_to(MAX_WORKERS), default=1, metavar="N", help="One a core.")
        parser.add_argument(
            "--queue",
            choices=QUEUES,
            default=BULK,
            help="live is for bots' moves and clocks; bulk, the rest.",
        )

    def handle(self, *args: str, **options: Any) -> None:
        try:
            starting.check_settings(serves_pages=False)
            starting.prepare()
            self._work(options["queue"], options["workers"])
        except (Refused, KeepsDying) as error:
            if isinstance(error, OtherVersion):
                note_turned_away({options["queue"]: options["workers"]})
            raise CommandError(str(error), returncode=UNUSABLE) from None

    def _work(self, queue: str, count: int) -> None:
        stopping, upgrades = stop_on_signals(), []

        def stop_if_upgraded() -> None:
            if (wanted := sites_version()) and wanted != this_version():
                upgrades.append(wanted)
                stopping.set()

        with (
            present({queue: count}),
            every(LOOK_FOR_UPGRADES_SECONDS, stop_if_upgraded),
            supervised([programs.worker(queue)] * count, programs.environment()) as children,
        ):
            connection.close()
            site = settings.EMBEDDED_DATABASE or "the database at DATABASE_URL"
            self.stdout.write(f"Working on the {queue} jobs of {site}. Press Ctrl-C to stop.")
            self.stdout.flush()
            while not stopping.wait(0.5):
                for child in children:
                    child.revive()
        if upgrades:
            raise OtherVersion(upgrades[0])
