import hashlib
import json
from collections import Counter
from itertools import permutations

import pytest
from msgspec import structs

from engine.bots.runs import Run
from engine.core import records
from engine.core.decks import Deck
from engine.core.errors import Malformed
from engine.core.randomness import Stream, derive
from engine.core.replay import replay
from engine.rulesets import RULE_SETS
from engine.vanguard.starter import TRIAL_DECKS

TD01, TD02, TD03, TD04 = (trial.deck for trial in TRIAL_DECKS)
RUN = Run("vanguard", (TD01, TD02), ("standard", "standard"), "seed")


@pytest.fixture
def document():
    return json.loads(records.encode(RUN.play(0).record))


def replayed(document):
    return replay(RULE_SETS["vanguard"], records.decode(json.dumps(document), RULE_SETS))


@pytest.mark.parametrize("index", range(10))
def test_a_record_round_trips_and_replays(index):
    record = (
        Run("vanguard", ((TD01, TD02), (TD03, TD04))[index % 2], ("random", "standard"), "s")
        .play(index)
        .record
    )
    assert records.decode(records.encode(record).decode(), RULE_SETS) == record
    assert replay(RULE_SETS["vanguard"], record).outcome == record.outcome


def test_the_order_of_a_list_does_not_change_the_game():
    backwards = structs.replace(RUN, decks=(Deck(TD01.name, TD01.cards[::-1]), TD02))
    assert records.encode(backwards.play(0).record) == records.encode(RUN.play(0).record)


@pytest.mark.parametrize(
    ("do", "change", "rule"),
    [
        ("ride", {"card": "Crimson Butterfly, Brigitte"}, "V9"),
        ("call", {"to": "vanguard"}, "V10"),
        ("attack", {"to": "back-centre"}, "V14"),
        ("guard", {"card": "Dragonic Overlord"}, "V16"),
        ("first-vanguard", {"seat": 1}, "V4"),
    ],
)
def test_one_illegal_action_is_refused_there_with_its_rule(document, do, change, rule):
    index = next(index for index, action in enumerate(document["actions"]) if action["do"] == do)
    document["actions"][index] |= change
    result = replayed(document)
    assert (result.first_illegal.index, result.first_illegal.rule, result.outcome) == (index, rule, None)


def test_an_action_after_the_end_is_illegal(document):
    document["actions"].append({"seat": 0, "do": "pass"})
    assert replayed(document).first_illegal.index == len(document["actions"]) - 1


def test_a_record_that_stops_early_is_valid_and_its_claimed_outcome_is_ignored(document):
    del document["actions"][30:]
    result = replayed(document)
    assert (result.first_illegal, result.outcome) == (None, None)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"version": 99}, "version 99"),
        ({"version": 0}, "version 0"),
        ({"decks": [{"name": "", "cards": {}, "role": {}}]}, "unknown field `role`"),
        ({"rules": "chess"}, "unknown rule set"),
        ({"format": "other"}, "no game record"),
        ({"actions": [{"seat": "left", "do": "pass"}]}, r"actions\[0\].seat"),
        ({"cards": []}, "does not define"),
        ({"decks": []}, "takes 2 decks"),
        ({"first": 5}, "no seat 5"),
    ],
)
def test_a_malformed_record_says_what_is_wrong(document, change, message):
    with pytest.raises(Malformed, match=message):
        replayed(document | change)


def test_broken_json_gives_its_line():
    with pytest.raises(Malformed, match="line 3"):
        records.decode('{\n"format": "cardsite-record",\n"version": oops}', RULE_SETS)


def test_a_shuffle_is_the_documented_hash():
    block = hashlib.shake_256(b"key:1").digest(8 * 20)
    expected = sorted(range(20), key=lambda i: int.from_bytes(block[8 * i : 8 * i + 8], "little"))
    items = list(range(20))
    Stream("key").shuffle(items)
    assert items == expected
    assert derive("seed", 7) == hashlib.sha256(b"4:seed:7").hexdigest()


def test_shuffles_are_even():
    stream, seen = Stream("even"), Counter()
    for _ in range(2400):
        items = [0, 1, 2, 3]
        stream.shuffle(items)
        seen[tuple(items)] += 1
    chi_square = sum((seen[order] - 100) ** 2 / 100 for order in permutations(range(4)))
    assert chi_square < 49.7  # 23 degrees of freedom, p = 0.001


def test_a_misspelt_action_is_shown_beside_the_nearest_option(document):
    index = next(index for index, action in enumerate(document["actions"]) if action["do"] == "call")
    meant = json.dumps(document["actions"][index], separators=(",", ":"))
    document["actions"][index]["to"] += "x"
    assert "The nearest option is " + meant.partition(',"to"')[0] in replayed(document).first_illegal.message
