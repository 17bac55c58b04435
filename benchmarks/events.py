"""The time that an event's services take through the database, with 1,000 and with 10,000 players.

It uses a new embedded database, or the empty PostgreSQL database that DATABASE_URL names.
"""

import datetime
import os
import random
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from importlib import import_module
from typing import Any

import django
from django.apps import apps
from django.db import connection, transaction

SIZES = (1_000, 10_000)
LATE_ROUND = 14
RUNS = 5
DRAWS = 1 / 21

Action = Callable[[], object]


def module(name: str) -> Any:
    """Models can only be imported once the site has its folder."""
    return import_module(f"tournaments.events.{name}")


def seconds(action: Action) -> float:
    """It is rolled back, so that every run does the same work."""
    with transaction.atomic():
        started = time.perf_counter()
        action()
        taken = time.perf_counter() - started
        transaction.set_rollback(True)
    return taken


def decide_by_chance(round_: Any, chance: random.Random) -> None:
    undecided = list(round_.matches.undecided().values_list("pk", flat=True))
    columns = chance.choices(["draws", "wins_a", "wins_b"], [DRAWS, *[(1 - DRAWS) / 2] * 2], k=len(undecided))
    for column in set(columns):
        chosen = [pk for pk, each in zip(undecided, columns, strict=True) if each == column]
        round_.matches.filter(pk__in=chosen).update(source="reported", **{column: 1})


def tasks(players: int) -> Iterator[tuple[str, Action]]:
    """Runs an event, and stops at each thing that is to be timed."""
    by, chance = apps.get_model("accounts.User").objects.create(username=f"host{players}"), random.Random(1)
    format_ = apps.get_model("formats.Format").objects.named("vanguard-classic")
    event = module("services").create_event(name="Open", format=format_, date=datetime.date.today(), by=by)
    text = "\n".join(f"Player {number}" for number in range(players))

    def paste() -> None:
        module("entries").add_entrants(
            event=event, entrants=module("entrants").pasted(text, teams=False), by=by
        )

    def pair() -> Any:
        return module("rounds").pair_next_round(event=event, by=by)

    def report() -> None:
        match = module("models").Match.objects.visible_to(by).get(round=round_, table=players // 4)
        module("results").report_result(match=match, wins={match.a_id: 1}, by=by)

    yield "add the pasted names", paste
    paste()
    for _ in range(LATE_ROUND - 1):
        decide_by_chance(pair(), chance)
    if connection.vendor == "postgresql":
        connection.cursor().execute("VACUUM ANALYZE")  # as the server does by itself within a minute
    yield f"pair round {LATE_ROUND}", pair
    round_ = pair()
    yield "report one result", report
    decide_by_chance(round_, chance)
    yield "standings", lambda: module("standings").standings_of(event)


def main() -> None:
    with tempfile.TemporaryDirectory() as home:
        os.environ |= {"CARDSITE_HOME": home, "DJANGO_SETTINGS_MODULE": "cardsite.settings"}
        subprocess.run([sys.executable, "-m", "cardsite", "migrate", "--verbosity", "0"], check=True)
        django.setup()
        print(f"{connection.vendor}, with {SIZES[0]:,} and {SIZES[1]:,} players")
        for (task, small), (_, large) in zip(*map(tasks, SIZES), strict=True):
            runs = [(seconds(small), seconds(large)) for _ in range(RUNS)]
            few, many = map(min, zip(*runs, strict=True))
            print(f"{task}: {1000 * few:,.1f} ms, {1000 * many:,.1f} ms, {many / few:.1f} times")


if __name__ == "__main__":
    main()
