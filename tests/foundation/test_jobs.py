from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
from django.core.exceptions import PermissionDenied
from django.db import connection
from django.utils import timezone

from foundation.accounts.actors import SYSTEM
from foundation.accounts.models import User
from foundation.errors import Refused
from foundation.files.text import Source
from foundation.jobs import runner, services
from foundation.jobs.kinds import JobKind
from foundation.jobs.models import Job, JobFile
from tests.site import eventually


class AddUser(JobKind):
    name = "tests.add-user"
    meanwhile = staticmethod(lambda: None)

    def compute(self, progress):
        self.meanwhile()
        progress(50, "Half way")
        return f"added{self.job.attempt}"

    def store(self, computed):
        User.objects.create_user(computed)
        if fault := self.job.arguments.get("fault"):
            raise {"expected": Refused("No room."), "bug": KeyError("secret detail")}[fault]
        return {"name": computed}


def enqueue(by=SYSTEM, **arguments):
    return services.enqueue(AddUser, title="Add", by=by, files=[Source("f", b"x")], **arguments)


def added():
    return list(User.objects.filter(username__startswith="added").values_list("username", flat=True))


def let_the_lease_run_out():
    Job.objects.update(due_at=timezone.now() - timedelta(seconds=1))
    services.sweep()


def test_a_job_delivered_twice_runs_once(db):
    job = enqueue()
    runner.run(job.pk)
    runner.run(job.pk)
    job.refresh_from_db()
    assert (job.state, job.result, added(), JobFile.objects.count()) == (
        "done",
        {"name": "added1"},
        ["added1"],
        0,
    )


def test_a_worker_is_woken_only_after_the_commit(db, django_capture_on_commit_callbacks):
    with django_capture_on_commit_callbacks() as callbacks:
        enqueue()
    assert len(callbacks) == 1


def test_only_the_latest_attempt_may_finish(db):
    job = enqueue()
    stalled = runner.Attempt.claim(job.pk)
    let_the_lease_run_out()
    latest = runner.Attempt.claim(job.pk)
    stalled.run()
    assert added() == []
    latest.run()
    assert added() == ["added2"]


def test_the_sweep_leaves_a_living_lease_alone(db):
    runner.Attempt.claim(enqueue().pk)
    services.sweep()
    assert Job.objects.get().state == "running"


def test_a_job_that_keeps_killing_its_worker_is_given_up(db):
    job = enqueue()
    while runner.Attempt.claim(job.pk):
        let_the_lease_run_out()
    job.refresh_from_db()
    assert (job.state, job.attempt) == ("failed", 5)


@pytest.mark.parametrize(("fault", "note"), [("expected", "No room."), ("bug", "The job crashed")])
def test_a_failure_writes_nothing(db, fault, note):
    job = enqueue(fault=fault)
    runner.run(job.pk)
    job.refresh_from_db()
    assert (job.state, added(), JobFile.objects.count()) == ("failed", [], 0)
    assert job.note.startswith(note)


def test_a_job_cancelled_while_it_runs_stores_nothing(cast, monkeypatch):
    job = enqueue(by=cast.player)
    with pytest.raises(PermissionDenied):
        services.cancel(job=job, by=cast.outsider)
    monkeypatch.setattr(AddUser, "meanwhile", staticmethod(lambda: services.cancel(job=job, by=cast.player)))
    runner.run(job.pk)
    assert (Job.objects.get().state, added()) == ("cancelled", [])


def test_the_lease_is_renewed_while_the_job_computes(transactional_db, monkeypatch):
    def wait_for_a_renewal():
        first = Job.objects.get().due_at
        eventually(lambda: Job.objects.get().due_at > first, seconds=20)

    monkeypatch.setattr(runner, "LEASE", timedelta(seconds=0.2))
    monkeypatch.setattr(AddUser, "meanwhile", staticmethod(wait_for_a_renewal))
    runner.run(enqueue().pk)
    assert Job.objects.get().state == "done"


def test_workers_that_race_for_a_job_store_it_once(transactional_db):
    job = enqueue()

    def work(_):
        runner.run(job.pk)
        connection.close()

    with ThreadPoolExecutor(6) as pool:
        list(pool.map(work, range(6)))
    assert added() == ["added1"]
