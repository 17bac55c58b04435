"""What a fuzzing run has tried and found."""

import re
import signal
import time
import traceback
from collections import Counter
from contextlib import contextmanager

HANG_SECONDS = 10  # of the processor's time, so that a busy machine makes no hang


class Hang(BaseException):
    """No `except Exception` of the code under test may swallow it."""


class Findings:
    def __init__(self):
        self.faults = {}  # one example of each
        self.tried, self.accepted, self.seconds = Counter(), Counter(), Counter()
        self.slowest = (0.0, "")

    def add(self, fault, example):
        self.faults.setdefault(fault, _brief(example))

    @contextmanager
    def trying(self, target, example):
        """Whatever is raised inside is a fault, told from others by where it was raised."""
        self.tried[target] += 1
        started, before = time.process_time(), signal.signal(signal.SIGPROF, _hang)
        signal.setitimer(signal.ITIMER_PROF, HANG_SECONDS)
        try:
            yield
        except (Exception, Hang) as error:
            frames = traceback.extract_tb(error.__traceback__)
            ours = [each for each in frames if "/lib/python" not in each.filename][-1]
            self.add(f"{type(error).__name__} at {ours.filename}:{ours.lineno}", (target, error, example))
        finally:
            signal.setitimer(signal.ITIMER_PROF, 0)
            signal.signal(signal.SIGPROF, before)
            self.seconds[target] += (taken := time.process_time() - started)
            if taken > self.slowest[0]:
                self.slowest = taken, f"{target} {_brief(example)}"

    def __str__(self):
        return "\n".join(f"{fault}\n    {example}" for fault, example in self.faults.items())


def _brief(example):
    return re.sub(r"(.{1,12}?)\1{9,}", r"\1…", ascii(example)[:300_000])[:700]


def _hang(*_):
    raise Hang
