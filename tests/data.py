"""Real data, read in place where it is present, and cards of our own making."""

import json
import os
from pathlib import Path

import pytest

from decks.cards import importing
from decks.games.registry import GAMES
from foundation.accounts.actors import SYSTEM
from foundation.files.text import Source

ROOT = Path(__file__).resolve().parent.parent
SHARED = Path(os.environ.get("CARDSITE_TEST_DATA", ROOT.parent / "shared" / "data"))
TD01, TD02, TD03, TD04 = (deck.text for deck in GAMES["vanguard"].starter_decks)


def shared(path):
    if not (SHARED / path).exists():
        pytest.skip(f"The optional test data is absent: {path}")
    return SHARED / path


def card_row(name, number, **fields):
    usual = {"type": "Normal Unit", "clan": "Royal Paladin", "grade": 1, "power": 7000, "shield": 5000}
    return {
        "name": name,
        "numbers": [number],
        **usual,
        "trigger": None,
        "sentinel": False,
        "effect": "-",
        **fields,
    }


def card_file(*rows):
    """One card a line, from line 2."""
    return "[\n" + ",\n".join(json.dumps(row, ensure_ascii=False) for row in rows) + "\n]\n"


def import_bytes(*contents, dry_run=False):
    sources = [Source(f"cards{index or ''}.json", content) for index, content in enumerate(contents)]
    return importing.import_cards(
        read=importing.read_files(GAMES["vanguard"], sources), dry_run=dry_run, by=SYSTEM
    )


def import_rows(*rows, **options):
    return import_bytes(card_file(*rows).encode(), **options)


WINGAL = card_row(
    "Wingal",
    "TD01/009EN",
    power=6000,
    race="High Beast",
    effect='[AUTO](RC):Boosting "Blaster Blade", it lends [Power] +4000 for one battle.',
)
ODDITY = card_row(
    "Clockwork Oddity", "BT01/099EN", power=8000, effect="[ACT](RC):Swap seats with your opponent."
)
TD01_WITH_ODDITY = TD01.replace("4 TD01/008EN Little Sage, Marron", "4 Clockwork Oddity")
