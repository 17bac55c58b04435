"""Whatever a judge taps, the editor answers, and the engine's finding agrees with what the page said."""

import json
from random import Random

import pytest

from engine.core import positions
from engine.core.resolving import resolve
from engine.rulesets import RULE_SETS
from tests.tournaments.disputes.editing import EVENTS, Editor, case_of

TAPS = 15


def tap_at_random(editor, chance, shun):
    """Each group of controls is as likely as any other, however many it has."""
    groups = {}
    for control in editor.controls:
        if not control.words.startswith(shun):
            groups.setdefault(control.within, []).append(control)
    editor.press(chance.choice(groups[chance.choice(sorted(groups))]))


def assert_the_engine_agrees(editor):
    sketch = editor.sketch
    if sketch["gaps"]:
        return
    position = positions.decode(json.dumps(sketch["position"]), RULE_SETS)
    found = resolve(RULE_SETS[position.rules], position)
    assert [fault.reason for fault in found.faults] == [fault["reason"] for fault in sketch["faults"]]
    if found.walk:
        assert found.walk.disagreements == ()
        assert len(found.walk.frames) - 1 == sketch["plays"]
        assert bool(found.walk.frames[-1].refusal) == bool(sketch["refusal"])


@pytest.mark.parametrize(
    ("rules", "lists"),
    [*((rules, rules != "vanguard-tag-closed") for rules in EVENTS), ("buddyfight", False)],
)
def test_random_taps(rules, lists, new_event, cast, as_user):
    editor = Editor(as_user(cast.judge), case_of(rules, new_event, cast, lists=lists))
    chance = Random(rules)
    while gaps := editor.sketch["gaps"]:
        editor.visit("?seat={seat}&place={place}".format(**gaps[0]))
        editor.press(next(each for each in editor.controls if "Cards" in each.within))
    for _ in range(TAPS):
        tap_at_random(editor, chance, shun=("2 Plays", "Next", "Start again"))
        if "✓ Possible" not in editor.text:
            assert_the_engine_agrees(editor)
            editor.tap("Undo")
    editor.visit("?step=play")
    editor.press(next(each for each in editor.controls if "Legal plays" in each.within))
    assert editor.sketch["plays"] == 1
    for _ in range(TAPS):
        if "✗ Illegal" in editor.text or "The game is over" in editor.text:
            assert_the_engine_agrees(editor)
            editor.tap("Undo")
        else:
            tap_at_random(editor, chance, shun=("1 Table", "Undo", "Take back", "Cancel"))
    assert_the_engine_agrees(editor)
