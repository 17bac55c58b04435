"""Starting processes, restarting those that die, and leaving none behind."""

import os
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from typing import NamedTuple

GRACE_SECONDS = 5
MAX_QUICK_DEATHS = 5
QUICK_SECONDS = 10


class KeepsDying(Exception):
    pass


class Program(NamedTuple):
    name: str
    arguments: list[str]  # a module, then its arguments
    stop_signal: int = signal.SIGTERM
    niceness: int = 0  # how far it gives way to the others for the processor
    takes_spare_time: bool = False  # only, where the system can tell


class Child:
    """Leads a process group of its own, so that whatever it starts can be stopped with it."""

    def __init__(self, program: Program, environment: Mapping[str, str]) -> None:
        self.program = program
        self.environment = environment
        self.quick_deaths = 0
        self._start()

    def _start(self) -> None:
        self.started_at = time.monotonic()
        self.process = subprocess.Popen(
            # -P keeps the working folder, which may hold anything, off the module path.
            [sys.executable, "-P", "-m", "cardsite.serving.tethered", *self.program.arguments],
            env=self.environment,
            stdin=subprocess.PIPE,
            stdout=sys.stderr,
            # Not a session of its own: Linux shares the processor evenly among those, however nice.
            process_group=0,
        )
        if self.program.niceness:
            with suppress(ProcessLookupError, PermissionError):
                os.setpriority(os.PRIO_PGRP, self.process.pid, os.nice(0) + self.program.niceness)
        if sys.platform == "linux" and self.program.takes_spare_time:
            # However nice it is, Linux would rather queue two web processes on one core than disturb it.
            with suppress(OSError):
                os.sched_setscheduler(self.process.pid, os.SCHED_IDLE, os.sched_param(0))

    def revive(self) -> None:
        if (status := self.process.poll()) is None:
            return
        self.kill()
        was_quick = time.monotonic() - self.started_at < QUICK_SECONDS
        self.quick_deaths = self.quick_deaths + 1 if was_quick else 0
        if self.quick_deaths >= MAX_QUICK_DEATHS:
            raise KeepsDying(f"The {self.program.name} keeps stopping; its messages are above.")
        print(f"The {self.program.name} stopped with status {status}. Starting it again.", file=sys.stderr)
        self._start()

    def signal(self, number: int) -> None:
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(self.process.pid, number)

    def kill(self) -> None:
        self.signal(signal.SIGKILL)
        self.process.communicate()


def stop_on_signals() -> threading.Event:
    stopping = threading.Event()
    numbers = [signal.SIGINT, signal.SIGTERM]
    if signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:  # as it is under `nohup`
        numbers.append(signal.SIGHUP)
    for number in numbers:
        signal.signal(number, lambda *_: stopping.set())
    return stopping


@contextmanager
def supervised(programs: Iterable[Program], environment: Mapping[str, str]) -> Iterator[list[Child]]:
    children: list[Child] = []
    try:
        for program in programs:
            children.append(Child(program, environment))
        yield children
    finally:
        for child in children:
            child.signal(child.program.stop_signal)
        deadline = time.monotonic() + GRACE_SECONDS
        for child in children:
            with suppress(subprocess.TimeoutExpired):
                child.process.wait(max(0, deadline - time.monotonic()))
            child.kill()
