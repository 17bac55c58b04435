from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from datetime import timedelta

import pytest
from django.contrib.auth.models import AnonymousUser
from django.core.exceptions import PermissionDenied
from django.db import connection
from django.utils import timezone

from foundation.accounts.actors import SYSTEM, Visitor
from foundation.accounts.models import User
from foundation.errors import Refused
from foundation.files.text import Source
from foundation.jobs import limits, runner, services, sweeping
from foundation.jobs.kinds import JobKind, Unfinished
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


class Count(JobKind):
    """Works in as many parts as it is told to."""

    name = "tests.count"
    turns = []

    def compute(self, progress):
        return self.job.percent + 1

    def store(self, computed):
        self.turns.append(self.job.title)
        return Unfinished(computed, "Counting") if computed < self.job.arguments.get("parts", 1) else computed


@pytest.fixture
def turns(db, monkeypatch):
    monkeypatch.setattr(Count, "turns", [])
    return Count.turns


def work_until_idle():
    while Job.objects.unfinished().exists():
        runner.work_on("bulk")


def enqueue(by=SYSTEM, **arguments):
    return services.enqueue(AddUser, title="Add", by=by, files=[Source("f", b"x")], **arguments)


def added():
    return list(User.objects.filter(username__startswith="added").values_list("username", flat=True))


def let_the_lease_run_out():
    Job.objects.update(due_at=timezone.now() - timedelta(seconds=1))
    sweeping.sweep()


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
    sweeping.sweep()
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

    monkeypatch.setitem(runner.LEASES, "bulk", timedelta(seconds=0.2))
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


def test_accounts_take_turns(cast, turns):
    for title, by in zip("aaaabbc", [cast.player] * 4 + [cast.opponent] * 2 + [cast.judge], strict=True):
        services.enqueue(Count, title=title, by=by)
    work_until_idle()
    assert "".join(turns) == "abcabaa"


def test_a_job_in_parts_lets_every_other_job_by(cast, turns):
    for title, by, parts in [("a", cast.player, 4), ("b", cast.player, 2), ("c", cast.player, 1)]:
        services.enqueue(Count, title=title, by=by, parts=parts)
    work_until_idle()
    assert "".join(turns) == "abcabaa"
    assert Job.objects.get(title="a").result == 4


def test_a_job_in_parts_is_given_up_only_for_losses_in_a_row(turns):
    job = services.enqueue(Count, title="a", by=SYSTEM, parts=8)
    while runner.Attempt.claim(job.pk):
        let_the_lease_run_out()
        runner.Attempt.claim(job.pk).run()
    assert (Job.objects.get().state, len(turns)) == ("done", 8)


def test_an_account_has_twenty_jobs_waiting_and_the_site_any_number(cast):
    jobs = [enqueue(by=by) for by in (cast.player, SYSTEM) for _ in range(20)]
    with pytest.raises(Refused, match="You have 20 jobs waiting"):
        enqueue(by=cast.player)
    enqueue(by=SYSTEM), enqueue(by=cast.opponent)
    runner.run(jobs[0].pk)
    enqueue(by=cast.player)


def guest_with(link):
    guest = AnonymousUser()
    guest.links = [link]
    return guest


@pytest.mark.parametrize("guest", [Visitor, guest_with])
def test_guests_have_three_each_and_sixty_together(cast, guest):
    for number in range(20):
        for _ in range(3):
            job = enqueue(by=guest(f"key {number}"))
        with pytest.raises(Refused, match="You have 3 jobs waiting"):
            enqueue(by=guest(f"key {number}"))
    with pytest.raises(Refused, match="busy with other visitors"):
        enqueue(by=guest("one more"))
    enqueue(by=cast.player)
    assert AddUser(job).by == AnonymousUser()  # and not the system, with the host's authority


def test_requests_that_race_cannot_pass_the_limit(transactional_db, cast, monkeypatch):
    def ask(_):
        with suppress(Refused):
            enqueue(by=cast.player)
        connection.close()

    monkeypatch.setattr(limits, "MAX_PER_USER", 2)
    with ThreadPoolExecutor(6) as pool:
        list(pool.map(ask, range(6)))
    assert Job.objects.count() == 2


def test_old_jobs_are_cleared_away(db):
    live = [("live", state) for state in ("done", "cancelled", "failed")]
    for queue, state in [*live, ("bulk", "done"), ("bulk", "queued")]:
        Job.objects.filter(pk=enqueue().pk).update(queue=queue, state=state, title=f"{queue} {state}")

    def left_after(**time):
        sweeping.clear_away(timezone.now() + timedelta(**time))
        return {job.title for job in Job.objects.all()}

    assert len(left_after(minutes=9)) == 5
    assert left_after(days=29) == {"live failed", "bulk done", "bulk queued"}
    assert left_after(days=31) == {"bulk queued"}


def test_the_small_jobs_of_the_site_itself_are_in_no_list(cast):
    Job.objects.filter(pk=enqueue().pk).update(queue="live")
    shown = enqueue()
    assert list(Job.objects.visible_to(SYSTEM)) == [shown]
