"""The processor time of a league's pages, after a year of weekly events in a shop and in a large club."""

import datetime
import os
import random
import subprocess
import sys
import tempfile
import time
from importlib import import_module

import django
from django.apps import apps
from django.test import Client

SIZES = (16, 160)  # players an event, from a roster of twice as many
WEEKS = 52
ROUNDS = 5
RUNS = 5


def results_file(players: int, chance: random.Random) -> bytes:
    field = chance.sample(range(2 * players), players)
    rows = ["round,player_a,player_b,wins_a,wins_b,draws"]
    for number in range(1, ROUNDS + 1):
        chance.shuffle(field)
        rows += [f"{number},P{a},P{b},1,0,0" for a, b in zip(field[::2], field[1::2], strict=True)]
    return "\n".join(rows).encode()


def pages(players: int) -> dict[str, str]:
    """Models can only be imported once the site has its folder."""
    seasons, legs = (import_module(f"tournaments.leagues.{name}") for name in ("seasons", "legs"))
    by, chance = apps.get_model("accounts.User").objects.create(username=f"host{players}"), random.Random(1)
    format_ = apps.get_model("formats.Format").objects.named("vanguard-classic")
    season = seasons.create_season(name="Year", format=format_, best_results=20, by=by)
    for week in range(WEEKS):
        source = import_module("foundation.files.text").Source("week.csv", results_file(players, chance))
        date = datetime.date(2026, 1, 2) + datetime.timedelta(weeks=week)
        legs.import_event(season=season, source=source, date=date, by=by)
    return {
        "table": season.get_absolute_url(),
        "charts": f"{season.get_absolute_url()}charts/",
        "ratings": f"{season.organisation.get_absolute_url()}ratings/",
        "a player": season.roster.first().get_absolute_url(),
    }


def seconds(page: str) -> float:
    started = time.process_time()
    assert Client(SERVER_NAME="localhost").get(page).status_code == 200
    return time.process_time() - started


def main() -> None:
    with tempfile.TemporaryDirectory() as home:
        os.environ |= {"CARDSITE_HOME": home, "DJANGO_SETTINGS_MODULE": "cardsite.settings"}
        subprocess.run([sys.executable, "-m", "cardsite", "migrate", "--verbosity", "0"], check=True)
        django.setup()
        small, large = map(pages, SIZES)
        print(f"{WEEKS} events of {SIZES[0]} and of {SIZES[1]} players")
        for name in small:
            runs = [(seconds(small[name]), seconds(large[name])) for _ in range(RUNS)]
            few, many = map(min, zip(*runs, strict=True))
            print(f"{name}: {1000 * few:,.0f} ms, {1000 * many:,.0f} ms, {many / few:.1f} times")


if __name__ == "__main__":
    main()
