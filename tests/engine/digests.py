"""Prints which build of the engine runs, and a digest of each of many records and estimates."""

import os
from hashlib import sha256
from importlib import import_module

import django
import pytest

from engine.bots.estimates import Estimate, Playouts
from engine.bots.lines import Line
from engine.bots.runs import Run
from engine.core import records
from engine.core.build import BUILD
from engine.rulesets import RULE_SETS
from tests.engine.soak import GAME_OF, PAIRINGS, probe_of

GAMES = 16


def decks_of(name):
    """Those of the starter cards, and random ones where there are cards to make them of."""
    game = GAME_OF[name].slug
    source = import_module(f"tests.engine.{game}.{'invented' if game == 'farmilliar' else 'real.decks'}")
    yield lambda number: probe_of(name).DECKS[number % len(probe_of(name).DECKS)]
    try:
        source.random_deck("any")
    except pytest.skip.Exception:
        return
    yield lambda number: source.random_deck(str(number))


def main():
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    django.setup()
    print(BUILD)
    for name, rules in RULE_SETS.items():
        rules.foresight.playouts = 6
        for deck in decks_of(name):
            for index, bots in enumerate([*PAIRINGS * (GAMES // len(PAIRINGS)), ("strong", "standard")]):
                decks = tuple(deck(4 * index + seat) for seat in rules.seating.seats)
                record = Run(name, decks, bots, "digests").play(index).record
                playouts = Playouts.of_record(rules, record, "digests", len(record.actions) * 2 // 3)
                estimate = playouts.extended(Estimate(line=Line()), 2)
                print(name, index, sha256(records.encode(record)).hexdigest(), estimate.wins)


if __name__ == "__main__":
    main()
