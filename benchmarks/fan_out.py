"""A study on one worker and on two, and the workers' memory over a long one. All are real processes."""

import argparse
import json
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from http.cookiejar import CookieJar
from typing import Any
from urllib.request import HTTPCookieProcessor, ProxyHandler, Request, build_opener

import psutil
from django.utils.text import slugify

from benchmarks.starters import STARTERS

POLL_SECONDS = 0.25
PATIENCE_SECONDS = 3600


@contextmanager
def running(home: str, *arguments: str) -> Iterator["subprocess.Popen[str]"]:
    environment = os.environ | {"CARDSITE_HOME": home, "DATABASE_URL": "", "CELERY_BROKER_URL": ""}
    command = [sys.executable, "-m", "cardsite", *arguments]
    with subprocess.Popen(command, env=environment, stdout=subprocess.PIPE, text=True) as process:
        try:
            yield process
        finally:
            process.terminate()


def bulk_workers() -> list[psutil.Process]:
    return [each for each in psutil.Process().children(recursive=True) if "bulk@%h" in each.cmdline()]


class Lab:
    """A site's lab, through its API."""

    def __init__(self, server: "subprocess.Popen[str]", terms: dict[str, str]) -> None:
        assert server.stdout
        url, owner_link = (server.stdout.readline().split()[-1] for _ in range(2))
        cookies = CookieJar()
        self._opener = build_opener(ProxyHandler({}), HTTPCookieProcessor(cookies))
        self._opener.open(owner_link).read()
        token = next(cookie.value or "" for cookie in cookies if cookie.name == "csrftoken")
        self._headers = {"Content-Type": "application/json", "X-CSRFToken": token}
        self._url, self._terms = f"{url}api/v1/", terms

    def _call(self, path: str, body: object = None) -> Any:
        data = json.dumps(body).encode() if body else None
        return json.load(self._opener.open(Request(self._url + path, data, self._headers), timeout=60))

    def play(
        self, games: int, watch: Callable[[int], None] = lambda percent: None, seconds: float = POLL_SECONDS
    ) -> tuple[float, Any]:
        """Gives the seconds from asking to the end, and the results."""
        began = time.monotonic()
        study = self._call("studies/", self._terms | {"games": games})["study"]
        while (job := self._call(f"jobs/{study['job']['id']}/"))["state"] != "done":
            if job["state"] == "failed" or time.monotonic() - began > PATIENCE_SECONDS:
                raise SystemExit(f"The study did not end well: {job}")
            watch(job["percent"])
            time.sleep(seconds)
        return time.monotonic() - began, self._call(f"studies/{study['code']}/")["revisions"]

    def warm_up(self) -> None:
        """Until every worker has started and played. A part takes a good tenth of a second."""
        for _ in range(20):
            before = {each: each.cpu_times().user for each in bulk_workers()}
            self.play(1000)
            if all(each.cpu_times().user - was > 0.1 for each, was in before.items()):
                return
        raise SystemExit("A worker never took a part.")


def wait_until_idle(workers: int) -> None:
    for _ in range(120):
        found = bulk_workers()
        if len(found) == workers and all(each.cpu_percent(1) < 10 for each in found):
            return
        time.sleep(0.5)
    raise SystemExit("The workers did not start.")


def print_memory(lab: Lab, games: int) -> None:
    workers, shown = bulk_workers(), set[int]()

    def watch(percent: int) -> None:
        if percent // 10 not in shown:
            shown.add(percent // 10)
            sizes = " and ".join(f"{each.memory_info().rss / 1e6:.1f}" for each in workers)
            print(f"  after {percent:3}%: {sizes} MB", flush=True)

    print(f"The resident memory of two workers over {games:,} games")
    seconds, _ = lab.play(games, watch, seconds=1)
    watch(100)
    print(f"  {seconds:.0f} s, {games / seconds:.0f} games a second")


def measure(home: str, options: argparse.Namespace) -> None:
    deck, other = (slugify(each.name) for each in STARTERS[options.rules][:2])
    terms = {"deck": deck, "against": other, "rules": options.rules, "bot": options.bot, "seed": "fan-out"}
    with running(home, "serve", "--port", "0") as server:
        lab = Lab(server, terms)
        lab.warm_up()
        alone, result = lab.play(options.games)
        print(f"One worker: {options.games:,} games in {alone:.1f} s", flush=True)
        with running(home, "work"):
            wait_until_idle(workers=2)
            lab.warm_up()
            together, again = lab.play(options.games)
            print(f"Two workers: {together:.1f} s, {alone / together:.2f} times the speed (target 1.7)")
            if again != result:
                raise SystemExit("The results differ.")
            print("The results are the same.")
            print_memory(lab, options.long)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rules", choices=STARTERS, default="buddyfight")
    parser.add_argument("--bot", choices=["random", "standard"], default="random")
    parser.add_argument("--games", type=int, default=20_000, help="to time")
    parser.add_argument("--long", type=int, default=100_000, metavar="GAMES", help="to watch the memory over")
    with tempfile.TemporaryDirectory() as folder:
        measure(folder, parser.parse_args())
