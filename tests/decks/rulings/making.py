"""Rulings and positions of the tests' own."""

import json
from datetime import date

from decks.games.registry import GAMES
from decks.rulings import services
from decks.rulings.checking import Entry
from decks.rulings.importing import Plan, import_rulings
from foundation.accounts.actors import SYSTEM
from foundation.files.text import Source

VANGUARD = GAMES["vanguard"]
ENTRY = {"question": "May a zebra guard?", "answer": "No.", "source": "A judge", "date": date(2020, 5, 17)}


def entry(**fields):
    return Entry(**ENTRY | fields)


def publish(question=ENTRY["question"], *, game="vanguard", supersedes=None, by=SYSTEM, **fields):
    return services.publish(
        game=GAMES[game], entry=entry(question=question, **fields), supersedes=supersedes, by=by
    )


def position(*, attacker="Dragonic Overlord", defender=None, **fields):
    """A rear-guard's 11000 hits a vanguard's 9000."""
    sides = [
        {"circles": {"vanguard": "Dragonic Overlord", "front-left": attacker}},
        {"circles": {"vanguard": "Blaster Blade"}, "hand": ["Flogal"], "damage": 2} | (defender or {}),
    ]
    actions = [
        {"seat": 0, "do": "attack", "at": "front-left", "to": "vanguard", "note": "See V15."},
        {"seat": 1, "do": "pass", "when": "guard"},
    ]
    header = {"format": "cardsite-position", "version": 1, "rules": "vanguard"}
    board = {"turn": 7, "phase": "battle", "sides": sides}
    whole = {"names": ["Ann", "<b>Eve"], "board": board, "actions": actions, "expect": {"1": {"damage": 3}}}
    return json.dumps(header | whole | fields)


def import_text(text, *, dry_run=False, game=None):
    source = Source("rulings.csv", text.encode() if isinstance(text, str) else text)
    return import_rulings(plan=Plan(source, game=GAMES.get(game)), dry_run=dry_run, by=SYSTEM)


def counts(report):
    return report.created, report.updated, report.unchanged
