import pytest

from engine.core.messages import Outcome
from tests.engine.vanguard.script import (
    BLANK,
    CRITICAL,
    DRAW,
    HEAL,
    KAGERO_10K_G2,
    RP_6K_G0,
    RP_8K_G1,
    RP_10K_G2,
    STAND,
    names,
    position,
    side,
)


def test_v22_a_trigger_needs_a_unit_of_its_clan():
    assert position(side(KAGERO_10K_G2, deck_top=[CRITICAL])).attack().defender.damage == 1
    game = position(side(KAGERO_10K_G2, back_left=RP_8K_G1, deck_top=[CRITICAL])).attack()
    assert game.choose(KAGERO_10K_G2).choose(KAGERO_10K_G2).defender.damage == 2


def test_v23_the_two_halves_may_go_to_different_units_and_last_the_turn():
    game = position(side(front_left=RP_8K_G1, deck_top=[CRITICAL])).attack()
    assert game.refusal("choose", KAGERO_10K_G2, at="vanguard", owner=1) == "V23"
    game.choose(RP_8K_G1).choose(RP_10K_G2)
    assert (game.defender.damage, game.attacker.circles["front-left"].power) == (2, 13000)
    circles = game.skip("attack").attacker.circles
    assert (circles["front-left"].power, circles["vanguard"].critical) == (8000, 1)


def test_v23_draw():
    game = position(side(deck_top=[DRAW, RP_8K_G1])).attack()
    assert (names(game.attacker.hand), game.last_strike) == ([RP_8K_G1, DRAW], ("hit", 15000, 10000))


def test_v23_stand_is_for_rear_guards_only():
    attacker = side(
        front_left=RP_8K_G1, back_left=RP_6K_G0, rested=["front-left", "back-left"], deck_top=[STAND]
    )
    game = position(attacker).attack().choose(RP_10K_G2)
    assert game.offered == [RP_8K_G1, RP_6K_G0]
    assert not game.choose(RP_8K_G1).attacker.circles["front-left"].rested


@pytest.mark.parametrize(("opposing_damage", "left"), [(1, 1), (2, 1), (3, 2)])
def test_v23_heal_needs_at_least_the_opponents_damage(opposing_damage, left):
    game = position(side(damage=2, deck_top=[HEAL]), side(damage=opposing_damage)).attack()
    assert (game.attacker.damage, game.last_strike[1]) == (left, 15000)


def test_v23_the_healed_card_is_its_players_choice():
    game = position(side(damage=1, face_down=1, deck_top=[HEAL])).attack().choose(at="face-down-damage")
    assert (names(game.attacker.face_up_damage), game.attacker.face_down_damage) == ([BLANK], ())


def test_v23_a_card_drawn_or_soul_charged_is_no_trigger():
    game = position(side("Mr. Invincible", deck_top=["Shining Lady"] * 2), phase="draw").skip("ride")
    assert game.attacker.circles["vanguard"].power == 10000


def test_v24_a_heal_as_the_sixth_damage_saves_the_defender():
    game = position(defender=side(damage=5, deck_top=[HEAL])).attack()
    assert (game.defender.damage, game.outcome) == (5, None)


def test_v24_a_heal_does_not_count_itself():
    assert position(side(damage=3), side(damage=2, deck_top=[HEAL])).attack().defender.damage == 3


def test_v24_a_heal_after_the_sixth_damage_comes_too_late():
    game = position(side(deck_top=[CRITICAL]), side(damage=5, deck_top=[BLANK, HEAL])).attack()
    assert game.outcome == Outcome("win", 0, "V5")
