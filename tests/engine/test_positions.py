"""The position file, and walking through its moves. Vanguard stands for every game here."""

import copy
import json
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from decks.games.registry import GAMES
from engine.core import positions
from engine.core.errors import BadPosition, EngineError, Malformed, NotAutomated
from engine.core.walks import walk
from engine.rulesets import RULE_SETS
from tests.engine.vanguard.script import KAGERO_8K_G1, KAGERO_10K_G2, RP_8K_G1, RP_10K_G2, invented

ATTACK = {"seat": 0, "do": "attack", "at": "vanguard"}
GUARD = {"seat": 1, "do": "guard"}
NO_GUARD = {"seat": 1, "do": "pass"}


def data(*actions, phase="battle", ours=None, theirs=None, **more):
    sides = [
        {"circles": {"vanguard": RP_10K_G2}, **(ours or {})},
        {"circles": {"vanguard": KAGERO_10K_G2}, "hand": [KAGERO_8K_G1], **(theirs or {})},
    ]
    return {
        "rules": "vanguard",
        "board": {"turn": 3, "phase": phase, "sides": sides},
        "actions": actions,
        **more,
    }


def walked(given, library=None):
    position = positions.from_data(given, RULE_SETS)
    return walk(RULE_SETS[position.rules], position, library)


def test_a_move_is_completed_from_the_one_option_that_fits():
    frames = walked(data(ATTACK, GUARD)).frames
    assert [(frame.action.card, frame.prompt) for frame in frames[1:]] == [
        (RP_10K_G2, "attack"),
        (KAGERO_8K_G1, "guard"),
    ]
    assert [frame.view.battle.defence for frame in frames[1:2]] == [10000]
    assert [event.kind for event in frames[1].events] == ["attack"]


def test_a_move_that_several_options_fit_is_refused_with_what_it_must_say():
    with pytest.raises(BadPosition, match=r"actions\[0\]: 5 options fit; say `to`"):
        walked(data({"seat": 0, "do": "call"}, phase="main", ours={"hand": [RP_8K_G1]}))


def test_a_decision_with_one_option_need_not_be_written():
    assert walked(data(ATTACK, phase="main")).disagreements == ()


def test_a_real_choice_is_never_made_silently():
    assert (
        "refuses it by V14" in walked(data(ATTACK, phase="main", ours={"hand": [RP_8K_G1]})).disagreements[0]
    )


def test_a_move_is_not_put_off_until_another_turn():
    rested = {"rested": ["vanguard"]}
    (fault,) = walked(
        data({"seat": 1, "do": "pass", "when": "main"}, phase="main", ours=rested)
    ).disagreements
    assert fault.startswith("actions[0]: the engine refuses it")


def test_when_says_which_prompt_a_pass_answers():
    moves = {"seat": 0, "do": "pass", "when": "attack"}
    assert walked(data(moves, phase="main")).frames[1].prompt == "attack"
    with pytest.raises(BadPosition, match=r"actions\[0\].when: the game is at “attack”, not at “gaurd”"):
        walked(data(moves | {"when": "gaurd"}))


def test_a_refusal_that_is_expected_leaves_the_table_and_the_walk_goes_on():
    result = walked(data(ATTACK, {"seat": 0, "do": "guard", "refused": "V16"}, GUARD))
    assert result.disagreements == ()
    assert (result.frames[2].refusal.rule, result.frames[2].view) == ("V16", result.frames[1].view)


@pytest.mark.parametrize(
    ("move", "fault"),
    [
        (GUARD | {"refused": "V16"}, "it should be refused by V16, but the engine allows it."),
        (
            GUARD | {"seat": 0, "refused": "V9"},
            "it should be refused by V9, but the engine refuses it by V16.",
        ),
        (GUARD | {"seat": 0}, "the engine refuses it by V16."),
    ],
)
def test_a_move_that_goes_astray_ends_the_walk(move, fault):
    result = walked(data(ATTACK, move, NO_GUARD))
    assert len(result.frames) == 3
    assert result.disagreements[0].startswith(f"actions[1]: {fault}")


@pytest.mark.parametrize(
    ("expect", "fault"),
    [
        ({"1": {"damage": 0}}, "expect.1.damage: expected 0, but the engine gives 1."),
        ({"1": {"damage": True}}, "expect.1.damage: expected yes, but the engine gives 1."),
        ({"1": {"soul": ["Flogal"]}}, "expect.1.soul: expected Flogal, but the engine gives none."),
        ({"game": {"result": "win"}}, "expect.game.result: expected win, but the engine gives open."),
        ({"0": {"won": True}}, "expect.0.won: expected yes, but the engine gives no."),
        ({"1": {"dmg": 1}}, "expect.1.dmg: expected 1, but the engine has no such fact here."),
    ],
)
def test_a_wrong_expectation_is_named_with_its_place(expect, fault):
    assert walked(data(ATTACK, NO_GUARD, expect=expect)).disagreements == (fault,)
    assert walked(data(ATTACK, NO_GUARD | {"expect": expect})).disagreements == (f"actions[1].{fault}",)


def test_a_pile_is_expected_in_any_order():
    hand = [RP_8K_G1, RP_10K_G2]
    for wanted in (hand, hand[::-1]):
        assert walked(data(ours={"hand": hand}, expect={"0": {"hand": wanted}})).disagreements == ()


@pytest.mark.parametrize(
    ("given", "fault"),
    [
        (
            data(ours={"hand": [2, "Flogl"]}),
            r"board.sides\[0\].hand\[1\]: there is no card “Flogl”. Did you mean “Flogal”",
        ),
        (data(ours={"hand": [300, 300]}), r"board.sides\[0\].hand: a pile holds at most 300"),
        (data(ours={"hand": "Flogal"}), r"board.sides\[0\].hand: expected .*, got `str`"),
        (data(ours={"hnad": []}), r"board.sides\[0\]: .* unknown field `hnad`"),
        (data(phase="lunch"), r"board.phase: .* 'lunch'"),
        (data(rules="vanguard-tag"), "board.sides: vanguard-tag has 4 seats, not 2"),
        (data(rules="chess"), "unknown rule set, “chess”"),
        (data(version=2), "of version 2; this Cardsite reads up to 1"),
        (data(format="cardsite-record"), "This is no position"),
        (data(names=["Ann"]), "names: give a name to each of the 2 seats"),
        (data(ATTACK | {"seat": 2}), r"actions\[0\].seat: there is no seat 2"),
        (data(*[ATTACK] * 201), r"actions: .* length <= 200"),
        (data(expect={"me": {"damage": 1}}), "expect.me: expect something of game, 0, 1"),
        (data(seed="x" * 200_000), "at most 200,000 characters"),
    ],
)
def test_a_malformed_position_is_refused_with_its_place(given, fault):
    with pytest.raises(Malformed, match=fault):
        walked(given)


def test_the_manuals_example_does_what_it_says():
    manual = (Path(__file__).parents[2] / "docs" / "reference" / "positions.md").read_text(encoding="utf-8")
    result = walked(json.loads(manual.split("```")[1].partition("\n")[2]))
    assert (len(result.checks), result.disagreements) == (3, ())


@pytest.mark.parametrize("third_line", ['"version": ,\n}', '"rules": "\\uZZZZ"\n}', '"version": 1\n\n'])
def test_broken_json_is_refused_with_its_line(third_line):
    with pytest.raises(Malformed, match=r"^line 3: [^(]*$"):
        positions.decode('{\n"format": "ééééééééééééééééé",\n' + third_line, RULE_SETS)


def test_a_name_means_the_positions_own_card_then_the_starter_pools_then_the_librarys():
    own = {"key": RP_8K_G1, "name": RP_8K_G1, "clans": ["Own"], "grade": 1, "power": 1}
    given = data(ours={"hand": [RP_8K_G1, "Flogal", "Guest"]}, cards=[own])
    cards = walked(given, lambda key: invented(key, power=2)).cards
    assert [cards[key].power for key in (RP_8K_G1, "Flogal", "Guest")] == [1, 5000, 2]
    with pytest.raises(BadPosition, match=r"cards\[1\]: the key .* is taken"):
        walked(given | {"cards": [own, own]})
    with pytest.raises(NotAutomated, match="Guest"):
        walked(given, lambda key: invented(key, automated=False))


SHIPPED = [ruling.position for game in GAMES.values() for ruling in game.shipped_rulings()]


def slots_of(value):
    """Every (container, key) in nested lists and dicts."""
    keys = range(len(value)) if isinstance(value, list) else value if isinstance(value, dict) else ()
    return [slot for key in keys for slot in [(value, key), *slots_of(value[key])]]


@settings(max_examples=600, deadline=None, derandomize=True)
@given(st.sampled_from(SHIPPED), st.randoms(use_true_random=False))
def test_a_damaged_position_runs_or_is_refused_and_never_crashes(position, chance):
    damaged = copy.deepcopy(position)
    for _ in range(chance.randint(1, 3)):
        container, key = chance.choice(slots_of(damaged))
        donor, its_key = chance.choice(slots_of(position))
        if chance.random() < 0.3:
            del container[key]
        else:
            container[key] = copy.deepcopy(
                chance.choice([donor[its_key], donor[its_key], 0, 1, 7, -1, "?", []])
            )
    try:
        result = walked(damaged)
    except EngineError as refusal:
        message = str(refusal)
    else:
        rules = RULE_SETS[damaged["rules"]]
        lines = [
            rules.narrate(e, result.cards, result.names) for frame in result.frames for e in frame.events
        ]
        lines += [rules.word(frame.action, frame.prompt, result.cards) for frame in result.frames[1:]]
        message = json.dumps(list(map(str, lines)))
    assert message
