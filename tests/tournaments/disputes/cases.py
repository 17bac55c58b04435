"""Disputes in few words. Jobs are run here and now, in place of a worker."""

import io
import json
from functools import cache

from PIL import Image

from engine.bots.players import play_out
from engine.core import positions
from engine.core.game import start
from engine.core.records import record_of
from engine.rulesets import RULE_SETS
from foundation.accounts.actors import SYSTEM
from tests.tournaments.simulations.bots import work
from tournaments.disputes import cases
from tournaments.disputes.models import Case, Finding
from tournaments.disputes.table import table_of

KNIGHTS = {"circles": {"vanguard": "Knight of Silence, Gallatin"}}
DRAGONS = {"circles": {"vanguard": "Dragon Knight, Nehalem"}, "damage": 5, "hand": ["Dragonic Overlord"]}
NO_HEAL_LEFT = {"drop": ["Dragon Monk, Genjo"] * 4}
ATTACK, NO_GUARD = {"seat": 0, "do": "attack"}, {"seat": 1, "do": "pass"}
GUARD_WITHOUT_A_SHIELD = {"seat": 1, "do": "guard", "card": "Dragonic Overlord"}


def last_attack(*actions, attacker=(), defender=()):
    """TD01's 10000 against TD02's 10000, at five damage and with no shield in hand."""
    board = {"turn": 5, "phase": "battle", "sides": [KNIGHTS | dict(attacker), DRAGONS | dict(defender)]}
    return {
        "format": "cardsite-position",
        "version": 1,
        "rules": "vanguard",
        "board": board,
        "actions": actions,
    }


LAST_ATTACK = last_attack(ATTACK, GUARD_WITHOUT_A_SHIELD)


def position(data):
    return positions.decode(json.dumps(data), RULE_SETS)


def open_on(match, by=SYSTEM, topic="play", text="We disagree.", **more):
    return cases.open_case(match=match, topic=topic, text=text, by=by, **more)


def again(case):
    return Case.objects.visible_to(SYSTEM).get(pk=case.pk)


def answered(finding):
    work()
    return Finding.objects.get(pk=finding.pk)


def photo(format="JPEG", size=(60, 40), **options):
    file = io.BytesIO()
    Image.new("RGB", size, "red").save(file, format, **options)
    return file.getvalue()


@cache
def record_between(rules, decks):
    game = start(RULE_SETS[rules], decks, "a seed")
    play_out(game, ("standard", "standard"), "a seed")
    return record_of(game, decks, "a seed", None)


def record_at(case, order=1):
    """Of a game between the table's registered decks. An order of -1 seats them the other way round."""
    table = table_of(case)
    return record_between(table.rules.name, table.decks[::order])
