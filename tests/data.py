"""Real data, read in place where it is present, and cards of our own making."""

import io
import json
import os
import re
from pathlib import Path

import openpyxl
import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from decks.builder.reading import read_deck
from decks.builder.services import create_deck
from decks.cards.importing import import_cards, plan_import
from decks.cards.reading import CardFiles, files_at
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


def import_sources(sources, *, game="vanguard", dry_run=False, columns=None):
    files = CardFiles(GAMES[game], columns)
    for source, must_hold_cards in sources:
        files.read(source, must_hold_cards=must_hold_cards)
    return import_cards(plans=[plan_import(files, dry_run=dry_run)], by=SYSTEM)


def import_bytes(*contents, suffix="json", **options):
    sources = (Source(f"cards{index or ''}.{suffix}", content) for index, content in enumerate(contents))
    return import_sources(((source, True) for source in sources), **options)


def import_csv(text, **options):
    return import_bytes(text.encode(), suffix="csv", **options)


def import_shared(*paths, **options):
    return import_sources(files_at(map(shared, paths)), **options)


def workbook(**sheets):
    book, saved = openpyxl.Workbook(), io.BytesIO()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(saved)
    return saved.getvalue()


def make_deck(*, format, text, name="Deck", **options):
    return create_deck(name=name, contents=read_deck(text, format), **options)


def count_queries(action):
    with CaptureQueriesContext(connection) as captured:
        action()
    return len(captured)


def without_tokens(response):
    """Its text, but for the CSRF tokens, whose random letters may spell anything."""
    return re.sub(r'(csrf\w*"( value=|: ))"\w+"', "", response.text, flags=re.IGNORECASE)


def import_rows(*rows, **options):
    return import_bytes(card_file(*rows).encode(), **options)


WINGAL = card_row(
    "Wingal",
    "TD01/009EN",
    power=6000,
    race="High Beast",
    effect='[AUTO](RC):When this card boosts your "Blaster Blade", '
    "that unit gains Power +4000 during that battle.",
)
ODDITY = card_row(
    "Clockwork Oddity", "BT01/099EN", power=8000, effect="[ACT](RC):Swap seats with your opponent."
)
TD01_WITH_ODDITY = TD01.replace("4 TD01/008EN Little Sage, Marron", "4 Clockwork Oddity")
