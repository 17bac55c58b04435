"""The site under test, with its servers: what runs there, what that costs, and how to kill it."""

import asyncio
import subprocess
import sys
import time
from collections import Counter, defaultdict
from collections.abc import AsyncIterator
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import Final, TypeVar

import msgspec
import psutil

from benchmarks.load.servers import Redis, postgresql
from foundation.jobs.queues import QUEUES
from tests.site import Site

T = TypeVar("T")
BROKER_DOWN_SECONDS: Final = 3
_PROJECT: Final = Path(__file__).parents[2]


class Venue:
    def __init__(self, folder: Path, stack: ExitStack, *, is_embedded: bool, web_processes: int) -> None:
        self.site = Site(folder / "site")
        self.site.home.mkdir()
        environment = self.site.environment
        environment |= {"CARDSITE_WEB_PROCESSES": str(web_processes), "CELERY_BROKER_URL": ""}
        self.database: psutil.Process | None = None
        self.redis: Redis | None = None
        if not is_embedded:
            environment["DATABASE_URL"], self.database = stack.enter_context(postgresql(folder / "database"))
            self.redis = Redis(folder)
            stack.callback(self.redis.kill)
            environment["CELERY_BROKER_URL"] = self.redis.url
        migrated = self.site.run("migrate")
        if migrated.returncode:
            raise SystemExit(migrated.stderr)
        self._stack = stack

    def open(self) -> int:
        """Gives the port."""
        self._stack.callback(lambda: self.site.server and self.site.stop())
        return int(self.site.serve().url.rpartition(":")[2])

    def backstage(self, function: str, gives: type[T], given: object = None) -> T:
        code = f"import django; django.setup(); import benchmarks.load.backstage as it; it.{function}()"
        done = subprocess.run(
            [sys.executable, "-c", code],
            input=msgspec.json.encode(given),
            env=self.site.environment | {"DJANGO_SETTINGS_MODULE": "cardsite.settings"},
            cwd=_PROJECT,
            stdout=subprocess.PIPE,
            check=True,
        )
        return msgspec.json.decode(done.stdout, type=gives)

    def _processes(self) -> dict[str, list[psutil.Process]]:
        found: dict[str, list[psutil.Process]] = defaultdict(list)
        for process in self.site.processes():
            with suppress(psutil.NoSuchProcess):
                queue = next((each for each in QUEUES if f"{each}@%h" in process.cmdline()), "")
                if process.status() != psutil.STATUS_ZOMBIE:
                    found[f"{queue} worker" if queue else "web server"].append(process)
        if self.database and self.redis:
            found["PostgreSQL"] = [self.database, *self.database.children()]
            found["Redis"] = [psutil.Process(self.redis.process.pid)]
        return found

    def processor_seconds(self) -> Counter[str]:
        used: dict[str, float] = {"load generator": time.process_time()}
        for name, processes in self._processes().items():
            for process in processes:
                with suppress(psutil.NoSuchProcess):
                    used[name] = used.get(name, 0) + sum(process.cpu_times()[:4])
        return Counter(used)

    async def kill_in_turn(self, seconds: float) -> AsyncIterator[str]:
        """With SIGKILL, spread over that time. `serve` revives its own, and the broker is revived here."""
        victims = ["web server", *(f"{queue} worker" for queue in QUEUES), *["Redis"] * bool(self.redis)]
        for victim in victims:
            await asyncio.sleep(seconds / (len(victims) + 1))
            processes = self._processes()[victim]
            assert processes, f"There is no {victim} to kill."
            for process in processes:
                with suppress(psutil.NoSuchProcess):
                    process.kill()
            yield victim
        if self.redis:
            await asyncio.sleep(BROKER_DOWN_SECONDS)
            self.redis.kill()
            await asyncio.to_thread(self.redis.start)
