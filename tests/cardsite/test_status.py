"""The owner's status page, and what it is told by the site's processes."""

import shutil
import socket
from datetime import timedelta

import pytest
from django.db import connection
from django.db.models import F
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from cardsite.models import Presence
from cardsite.serving.presence import note_sweep, present
from cardsite.status.parts import status_of_the_site
from foundation.accounts.actors import SYSTEM
from foundation.jobs.models import Job
from foundation.jobs.runner import end
from foundation.jobs.services import enqueue
from tests.cardsite.crew import Nothing, NothingLive

GIGABYTE = 2**30


@pytest.fixture
def running(db, settings, monkeypatch):
    if (
        not settings.EMBEDDED_DATABASE
    ):  # these tests' broker is always embedded, which the page would point out
        monkeypatch.setattr("cardsite.status.parts.check_hosting", list)
    leave_free(monkeypatch, 50 * GIGABYTE)
    with present({"web": 1, "live": 1, "bulk": 3, "scheduler": 1}):
        note_sweep()
        yield


def leave_free(monkeypatch, free):
    disk = shutil.disk_usage("/")._replace(free=free)
    monkeypatch.setattr(shutil, "disk_usage", lambda _: disk)


def wrong():
    return {part.key: part.state for part in status_of_the_site(by=SYSTEM).parts if part.state != "ok"}


def age(role, **span):
    earlier = {name: F(name) - timedelta(**span) for name in ("seen_at", "its_clock")}
    Presence.objects.filter(role=role).update(**earlier)


def test_a_sound_site(running, as_user, cast):
    enqueue(Nothing, title="Nothing", by=SYSTEM)
    status = as_user(cast.owner).get("/api/v1/status/").json()
    queues = [(each["name"], each["workers"], each["waiting"]) for each in status["queues"]]
    assert (status["state"], queues) == ("ok", [("live", 1, 0), ("bulk", 3, 1)])
    assert "Everything is working" in as_user(cast.owner).get("/status/").text


def test_what_has_stopped_in_good_order_leaves_no_trace(db, as_user, cast):
    with present({"bulk": 1}):
        assert "bulk" not in wrong()
    assert not Presence.objects.exists()
    assert "Start <code>cardsite work --queue bulk</code>." in as_user(cast.owner).get("/status/").text


@pytest.mark.parametrize(
    ("role", "part"), [("live", "live"), ("bulk", "bulk"), ("scheduler", "scheduler"), ("sweep", "scheduler")]
)
def test_what_has_gone_silent_is_missed(running, role, part):
    age(role, minutes=1)
    assert wrong() == {part: "error"}


def test_a_worker_of_another_version_does_not_count(running):
    Presence.objects.filter(role="bulk").update(version="0.0.1+00000000")
    assert wrong() == {"bulk": "error", "machines": "warning"}


def test_a_worker_in_another_time_zone(running):
    Presence.objects.filter(role="bulk").update(time_zone="Pacific/Chatham")
    assert wrong() == {"machines": "warning"}


def test_a_wrong_clock_counts_only_where_there_can_be_another_machine(running, settings):
    Presence.objects.filter(role="bulk").update(its_clock=F("seen_at") + timedelta(seconds=30))
    assert wrong() == ({} if settings.EMBEDDED_DATABASE else {"machines": "warning"})


def test_a_minute_is_a_long_wait_only_for_a_live_job(running):
    for kind in (Nothing, NothingLive):
        enqueue(kind, title="Nothing", by=SYSTEM)
    Job.objects.update(queued_at=timezone.now() - timedelta(minutes=1))
    assert wrong() == {"live": "warning"}


def test_failed_jobs_are_listed_with_their_cause(running, as_user, cast):
    enqueue(Nothing, title="Import <b>", by=cast.player)
    end(Job.objects.all(), Job.State.FAILED, "The file is empty.")
    page = as_user(cast.owner).get("/status/").text
    assert ("Import &lt;b&gt;" in page, "The file is empty." in page, wrong()) == (True, True, {})


@pytest.mark.parametrize(("free", "state"), [(GIGABYTE // 2, "warning"), (1000, "error")])
def test_a_filling_disk(running, monkeypatch, free, state):
    leave_free(monkeypatch, free)
    assert wrong() == {"disk": state}


@pytest.mark.parametrize("is_silent", [False, True])
def test_a_broker_that_refuses_or_never_answers(running, monkeypatch, settings, as_user, cast, is_silent):
    monkeypatch.setattr("cardsite.status.parts.check_hosting", list)
    with socket.socket() as broker:
        broker.bind(("127.0.0.1", 0))
        if is_silent:
            broker.listen()
        settings.EMBEDDED_BROKER = None
        monkeypatch.setenv("CELERY_BROKER_URL", f"redis://:hunter2@127.0.0.1:{broker.getsockname()[1]}/0")
        page = as_user(cast.owner).get("/status/").text
    assert ("Redis does not answer" in page, "hunter2" in page) == (True, False)


def test_a_mail_server_that_cannot_be_reached(running, settings):
    with socket.socket() as server:
        server.bind(("127.0.0.1", 0))
        settings.SENDS_EMAIL, (settings.EMAIL_HOST, settings.EMAIL_PORT) = True, server.getsockname()
        assert wrong() == {"email": "error"}
        server.listen()
        assert wrong() == {}


def test_sweeps_are_seldom_written_down_and_forget_what_is_long_gone(running):
    with CaptureQueriesContext(connection) as queries:
        note_sweep()
    assert [query["sql"].split()[0] for query in queries] == ["SELECT"]
    age("sweep", seconds=20)
    age("bulk", hours=2)
    note_sweep()
    assert sorted(Presence.objects.values_list("role", flat=True)) == ["live", "scheduler", "sweep", "web"]
