"""Time and memory of an import, a search and a builder edit, with a folder of card files or several times it.

It uses a new embedded database, or the empty PostgreSQL database that DATABASE_URL names.
"""

import argparse
import json
import os
import random
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterable
from pathlib import Path

import django
from django.apps import apps
from django.db import connection, transaction
from django.test import Client

CARDSITE = [sys.executable, "-m", "cardsite"]
SURNAMES = ("", "Aster", "Briar", "Cobble", "Dunlin", "Ember", "Fennel", "Gorse", "Heron", "Inkle")
REQUESTS = 400
FILTERS = (
    "clan:kagero grade>=2 power>9000",
    'text:"soul charge"',
    "trigger:heal format:vanguard-clan",
    "is:automated -clan:royal",
    "(clan:stoicheia or clan:keter) grade=1 shield>=10000",
    "format:vanguard-standard type:order",
    "grade=3 sort:-power",
    "retire rear-guard",
    "dragon",
    "",
)


def multiplied(folder: Path, times: int, target: Path) -> list[str]:
    """Each copy has other numbers and names, so that its cards are other cards. Returns the true names."""
    names = []
    for path in sorted(folder.glob("*.json")):
        rows = json.loads(path.read_bytes())
        names += [row["name"] for row in rows]
        for copy, surname in enumerate(SURNAMES[:times]):
            tag = f"-{copy}" * bool(copy)
            changed = [
                row | {"name": f"{row['name']} {surname}", "number": row["number"] + tag} for row in rows
            ]
            (target / f"{copy}-{path.name}").write_text(json.dumps(changed))
    return names


def measure_import(folder: Path) -> None:
    """Meanwhile a small write is made ten times a second, as the results of an event would be."""
    started, longest_wait = time.perf_counter(), 0.0
    with tempfile.TemporaryFile() as report:
        importer = subprocess.Popen(
            [*CARDSITE, "import_cards", "--game", "vanguard", "--json", folder], stdout=report
        )
        while not (ended := os.wait4(importer.pid, os.WNOHANG))[0]:
            asked = time.perf_counter()
            with transaction.atomic():
                apps.get_model("audit.AuditEntry").objects.create(verb="measured")
            longest_wait = max(longest_wait, time.perf_counter() - asked)
            time.sleep(0.1)
        report.seek(0)
        counts = json.load(report)
    print(
        f"import of {counts['created'] + counts['updated']:,} printings: "
        f"{time.perf_counter() - started:.1f} s, {ended[2].ru_maxrss / 1024:.0f} MB; "
        f"another writer waited at most {longest_wait:.2f} s"
    )


def measure(label: str, requests: Iterable[Callable[[], int]]) -> None:
    times = []
    for request in requests:
        started = time.perf_counter()
        assert request() == 200
        times.append(1000 * (time.perf_counter() - started))
    cuts = statistics.quantiles(times, n=100)
    print(f"{label}: median {cuts[49]:.0f} ms, 95th percentile {cuts[94]:.0f} ms, worst {max(times):.0f} ms")


def typed(names: list[str], chance: random.Random) -> str:
    """A whole name, the start of one, or one with two letters swapped."""
    name = "".join(letter for letter in chance.choice(names) if letter.isalnum() or letter == " ")
    at = chance.randrange(max(1, len(name) - 1))
    swapped = name[:at] + name[at : at + 2][::-1] + name[at + 2 :]
    return chance.choice([name, name[: chance.randint(3, 12)], swapped])


def measure_pages(names: list[str]) -> None:
    chance, client = random.Random(1), Client(headers={"Host": "localhost", "HX-Request": "true"})
    client.force_login(apps.get_model("accounts.User").objects.create(username="builder"))
    trial_deck = apps.get_model("cards.Printing").objects.filter(game="vanguard", card_set__code="TD01")
    numbers = [printing.number for printing in trial_deck if printing.number.endswith("EN")]
    text = "\n".join(f"3 {number}" for number in numbers)
    deck = client.post("/decks/new/", {"format": "vanguard-premium", "text": text})["Location"]

    def search(path: str, query: str) -> Callable[[], int]:
        return lambda: client.get(path, {"q": query}).status_code

    def edit(card: str, change: int) -> Callable[[], int]:
        return lambda: client.post(f"{deck}do/change/", {"card": card, "change": change}).status_code

    for warm_up in (search("/cards/", "x"), search(f"{deck}find/", "x"), edit(numbers[0], 1)):
        warm_up()
    measure("search page, names", (search("/cards/", typed(names, chance)) for _ in range(REQUESTS)))
    measure("search page, filters", (search("/cards/", FILTERS[n % len(FILTERS)]) for n in range(REQUESTS)))
    measure("builder search", (search(f"{deck}find/", typed(names, chance)) for _ in range(REQUESTS)))
    measure("builder edit", (edit(numbers[n // 2 % len(numbers)], (-1) ** n) for n in range(REQUESTS)))
    peak = next(
        line for line in Path("/proc/self/status").read_text().splitlines() if line.startswith("VmHWM")
    )
    print(f"the process that served them: {int(peak.split()[1]) / 1024:.0f} MB at most")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="Of Vanguard sets as JSON, such as the public list's.")
    parser.add_argument("--times", type=int, default=1, choices=range(1, len(SURNAMES) + 1))
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as home, tempfile.TemporaryDirectory() as files:
        os.environ |= {"CARDSITE_HOME": home, "DJANGO_SETTINGS_MODULE": "cardsite.settings"}
        subprocess.run([*CARDSITE, "migrate", "--verbosity", "0"], check=True)
        names = multiplied(options.folder, options.times, Path(files))
        django.setup()
        measure_import(Path(files))
        if connection.vendor == "postgresql":
            connection.cursor().execute("VACUUM ANALYZE")  # as the server does by itself within a minute
        measure_pages(names)


if __name__ == "__main__":
    main()
