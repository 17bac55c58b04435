"""The processor time of importing, exporting and searching 10,000 rulings, half of them with a position."""

import os
import random
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from functools import partial
from importlib import import_module

import django
from django.apps import apps
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from decks.games.registry import GAMES
from foundation.files.delimited import as_csv
from foundation.files.text import Source

RULINGS = 10_000
RUNS = 5
GAME = GAMES["vanguard"]
PAGES = {
    "the list": "/rulings/",
    "a common word": "/rulings/?q=guard",
    "a word that none has": "/rulings/?q=zzz",
    "words, a format and a rule": "/rulings/?q=the+unit+attacks&format=vanguard-classic&rule=V16",
    "a card": "/rulings/?card=wingal",
    "part of a card's name": "/rulings/?card=knight",
    "a keyword's tenth page": "/rulings/?keyword=Boost&page=10",
    "100 in the API": "/api/v1/rulings/",
    "a card's page": "/cards/vanguard/blaster-blade/",
    "the rulebook": "/rules/vanguard/",
    "a step of a position": "/rulings/a-deleted-vanguard/?step=7",
}


def rulings_file(chance: random.Random) -> Source:
    """Its words are the rulebook's, and its positions those of the rulings that ship."""
    book, shipped = GAME.rulebook, apps.get_model("rulings.Ruling").objects.filter(game=GAME.slug)
    words = " ".join(rule.text for rule in book.rules.values()).split()
    positions = list(shipped.values_list("position", flat=True))
    rows = [
        {
            "Question": " ".join(chance.choices(words, k=20)),
            "Answer": " ".join(chance.choices(words, k=60)),
            "Source": "A judge",
            "Date": f"{chance.randint(2011, 2025)}-01-01",
            "Cards": "\n".join(card.name for card in chance.sample(GAME.starter_cards, 2)),
            "Keywords": ";".join(keyword.name for keyword in chance.sample(book.keywords, 2)),
            "Rules": ";".join(chance.sample(list(book.rules), 2)),
            "Position": chance.choice(positions) if number % 2 else "",
        }
        for number in range(RULINGS)
    ]
    return Source("rulings.csv", as_csv([rows[0], *(row.values() for row in rows)]).encode())


def seconds(work: Callable[[], object]) -> float:
    started = time.process_time()
    work()
    return time.process_time() - started


def time_files() -> None:
    """Models can only be imported once the site has its folder."""
    importing, sheets = (import_module(f"decks.rulings.{name}") for name in ("importing", "sheets"))
    by, source = import_module("foundation.accounts.actors").SYSTEM, rulings_file(random.Random(1))

    def load(outcome: str) -> None:
        report = importing.import_rulings(plan=importing.Plan(source, game=GAME), dry_run=False, by=by)
        assert getattr(report, outcome) == RULINGS, report.lines()[-3:]

    print(f"{RULINGS:,} rulings in {len(source.content) / 1e6:.1f} MB")
    print(f"import: {seconds(partial(load, 'created')):.1f} s")
    print(f"import again: {seconds(partial(load, 'unchanged')):.1f} s")
    print(f"export: {seconds(partial(sheets.export_rulings, by=by)):.1f} s")


def visit(page: str) -> None:
    assert Client(SERVER_NAME="localhost").get(page).status_code == 200


def time_pages() -> None:
    for name, page in PAGES.items():
        with CaptureQueriesContext(connection) as captured:
            visit(page)
        queries = len(captured)  # the next request empties it
        best = min(seconds(partial(visit, page)) for _ in range(RUNS))
        print(f"{name}: {1000 * best:,.0f} ms, {queries} queries")


def main() -> None:
    with tempfile.TemporaryDirectory() as home:
        os.environ |= {"CARDSITE_HOME": home, "DJANGO_SETTINGS_MODULE": "cardsite.settings"}
        subprocess.run([sys.executable, "-m", "cardsite", "migrate", "--verbosity", "0"], check=True)
        django.setup()
        time_files()
        time_pages()


if __name__ == "__main__":
    main()
