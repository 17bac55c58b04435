import pytest

from engine.core import positions
from engine.core.errors import BadPosition
from engine.core.walks import facts_of
from engine.rulesets import RULE_SETS
from tests.engine.vanguard.script import (
    CRITICAL,
    DRAW,
    HEAL,
    RP_6K_G0,
    RP_8K_G1,
    STAND,
    Script,
    invented,
    position,
    side,
)

GARNET = "Star-vader, Garnet Star Dragon"
PHOTON = "Companion Star Star-vader, Photon"


def laid_out(*sides, rules="vanguard", phase="main", turn=5):
    """Each side is given by how it differs from a lone vanguard."""
    seats = len(RULE_SETS[rules].seating.seats)
    sides = [{"circles": {"vanguard": RP_6K_G0}} | each for each in (*sides, {}, {}, {})[:seats]]
    read = positions.from_data(
        {"rules": rules, "board": {"turn": turn, "phase": phase, "sides": sides}}, RULE_SETS
    )
    return positions.game_at(RULE_SETS[rules], read, positions.pool_of(RULE_SETS[rules], read))


@pytest.mark.parametrize(
    ("bad", "place", "reason"),
    [
        ({"circles": {"vanguard": "Nobody"}}, ".circles.vanguard", "no card “Nobody”"),
        ({"circles": {"vanguard": "?"}}, ".circles.vanguard", "must be named"),
        ({"circles": {"front-left": STAND}}, ".circles", "always has a vanguard"),
        ({"circles": {"vanguard": STAND, "front-centre": STAND}}, ".circles", "no circle “front-centre”"),
        ({"circles": {"vanguard": GARNET, "mate": STAND}}, ".circles.mate", "is no mate of"),
        ({"legion_used": True}, ".legion_used", "has no Legion"),
        ({"rested": ["back-left"]}, ".rested", "no unit on “back-left”"),
        ({"given": {"back-left": []}}, ".given", "no unit on “back-left”"),
        ({"locked": ["vanguard"]}, ".locked", "no rear-guard on “vanguard”"),
        (
            {
                "circles": {"vanguard": STAND, "back-left": STAND},
                "locked": ["back-left"],
                "rested": ["back-left"],
            },
            ".rested",
            "no unit",
        ),
        ({"hand": [STAND], "revealed": [STAND, STAND]}, ".revealed", "too few of “Flogal”"),
        ({"deck": 0}, ".deck", "already over"),
        ({"damage": 3, "face_down_damage": 3}, ".damage", r"6 damage.*already over \(V5\)"),
        ({"deck": 50}, "", "51 cards"),
        ({"hand": [STAND] * 3, "drop": [STAND] * 2}, "", "5 of “Flogal”"),
        ({"drop": [*[HEAL] * 4, "Lozenge Magus"]}, "", "5 heal triggers"),
        ({"drop": [*[HEAL, STAND, DRAW, CRITICAL] * 4, "Dream Eater"]}, "", "17 triggers"),
    ],
)
def test_an_impossible_side_is_refused_with_its_place(bad, place, reason):
    with pytest.raises(BadPosition, match=reason) as refused:
        laid_out({}, bad)
    assert refused.value.place == f"board.sides[1]{place}"


def test_a_side_at_every_limit_is_possible():
    assert laid_out({"drop": [HEAL, STAND, DRAW, CRITICAL] * 4, "damage": 5, "deck": 28}).outcome is None


def test_a_deck_has_room_for_34_units_without_a_trigger():
    assert position(side(deck=33)).outcome is None
    with pytest.raises(BadPosition, match="35 units without a trigger"):
        position(side(deck=34))


@pytest.mark.parametrize(
    ("rules", "seat", "too_early", "in_time"),
    [
        ("vanguard", 0, (1, "ride"), (1, "main")),
        ("vanguard", 1, (1, "end"), (3, "stand")),
        ("vanguard-tag", 3, (3, "end"), (2, "stand")),  # it is always A1's turn
        ("vanguard-tag", 2, (2, "end"), (3, "stand")),
        ("vanguard-tag", 0, (4, "ride"), (4, "main")),
    ],
)
@pytest.mark.parametrize("circles", [{"vanguard": RP_8K_G1}, {"vanguard": STAND, "back-left": STAND}])
def test_a_field_cannot_grow_before_its_players_first_ride_phase(rules, seat, too_early, in_time, circles):
    sides = [*[{}] * seat, {"circles": circles}]
    assert laid_out(*sides, rules=rules, turn=in_time[0], phase=in_time[1]).outcome is None
    with pytest.raises(BadPosition, match="first ride phase") as refused:
        laid_out(*sides, rules=rules, turn=too_early[0], phase=too_early[1])
    assert refused.value.place == f"board.sides[{seat}].circles"


@pytest.mark.parametrize(
    ("sides", "bad", "good", "rule"),
    [
        ([{"given": {"vanguard": [{"is": "power", "amount": 5000}]}}], "draw", "ride", "V13"),
        ([{"rested": ["vanguard"]}], "draw", "stand", "V8"),
        ([{}, {"deleted": True}], "stand", "battle", "V32"),
    ],
)
def test_what_is_over_cannot_still_hold_as_a_turn_begins(sides, bad, good, rule):
    assert laid_out(*sides, phase=good).outcome is None
    with pytest.raises(BadPosition, match=rule):
        laid_out(*sides, phase=bad)


def test_v29_a_deck_holds_four_sentinels_whatever_their_names():
    wall, marks = invented("Wall", sentinel=True), ["Halo Shield, Mark"] * 4
    assert position(side(hand=marks)).attacker.hand_size == 4
    with pytest.raises(BadPosition, match="5 sentinels"):
        position(side(hand=[*marks, "Wall"]), cards=[wall])


def test_a_tag_fight_is_over_only_at_nine():
    assert laid_out({"damage": 8}, rules="vanguard-tag").outcome is None
    with pytest.raises(BadPosition, match=r"the team has 9 damage.*T4"):
        laid_out({"damage": 4}, {"damage": 5}, rules="vanguard-tag")


def test_an_unknown_card_is_never_played():
    game = Script(laid_out({"hand": 3}, phase="ride"))
    assert (game.offered, game.refusal("ride", "?")) == ([], "V9")
    assert game.skip("ride").offered == []


def test_facts_tell_what_was_laid_out():
    game = laid_out(
        {
            "circles": {"vanguard": GARNET, "mate": PHOTON, "front-left": RP_8K_G1, "back-left": STAND},
            "rested": ["vanguard"],
            "locked": ["back-left"],
            "deleted": True,
            "given": {"front-left": [{"is": "power", "amount": 5000}, {"is": "critical", "amount": 1}]},
            "hand": [DRAW, HEAL, 1],
            "revealed": [HEAL],
            "damage": 1,
            "face_down_damage": [CRITICAL, 1],
            "bind": 2,
        }
    )
    expected = {
        "mate": PHOTON,
        "mate-rested": True,
        "vanguard-deleted": True,
        "vanguard-power": 0,
        "front-left-power": 13000,
        "front-left-critical": 2,
        "back-left": "",
        "back-left-locked": True,
        "hand-size": 3,
        "hand-known-to-opponent": (HEAL,),
        "damage": 3,
        "face-down-damage": 2,
        "bind-size": 2,
        "deck-size": 10,
    }
    assert facts_of(game, 0).items() >= expected.items()
