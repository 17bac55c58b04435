"""The load benchmark, as small as it goes. Its times are not judged here."""

import subprocess
import sys
from pathlib import Path

import pytest

from benchmarks.load.plans import Cast, Pairing, Stored, StoredResult
from benchmarks.load.tally import Tally
from tests.site import POSTGRESQL


@pytest.mark.database
def test_a_small_round_loses_nothing():
    set_up = ["postgresql", "--kill"] if POSTGRESQL else ["embedded"]
    sizes = "--players 6 --games 2 --opening 1 --reporting 3 --warm-up 0 --web-processes 1"
    command = [sys.executable, "-m", "benchmarks.load", *set_up, *sizes.split()]
    done = subprocess.run(command, cwd=Path(__file__).parents[2], capture_output=True, text=True, timeout=400)
    assert done.returncode == 0, done.stderr
    assert ("Killed: web server, live worker, bulk worker, Redis" in done.stdout) == bool(POSTGRESQL)
    assert "Acknowledged: 6 reports" in done.stdout
    assert "Stored: 3 results" in done.stdout


@pytest.mark.parametrize(
    ("result", "moves", "fault"),
    [
        (StoredResult("won", ["ann", "bob"], 1), [(4, "pass")], ""),
        (StoredResult("", ["ann", "bob"], 1), [(4, "pass")], "its result is “”"),
        (StoredResult("won", ["ann", "bob"], 2), [(4, "pass")], "decided 2 times"),
        (StoredResult("won", ["bob"], 1), [(4, "pass")], "ann is logged 0 times"),
        (StoredResult("won", ["ann", "bob", "bob"], 1), [(4, "pass")], "bob is logged 2 times"),
        (StoredResult("won", ["ann", "bob"], 1), [(4, "attack")], "move 4 is stored 0 times"),
    ],
)
def test_the_benchmark_finds_what_is_lost_or_doubled(result, moves, fault):
    tally = Tally()
    tally.reported, tally.moves = {"ann", "bob"}, {("/play/a/", 4, "pass")}
    cast = Cast("", {}, [Pairing(1, "won", {"ann": {}, "bob": {}})], [])
    found = list(tally.faults(cast, Stored({1: result}, {"/play/a/": moves}, [], 0)))
    assert [fault in each for each in found] == [True] * bool(fault)
