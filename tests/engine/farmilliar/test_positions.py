"""Boards that are written down, and boards that cannot be."""

import pytest

from engine.core import positions
from engine.core.errors import BadPosition, Malformed
from engine.core.walks import walk
from engine.rulesets import RULE_SETS
from tests.engine.farmilliar.script import INSIGHT, RAT

OX = "Old Plough Ox"


def walked(own=None, other=None, *, expect=None, actions=(), cards=(), **board):
    board = {"turn": 3, "phase": "finishing", "sides": [own or {}, other or {}]} | board
    data = {"rules": "farmilliar", "board": board, "expect": expect or {}, "actions": actions, "cards": cards}
    return walk(RULE_SETS["farmilliar"], positions.from_data(data, RULE_SETS))


def test_a_board_says_all_that_has_happened_in_the_turn():
    pony = {
        "card": "Tinker's Pony",
        "damage": 1,
        "bears": ["Apple Catapult", "Fleas"],
        "used": ["Apple Catapult"],
        "this_turn": [{"is": "strength", "amount": 1}],
        "next_turn": [{"is": "strength", "amount": 10}],
    }
    facts = {
        "tinkers-pony-strength": 14,
        "tinkers-pony-endurance": 1,
        "attic-rat-2-damage": 0,
        "tokens-left": 1,
    }
    moves = [
        {"seat": 0, "do": "activate", "refused": "H2", "expect": {"0": facts, "game": {"summons-left": 1}}},
        {"seat": 0, "do": "pass", "expect": {"0": {"tinkers-pony-strength": 13}}},
    ]
    own = {"field": [pony, RAT, RAT], "tokens": [INSIGHT]}
    assert walked(own, actions=moves, summoned=2, extra_summons=1).disagreements == ()


def test_a_position_may_bring_tokens_of_its_own():
    bonus = {"is": "instant", "effects": [{"is": "draw", "count": 3}]}
    cards = [{"key": "Plenty", "name": "Plenty", "kind": "token", "abilities": [bonus]}]
    moves = [{"seat": 0, "do": "attack-player"}, {"seat": 0, "do": "break"}]
    expect = {"0": {"hand-size": 3}}
    done = walked(
        {"field": [OX]}, {"tokens": ["Plenty"]}, phase="combat", actions=moves, cards=cards, expect=expect
    )
    assert done.disagreements == ()


@pytest.mark.parametrize(
    ("own", "board", "place", "reason"),
    [
        ({"field": ["Marsh Fire"]}, {}, "sides[0].field[0]", "only a named Farmilliar"),
        ({"field": ["?"]}, {}, "sides[0].field[0]", "only a named Farmilliar"),
        ({"field": ["Atic Rat"]}, {}, "sides[0].field[0]", "Did you mean “Attic Rat”"),
        ({"field": [RAT, {"card": OX, "damage": 4}]}, {}, "sides[0].field[1]", "would have died"),
        (
            {"field": [{"card": "Eaves Wasp", "bears": ["Sleep of Reeds"]}]},
            {},
            "sides[0].field[0]",
            "would have died",
        ),
        (
            {"field": [{"card": OX, "bears": [RAT]}]},
            {},
            "sides[0].field[0].bears[0]",
            "no Charm, Curse or Item",
        ),
        (
            {"field": [{"card": OX, "used": [OX]}]},
            {},
            "sides[0].field[0].used[0]",
            "cannot have been activated",
        ),
        ({"field": [OX], "hand": [OX]}, {}, "sides[0]", "2 of Old Plough Ox"),
        ({"hand": [RAT] * 9}, {}, "sides[0]", "at most 8"),
        ({"hand": ["Darning Needle"] * 3}, {}, "sides[0]", "at most 2"),
        ({"field": [{"card": OX, "bears": ["Fleas"] * 4}]}, {}, "sides[1]", "at most 3"),
        ({"hand": 200, "deck": 101}, {}, "sides[0]", "at most 300 cards"),
        ({"graveyard": 2}, {}, "sides[0].graveyard", "face up"),
        ({"hand": [INSIGHT]}, {}, "sides[0].hand", "not a card"),
        ({"tokens": [INSIGHT, INSIGHT]}, {}, "sides[0].tokens", "all different"),
        ({"tokens": [RAT]}, {}, "sides[0].tokens[0]", "not a Life Token"),
        ({"tokens": []}, {"turn_seat": 1}, "sides[0].tokens", "game ended"),
        ({"field": [OX]}, {"turn": 1, "turn_seat": 1}, "sides[0].field", "not had a turn"),
        ({"field": [OX]}, {"turn": 1, "phase": "summon"}, "sides[0].field", "not had a turn"),
        ({"field": [OX]}, {"turn": 2, "phase": "summon"}, "sides[0].field", "not had a turn"),
        (
            {"field": [{"card": OX, "bears": ["Fleas"]}]},
            {"turn": 2, "turn_seat": 1, "phase": "summon"},
            "sides[0].field",
            "seat 1 has not had a turn",
        ),
        ({"field": [OX, RAT]}, {"turn": 2, "summoned": 1}, "summoned", "all 2 in play"),
        ({"tokens": [INSIGHT]}, {"turn": 1}, "sides[0].tokens", "no chance yet"),
        ({"hand": 6}, {"turn": 1, "phase": "summon"}, "sides[0].hand", "begins with 5"),
        ({"graveyard": [OX]}, {"turn": 1, "phase": "summon"}, "sides[0].graveyard", "begins with 0"),
        (
            {"field": [{"card": OX, "next_turn": [{"is": "strength", "amount": 1}]}]},
            {"phase": "summon"},
            "sides[0].field[0].next_turn",
            "nothing has been given yet",
        ),
        ({}, {"turn": 1, "phase": "combat"}, "phase", "no Combat Step"),
        ({}, {"summoned": 3}, "summoned", "only 2"),
        ({}, {"phase": "summon", "summoned": 1}, "summoned", "nothing has happened"),
        ({}, {"quiet_turns": 1}, "quiet_turns", "both decks"),
    ],
)
def test_an_impossible_board_is_refused_with_its_place(own, board, place, reason):
    with pytest.raises(BadPosition) as refused:
        walked(own, **board)
    assert refused.value.place == f"board.{place}"
    assert reason in refused.value.reason


def test_there_are_no_more_quiet_turns_than_turns():
    with pytest.raises(BadPosition, match="so many turns"):
        walked({"deck": 0}, {"deck": 0}, quiet_turns=3)


def test_the_first_two_turns_can_hold_what_was_played_in_them():
    cursed = {"field": [{"card": RAT, "bears": ["Frog's Legs"]}], "tokens": [INSIGHT]}
    assert walked({"field": [OX]}, cursed, turn=2, summoned=1).disagreements == ()


@pytest.mark.parametrize(
    ("own", "board", "place"),
    [
        ({"field": [{"card": OX, "damage": -1}]}, {}, r"field\[0\].damage"),
        ({}, {"quiet_turns": 4}, "quiet_turns"),
    ],
)
def test_a_figure_out_of_range_is_refused(own, board, place):
    with pytest.raises(Malformed, match=place):
        walked(own, **board)
