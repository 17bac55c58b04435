"""What the code assumes of Celery, kombu and Redis. `test_survival.py` kills them."""

import os
import signal
from pathlib import Path

import pytest
from django.db import connection

from cardsite.celery import app
from foundation.accounts.actors import SYSTEM
from foundation.jobs import scheduling, waking
from foundation.jobs.kinds import JobKind
from foundation.jobs.queues import BULK, LIVE, RUN_TASK
from foundation.jobs.services import enqueue
from tests.cardsite.crew import Crew, Embedded, Redis, finished, fork, skip_the_wait
from tests.site import POSTGRESQL, Site

each_broker = pytest.mark.parametrize("crew", [Embedded, Redis], indirect=True)


@pytest.fixture
def crew(transactional_db, tmp_path, request):
    crew = Crew(tmp_path, getattr(request, "param", Embedded)(tmp_path))
    yield crew
    crew.kill_everything()


def in_another_process(its_broker, work):
    process = fork(its_broker, work)
    process.join()
    assert process.exitcode == 0


class LeavesAMark:
    def __init__(self, path):
        self.path = path

    def __reduce__(self):
        return Path.touch, (self.path,)


@each_broker
def test_a_worker_reads_nothing_but_json_and_goes_on(crew, tmp_path):
    crew.start()
    mark = tmp_path / "unpickled"
    in_another_process(
        crew.broker, lambda: app.send_task(RUN_TASK, [LeavesAMark(mark)], queue=BULK, serializer="pickle")
    )
    crew.prove_it_works(BULK)
    assert not mark.exists()


@each_broker
def test_the_scheduler_does_not_fill_a_queue_that_has_no_worker(crew):
    def tick_for_long():
        scheduling.MAX_BACKLOG = 5
        scheduler = scheduling.Scheduler(app)
        for _ in range(8):
            scheduler.apply_entry(scheduler.schedule["sweep"])
        assert (waking.backlog_of(LIVE), waking.backlog_of(BULK)) == (5, 0)

    crew.broker.start()
    in_another_process(crew.broker, tick_for_long)


def test_a_redis_that_hangs_is_waited_for_once(tmp_path):
    redis, site = Redis(tmp_path), Site(tmp_path)
    redis.start()
    try:
        os.kill(redis.process.pid, signal.SIGSTOP)
        waking_thrice = "from foundation.jobs.waking import *; [wake_a_worker('live') for _ in range(3)]"
        ran = site.run("shell", "--no-imports", "-c", waking_thrice, CELERY_BROKER_URL=redis.url)
    finally:
        redis.kill()
    assert (ran.returncode, ran.stderr.count("did not wake a live worker")) == (0, 1), ran.stderr


class NamesItsConnection(JobKind):
    name = "tests.names-its-connection"

    def compute(self, progress):
        return None

    def store(self, computed):
        return connection.connection.info.backend_pid


@pytest.mark.skipif(not POSTGRESQL, reason="It needs CARDSITE_TEST_DATABASE_URL.")
def test_a_worker_keeps_its_connection_until_the_database_drops_it(crew):
    def connection_of_the_worker():
        skip_the_wait(job := enqueue(NamesItsConnection, title="Name it", by=SYSTEM))
        return finished(job).result

    crew.start()
    first = connection_of_the_worker()
    assert connection_of_the_worker() == first
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_terminate_backend(%s, 5000)", [first])
    assert connection_of_the_worker() != first
