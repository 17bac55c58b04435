from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Literal

from foundation.jobs.models import Job

State = Literal["ok", "warning", "error"]
Sign = Literal["running", "lost", "other-version"]


@dataclass(frozen=True)
class Problem:
    state: State
    text: str
    remedy: str


@dataclass(frozen=True)
class Part:
    key: str
    title: str
    summary: str
    problems: Sequence[Problem] = ()

    @property
    def state(self) -> State:
        return _worst({problem.state for problem in self.problems})


@dataclass(frozen=True)
class Queue:
    name: str
    workers: int
    waiting: int
    running: int
    oldest_wait_seconds: int


@dataclass(frozen=True)
class Process:
    role: str
    name: str
    count: int
    version: str
    is_compiled: bool
    seen_at: datetime
    state: Sign


@dataclass(frozen=True)
class Status:
    version: str | None
    parts: Sequence[Part]
    queues: Sequence[Queue]
    processes: Sequence[Process]
    swept_at: datetime | None
    failed_jobs: Sequence[Job]

    @property
    def state(self) -> State:
        return _worst({part.state for part in self.parts})


def _worst(states: set[State]) -> State:
    return "error" if "error" in states else "warning" if "warning" in states else "ok"
