from random import Random

import pytest
from celery import current_app
from django.db.models.functions import Now

from foundation.accounts.actors import SYSTEM
from foundation.accounts.models import User
from foundation.jobs import limits, runner, services, sweeping
from foundation.jobs.models import Job
from foundation.jobs.splitting import SplitKind


class AddUsers(SplitKind):
    """One a part. A part that was stored twice would fail, as a name can be taken only once."""

    name = "tests.add-users"

    def count_parts(self):
        return self.job.arguments["parts"]

    def compute_part(self, part):
        return f"{self.job.title}{part}"

    def store_part(self, computed):
        User.objects.create(username=computed)
        return computed

    def conclude(self):
        return len(added(self.job.title))


def enqueue(parts, title="part", by=SYSTEM):
    return services.enqueue(AddUsers, title=title, by=by, parts=parts)


def added(title="part"):
    return list(
        User.objects.filter(username__startswith=title).order_by("pk").values_list("username", flat=True)
    )


def claim():
    job = Job.objects.waiting_on("bulk").first()
    return job and runner.Attempt.claim(job.pk)


def work_with(workers, turns):
    """Gives how many were busy before each turn."""
    held, busy = [], []
    for _ in range(turns):
        while len(held) < workers and (attempt := claim()):
            held.append(attempt)
        busy.append(len(held))
        held.pop(0).run()
    return busy


@pytest.mark.parametrize("workers", [1, 2, 7])
def test_a_job_spreads_over_the_workers_and_has_one_row_more(db, workers):
    enqueue(100_000)
    assert work_with(workers, turns=25)[-10:] == [workers] * 10
    assert (Job.objects.count(), len(added())) == (workers + 1, 25)
    assert len(Job.objects.visible_to(SYSTEM).get().ledger["out"]) == workers + 1


@pytest.mark.parametrize("seed", range(8))
def test_each_part_is_stored_once_whatever_befalls_the_workers(db, seed):
    job, chance, held = enqueue(20), Random(seed), []
    while Job.objects.unfinished().exists():
        held += filter(None, [claim(), claim()])
        if chance.random() < 0.15:  # their leases run out, but they may yet come back
            Job.objects.update(due_at=Now(), losses=0)
            sweeping.sweep()
        if chance.random() < 0.15:
            runner.end(job.helpers.filter(state="running"), Job.State.FAILED, "Crashed")
        held.pop(chance.randrange(len(held))).run()
    job.refresh_from_db()
    assert (job.state, job.result, added()[0]) == ("done", 20, "part0")
    assert not job.helpers.filter(note__contains="The job crashed").exists()


def test_nothing_is_stored_after_a_cancel(cast):
    job = enqueue(50, by=cast.player)
    claim().run()
    held = [claim(), claim()]
    computed = [
        (kind := AddUsers(each.job), kind.compute(each.progress)) for each in held if each.job.helps_id
    ]
    services.cancel(job=job, by=cast.player)
    assert [kind.store(part) for kind, part in computed] == [None]
    for attempt in held:
        attempt.run()
    assert (added(), Job.objects.unfinished().count()) == (["part0"], 0)


def test_helpers_bring_no_more_turns_and_take_no_room(cast, monkeypatch):
    monkeypatch.setattr(limits, "MAX_PER_USER", 2)
    enqueue(1000, by=cast.player)
    work_with(1, turns=3)
    enqueue(1000, "other", by=cast.opponent)
    work_with(1, turns=10)
    assert (len(added()), len(added("other"))) == (3 + 5, 5)
    enqueue(1, "room", by=cast.player)


def test_a_busy_worker_leaves_one_message_for_an_idle_one(db, monkeypatch):
    monkeypatch.setattr(runner, "STRETCH_SECONDS", 600)
    with current_app.connection_for_write() as connection:
        queue = current_app.amqp.queues["bulk"].bind(connection.default_channel)
        queue.declare()
        queue.purge()
        enqueue(12)
        runner.work_on("bulk")
        assert (len(added()), queue.purge()) == (12, 1)
