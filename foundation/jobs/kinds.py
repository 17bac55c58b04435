"""What an app supplies to have work done by a worker."""

from collections.abc import Callable
from typing import Any, ClassVar, Final, Generic, NamedTuple, TypeVar

from django.contrib.auth.models import AnonymousUser

from foundation.accounts.actors import SYSTEM, Actor
from foundation.jobs.models import Job
from foundation.jobs.queues import BULK

T = TypeVar("T")
Progress = Callable[[int, str], None]

KINDS: Final[dict[str, type["JobKind[Any]"]]] = {}


class Unfinished(NamedTuple):
    """What `store` returns of a long job that works in parts. It then waits for another turn."""

    percent: int
    note: str


class JobKind(Generic[T]):
    """Subclass this in an app's `tasks.py`. Either method may raise Refused to fail with a message."""

    name: ClassVar[str]
    queue: ClassVar[str] = BULK  # LIVE is for work of well under a second
    result_template: ClassVar[str] = "jobs/done.html"
    if_cut_short: ClassVar[str] = "Nothing was changed."

    def __init_subclass__(cls) -> None:
        if "name" in vars(cls):  # or else it is only what several kinds share
            KINDS[cls.name] = cls

    def __init__(self, job: Job) -> None:
        self.job = job
        self.by: Actor = job.requested_by or (AnonymousUser() if job.guest else SYSTEM)
        self.keeps_files = False  # `store` may set this, where the result offers to run the job again

    def compute(self, progress: Progress) -> T:
        """The slow part. It runs outside any transaction, maybe more than once, and must write nothing."""
        raise NotImplementedError

    def store(self, computed: T) -> object:
        """The writes, in the one transaction that ends the turn. Returns the job's result, or Unfinished."""
        raise NotImplementedError
