"""Situations in which every player would agree on the move."""

from engine.vanguard.rules import VANGUARD
from tests.engine.vanguard.script import (
    CRITICAL,
    RP_6K_G0,
    RP_8K_G1,
    RP_10K_G2,
    RP_10K_G3,
    names,
    position,
    side,
)


def bot_plays(script, prompt):
    game = script.game
    while (decision := game.decision) and decision.prompt == prompt:
        game.apply(VANGUARD.standard_choice(game.view(decision.seat), decision))
    return script


def test_it_rides_up():
    game = bot_plays(position(side(RP_8K_G1, hand=["Wingal", RP_10K_G2]), phase="ride"), "ride")
    assert game.attacker.circles["vanguard"].unit.name == RP_10K_G2


def test_it_puts_attackers_in_front_and_boosters_behind():
    game = position(side(RP_10K_G3, back_centre=RP_6K_G0, hand=[RP_8K_G1, RP_10K_G2]), phase="main")
    circles = bot_plays(game, "main").attacker.circles
    assert (circles["front-left"].unit.name, circles["back-left"].unit.name) == (RP_10K_G2, RP_8K_G1)


def test_it_keeps_the_only_card_that_it_can_ride_next():
    game = position(side(RP_8K_G1, front_left=RP_8K_G1), side(RP_8K_G1, damage=3, hand=[RP_10K_G2]))
    assert names(bot_plays(game.attack("front-left"), "guard").defender.hand) == [RP_10K_G2]


def test_it_stops_a_lethal_attack_with_no_more_than_it_takes():
    game = position(side(front_left=RP_10K_G3), side(damage=5, hand=[CRITICAL, RP_8K_G1])).attack(
        "front-left"
    )
    assert (bot_plays(game, "guard").last_strike[0], names(game.defender.hand)) == ("miss", [CRITICAL])


def test_it_wastes_nothing_on_an_attack_that_it_cannot_stop():
    game = position(side(front_left=RP_10K_G3, back_left=RP_8K_G1), side(damage=3, hand=[RP_8K_G1]))
    assert names(bot_plays(game.attack("front-left").boost(), "guard").defender.hand) == [RP_8K_G1]


def test_it_gives_a_critical_to_the_next_attacker_when_the_vanguard_is_stopped():
    game = (
        position(side(front_left=RP_10K_G3, deck_top=[CRITICAL]), side(hand=[RP_6K_G0]))
        .attack()
        .guard(RP_6K_G0)
    )
    unit = bot_plays(game, "choose").attacker.circles["front-left"]
    assert (unit.power, unit.critical) == (15000, 2)


def test_it_puts_a_forerunner_in_the_back_row():
    game = position(side("Battleraizer", hand=["Tough Boy"]), side(RP_6K_G0), phase="ride").ride("Tough Boy")
    assert "back-centre" in bot_plays(game.accept(), "place").attacker.circles


def test_it_does_not_search_for_a_card_that_it_can_see_elsewhere():
    attacker = side(
        RP_10K_G3,
        front_left=RP_10K_G2,
        front_right=RP_10K_G2,
        drop=["Blaster Blade"],
        hand=["Solitary Knight, Gancelot"],
    )
    assert bot_plays(position(attacker, phase="main"), "main").logged("ability") == []
