"""Real workers, a scheduler and a broker that a test may kill. All of them are its own.

They are forks of the test's process, so they start at once, on its database. A trap freezes the first worker
that reaches a chosen moment of a job, so that no kill depends on timing.
"""

import multiprocessing
import os
import shutil
import signal
import subprocess
import threading
from contextlib import contextmanager, suppress
from functools import partial

import psutil
import pytest
import redis
from django.conf import settings
from django.db import connections, transaction
from django.utils import timezone

from cardsite.celery import app
from cardsite.serving import programs
from cardsite.serving.scheduler import start_scheduler
from foundation.accounts.actors import SYSTEM
from foundation.jobs import broker
from foundation.jobs.kinds import KINDS, JobKind
from foundation.jobs.models import Job
from foundation.jobs.queues import LIVE, QUEUES
from foundation.jobs.runner import Attempt
from foundation.jobs.services import enqueue
from tests.ports import reserve_port
from tests.site import eventually

COMPUTED, WRITTEN, COMMITTED = "computed", "written", "committed"
FORK = multiprocessing.get_context("fork")


class Nothing(JobKind):
    name = "tests.nothing"

    def compute(self, progress):
        return None

    def store(self, computed):
        return None


class NothingLive(Nothing):
    name, queue = "tests.nothing-live", LIVE


NOTHING_ON = {kind.queue: kind for kind in (Nothing, NothingLive)}


class Redis:
    """It keeps nothing on disk, so it comes back empty."""

    file = process = None

    def __init__(self, folder):
        if not shutil.which("redis-server"):
            pytest.skip("There is no redis-server on the path.")
        self.port = reserve_port()
        self.folder, self.url = folder, f"redis://127.0.0.1:{self.port}/0"

    def start(self):
        command = ["redis-server", "--bind", "127.0.0.1", "--port", str(self.port), "--save", ""]
        self.process = subprocess.Popen(command, cwd=self.folder, stdout=subprocess.DEVNULL)
        assert eventually(self._answering_pid) == self.process.pid

    def _answering_pid(self):
        with suppress(redis.ConnectionError), redis.Redis.from_url(self.url) as client:
            return client.info("server")["process_id"]

    def kill(self):
        if self.process:
            self.process.kill()
            self.process.wait()


class Embedded:
    """It is only a file, which is lost with every message in it."""

    def __init__(self, folder):
        self.file = folder / "broker.sqlite3"
        self.url = f"sqla+sqlite:///{self.file}"

    def start(self):
        preparing = fork(self, partial(broker.prepare, app))
        preparing.join()
        assert preparing.exitcode == 0

    def kill(self):
        for each in self.file.parent.glob(f"{self.file.name}*"):
            each.unlink()


def fork(its_broker, work):
    def main():
        threading.Thread(target=_end_with_the_test, daemon=True).start()
        os.environ |= {"CELERY_BROKER_URL": its_broker.url, "CELERY_SKIP_CHECKS": "1"}
        settings.EMBEDDED_BROKER = its_broker.file
        work()

    connections.close_all()
    process = FORK.Process(target=main)
    process.start()
    return process


def _end_with_the_test():
    multiprocessing.parent_process().join()
    os._exit(1)


class Crew:
    def __init__(self, folder, its_broker):
        self.folder, self.broker, self.processes = folder, its_broker, []

    def start(self):
        self.broker.start()
        for queue in QUEUES:
            self.add_worker(queue)
        self.processes.append(fork(self.broker, _schedule))

    def start_until(self, kind, moment):
        self.set_trap(kind, moment)
        self.start()
        return self.trapped()

    def add_worker(self, queue):
        self.processes.append(fork(self.broker, partial(self._work, queue)))

    def take_over(self, job, until):
        """Another worker gets the job, and freezes at that moment of it."""
        self.set_trap(job.kind, until)
        skip_the_wait(job)
        self.add_worker(job.queue)
        return self.trapped()

    def prove_it_works(self, queue):
        """A worker does one thing at a time, so it is then done with whatever it had in hand."""
        skip_the_wait(job := enqueue(NOTHING_ON[queue], title="Nothing", by=SYSTEM))
        finished(job)

    def kill(self, *processes):
        for process in processes:
            process.kill()
            process.join()
            self.processes.remove(process)

    def kill_everything(self):
        self.kill(*self.processes)
        self.broker.kill()

    def set_trap(self, kind, moment):
        (self.folder / f"{kind} {moment}").touch()

    def trapped(self):
        """The worker that has run into the trap."""

        def frozen():
            pids = {int(each.suffix[1:]): each for each in self.folder.glob("caught.*")}
            for process in self.processes:
                if process.pid in pids and psutil.Process(process.pid).status() == psutil.STATUS_STOPPED:
                    pids[process.pid].unlink()
                    return process
            return None

        return eventually(frozen)

    def release(self, process):
        os.kill(process.pid, signal.SIGCONT)

    def _work(self, queue):
        for kind in KINDS.values():
            kind.store = self._with_traps(kind.store)
        renewing = Attempt._renewing_the_lease

        @contextmanager
        def then_a_trap(attempt):
            """Not while renewing: frozen in the middle of that, it would keep a lock."""
            with renewing(attempt):
                yield
            self._pass(attempt.job.kind, COMPUTED)

        Attempt._renewing_the_lease = then_a_trap
        arguments = programs.worker(queue).arguments
        app.worker_main(["--quiet", *arguments[arguments.index("worker") :]])

    def _with_traps(self, store):
        def store_with_traps(kind, computed):
            transaction.on_commit(partial(self._pass, kind.name, COMMITTED))  # before any wake-up is sent
            result = store(kind, computed)
            self._pass(kind.name, WRITTEN)
            return result

        return store_with_traps

    def _pass(self, kind, moment):
        with suppress(FileNotFoundError):
            (self.folder / f"{kind} {moment}").rename(self.folder / f"caught.{os.getpid()}")
            os.kill(os.getpid(), signal.SIGSTOP)


def _schedule():
    app.conf.beat_schedule["sweep"]["schedule"] = 1
    start_scheduler(app, never := threading.Event())
    never.wait()


def skip_the_wait(job):
    """As if its lease had run out, or its wake-up were overdue."""
    Job.objects.filter(pk=job.pk).update(due_at=timezone.now())


def finished(job):
    eventually(lambda: not Job.objects.unfinished().filter(pk=job.pk).exists())
    job.refresh_from_db()
    assert (job.state, job.note) == ("done", "")
    return job
