"""Jobs whose parts any number of workers compute at once.

The job takes one numbered part at a turn. Whenever all of its rows have a worker it adds a helper, a row of
the same kind that does likewise, so there is one row more than there are workers. The job's ledger counts
each part once. It depends on no helper: at the end it takes over whatever parts are still out.
"""

from typing import Generic, TypeVar

import msgspec
from msgspec import Struct

from foundation.jobs.kinds import JobKind, Progress, Unfinished
from foundation.jobs.models import Job
from foundation.jobs.runner import place_at_the_back

T = TypeVar("T")


class Ledger(Struct):
    dealt: int = 1  # a new job holds part 0
    out: list[int] = msgspec.field(default_factory=lambda: [0])  # dealt, and not yet stored

    def deal(self, parts: int) -> int | None:
        if self.dealt >= parts:
            return None
        self.out.append(self.dealt)
        self.dealt += 1
        return self.out[-1]


class SplitKind(JobKind[tuple[T] | None], Generic[T]):
    """Part 0 is stored before any other begins. The order of the rest must not bear on the result."""

    def __init__(self, job: Job) -> None:
        super().__init__(job)
        self.whole_id = job.helps_id or job.pk  # of the job that was asked for

    def count_parts(self) -> int:
        raise NotImplementedError

    def compute_part(self, part: int) -> T:
        """As `compute`: maybe more than once, and it must write nothing."""
        raise NotImplementedError

    def store_part(self, computed: T) -> str:
        """Once for each part, and one at a time. Returns a note on how far the job has come."""
        raise NotImplementedError

    def conclude(self) -> object:
        """The job's result, after its last part."""
        raise NotImplementedError

    def compute(self, progress: Progress) -> tuple[T] | None:
        whole = Job.objects.get(pk=self.whole_id)
        is_wanted = whole.is_unfinished and self.job.part in _ledger_of(whole).out
        return (self.compute_part(self.job.part),) if is_wanted else None

    def store(self, computed: tuple[T] | None) -> object:
        whole = Job.objects.select_for_update().get(pk=self.whole_id)
        if self.job.helps_id and not whole.is_unfinished:
            return None
        ledger, note = _ledger_of(whole), whole.note
        if computed and self.job.part in ledger.out:
            ledger.out.remove(self.job.part)
            note = self.store_part(*computed)
        parts = self.count_parts()
        how_far = Unfinished(min(99, 100 * (ledger.dealt - len(ledger.out)) // parts), note)
        goes_on = self._take_a_part(ledger, parts)
        if not (goes_on or self.job.helps_id):
            whole.helpers.filter(state=Job.State.QUEUED).update(state=Job.State.CANCELLED)
            return self.conclude()
        self._add_a_helper(whole, ledger, parts)
        Job.objects.filter(pk=whole.pk).update(ledger=msgspec.to_builtins(ledger), **how_far._asdict())
        return how_far if goes_on else None

    def _take_a_part(self, ledger: Ledger, parts: int) -> bool:
        if (part := ledger.deal(parts)) is None:
            if self.job.helps_id or not ledger.out:
                return False
            part = ledger.out[-1]  # the latest to be dealt is the likeliest to be waiting for a worker
        self.job.part = part
        self.job.save(update_fields=["part"])
        return True

    def _add_a_helper(self, whole: Job, ledger: Ledger, parts: int) -> None:
        has_one_waiting = whole.state == Job.State.QUEUED or whole.helpers.waiting_on(whole.queue).exists()
        if not has_one_waiting and (part := ledger.deal(parts)) is not None:
            same = ("kind", "queue", "title", "arguments", "requested_by_id", "guest")
            inherited = {name: getattr(whole, name) for name in same}
            Job.objects.create(helps=whole, part=part, **inherited, **place_at_the_back())


def _ledger_of(job: Job) -> Ledger:
    return msgspec.convert(job.ledger, Ledger)
