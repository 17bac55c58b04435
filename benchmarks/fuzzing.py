"""Fuzzes the API, the pages and the readers for a while, in this process and on a throwaway database.

As in the tests, CARDSITE_TEST_DATABASE_URL runs it on PostgreSQL. It exits with 1 if it finds a fault.
"""

import argparse
import logging
import os
import random
import sys
import time
from collections.abc import Iterator
from importlib import import_module
from itertools import cycle
from typing import Any

import django
from django.test import utils


def generated(world: Any, chance: random.Random) -> Iterator[Any]:
    """Schemathesis's own requests."""
    fuzzer = import_module("tests.fuzzing.api").ApiFuzzer(world)
    for operation in fuzzer.operations:
        fuzzer.send_as_written(operation)
    with_input = [each for each in fuzzer.operations if each.body or each.query]
    for operation in cycle(chance.sample(with_input, len(with_input))):
        fuzzer.send_generated(operation, count=10, seed=chance.getrandbits(32))
        yield fuzzer.findings


def hostile(world: Any, chance: random.Random) -> Iterator[Any]:
    """Known bad values in each field of the API."""
    fuzzer = import_module("tests.fuzzing.api").ApiFuzzer(world)
    requests = [request for each in fuzzer.operations for request in fuzzer.hostile_requests(each)]
    for request in chance.sample(requests, len(requests)):
        fuzzer.send(*request)
        yield fuzzer.findings


def pages(world: Any, chance: random.Random) -> Iterator[Any]:
    fuzzer = import_module("tests.fuzzing.pages").PageFuzzer(world)
    requests = list(fuzzer.hostile_requests())
    for request in chance.sample(requests, len(requests)):
        fuzzer.send(*request)
        yield fuzzer.findings


def readers(world: Any, chance: random.Random) -> Iterator[Any]:
    """Each reader gets the same share of the time."""
    fuzzer = import_module("tests.fuzzing.readers").ReaderFuzzer()
    while True:
        fuzzer.try_one(min(fuzzer.targets, key=lambda target: fuzzer.findings.seconds[target]), chance)
        yield fuzzer.findings


RUNS = {run.__name__: run for run in (generated, hostile, pages, readers)}


def report(name: str, steps: Iterator[Any], seconds: float) -> int:
    found, deadline = next(steps), time.monotonic() + seconds
    while time.monotonic() < deadline and next(steps, None):
        pass
    reached = f"{len(+found.accepted)} of {len(found.tried)} targets accepted something"
    print(f"{name}: {found.tried.total():,} tried, {found.accepted.total():,} accepted; {reached}")
    print("  slowest: {:.2f} s, {}".format(*found.slowest))
    print(f"  faults: {len(found.faults)}\n{found}", flush=True)
    return len(found.faults)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", nargs="+", choices=RUNS, default=list(RUNS))
    parser.add_argument("--seconds", type=float, default=180, help="for each run")
    parser.add_argument("--seed", type=int, default=1)
    asked = parser.parse_args()
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    django.setup()
    logging.disable()
    utils.setup_test_environment()
    databases = utils.setup_databases(verbosity=0, interactive=False, serialized_aliases=())
    try:
        with import_module("tests.cardsite.world").filled_world() as world:
            chance = random.Random(asked.seed)
            faults = sum(report(name, RUNS[name](world, chance), asked.seconds) for name in asked.only)
    finally:
        utils.teardown_databases(databases, verbosity=0)
    sys.exit(bool(faults))


if __name__ == "__main__":
    main()
