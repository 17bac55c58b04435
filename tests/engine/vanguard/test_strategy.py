"""Situations in which every player would agree on the move."""

import pytest

from engine.core.messages import Action, Decision
from engine.vanguard.rules import VANGUARD
from tests.engine.vanguard.script import (
    CRITICAL,
    DRAW,
    KNOWN,
    RP_6K_G0,
    RP_8K_G1,
    RP_10K_G2,
    RP_10K_G3,
    STAND,
    names,
    position,
    side,
)

SENTINEL = "Halo Shield, Mark"


def bot_plays(script, prompt):
    game = script.game
    while (decision := game.decision) and decision.prompt == prompt:
        game.apply(game.rules.standard_choice(game.view(decision.seat), decision))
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


def test_of_equal_shields_it_gives_the_weakest_unit():
    game = position(side(front_left=RP_10K_G3), side(hand=[RP_10K_G2, DRAW, RP_8K_G1])).attack("front-left")
    assert names(bot_plays(game, "guard").defender.drop) == [DRAW]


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


def test_it_uses_a_perfect_guard_against_what_no_shield_could_stop():
    garmore = "Great Silver Wolf, Garmore"
    game = position(side(RP_10K_G3), side(garmore, damage=5, hand=["Halo Shield, Mark", garmore])).attack()
    for prompt in ("guard", "pay", "choose"):
        bot_plays(game, prompt)
    assert (game.outcome, len(game.logged("nullified"))) == (None, 1)


def test_it_legions_and_returns_the_mate_and_its_triggers():
    zaele, gaele = "Juxtapose Deletor, Zaele", "Juxtapose Deletor, Gaele"
    attacker = side(zaele, drop=[RP_8K_G1, CRITICAL, RP_10K_G2, DRAW, STAND, gaele])
    game = bot_plays(bot_plays(position(attacker, side(RP_10K_G3), phase="main"), "main"), "choose")
    assert (game.attacker.circles["mate"].unit.name, names(game.attacker.drop)) == (
        gaele,
        [RP_8K_G1, RP_10K_G2],
    )


def test_it_rides_out_of_a_delete():
    game = bot_plays(position(side(RP_10K_G2, deleted=True, hand=[RP_10K_G2]), phase="ride"), "ride")
    assert game.attacker.circles["vanguard"].power == 10000


def test_it_does_not_call_a_unit_that_would_retire_itself():
    game = position(side(RP_10K_G3, hand=["Exculpate the Blaster"]), phase="main")
    assert bot_plays(game, "main").logged("call") == []


@pytest.mark.parametrize(
    ("soul", "damage", "rear_guards", "hits"),
    [(["Blaster Blade"], 3, 3, 4), (["Blaster Blade"], 3, 1, 1), (["Blaster Blade"], 2, 3, 1), ([], 3, 3, 1)],
)
def test_it_rides_exculpate_only_to_sweep_a_full_field(soul, damage, rear_guards, hits):
    attacker = side(RP_10K_G3, soul=soul, damage=damage, hand=["Exculpate the Blaster"])
    behind = dict.fromkeys(["back_left", "back_centre", "back_right"][:rear_guards], RP_8K_G1)
    game = position(attacker, side(**behind), phase="ride")
    for prompt in ("ride", "main", "attack"):
        bot_plays(game, prompt)
    assert (len(game.logged("hit")), bool(game.logged("ride"))) == (hits, hits > 1)


def test_it_does_not_ride_out_of_a_delete_into_a_vanguard_that_could_never_attack():
    game = position(side(RP_10K_G3, deleted=True, hand=["Exculpate the Blaster"]), phase="ride")
    assert bot_plays(game, "ride").logged("ride") == []


def test_it_keeps_a_lord_and_other_clans_apart():
    lord = "Star-vader, Nebula Lord Dragon"
    assert bot_plays(position(side(lord, hand=[RP_10K_G2]), phase="main"), "main").logged("call") == []
    game = position(side(front_left=RP_10K_G2, hand=[lord, RP_10K_G3]), phase="ride")
    assert bot_plays(game, "ride").attacker.circles["vanguard"].unit.name == RP_10K_G3


@pytest.mark.parametrize(("damage", "guardians"), [(0, 1), (5, 2)])
def test_it_guards_against_a_trigger_only_when_the_hit_would_hurt(damage, guardians):
    game = position(side(), side(damage=damage, hand=[RP_8K_G1] * 3)).attack()
    assert len(bot_plays(game, "guard").logged("guard")) == guardians


def test_it_trades_a_small_shield_for_a_large_one_with_nociel():
    nociel = "Battle Cupid, Nociel"
    game = (
        position(side(), side(nociel, hand=[nociel] * 2, damage=[RP_10K_G3, CRITICAL])).attack().guard(nociel)
    )
    assert names(bot_plays(bot_plays(game, "pay"), "choose").defender.hand) == [CRITICAL]


def test_it_calls_its_forerunner_while_it_holds_another_copy():
    attacker = side("Battleraizer", hand=["Tough Boy", "Battleraizer"])
    game = bot_plays(position(attacker, side(RP_6K_G0), phase="ride").ride("Tough Boy"), "may")
    assert game.asking == (0, "place")


def test_it_neither_rides_nor_calls_a_sentinel_that_it_can_keep():
    game = position(side(RP_6K_G0, hand=[SENTINEL, "Starlight Unicorn"]), side(RP_6K_G0), phase="ride")
    assert names(bot_plays(bot_plays(game, "ride"), "main").attacker.hand) == [SENTINEL]


def test_it_keeps_a_sentinel_and_a_card_to_ride_in_the_mulligan():
    hand = tuple(KNOWN[key] for key in (SENTINEL, RP_8K_G1, RP_10K_G2))
    view = position(side(hand=names(hand))).game.view(0)
    options = (*(Action(0, "return", unit.key) for unit in hand), Action(0, "pass"))
    assert VANGUARD.standard_choice(view, Decision(0, "mulligan", options)).do == "pass"


def test_it_moves_a_booster_back_rather_than_call_over_it():
    attacker = side(
        RP_10K_G3, front_left="Wingal", front_right=RP_10K_G2, back_right=RP_8K_G1, hand=[RP_10K_G3]
    )
    field = bot_plays(position(attacker, phase="main"), "main").attacker
    assert (field.circles["front-left"].unit.name, field.circles["back-left"].unit.name) == (
        RP_10K_G3,
        "Wingal",
    )


def test_it_does_not_call_a_lord_that_could_not_attack():
    game = position(side(RP_10K_G3, hand=["Star-vader, Nebula Lord Dragon"]), phase="main")
    assert bot_plays(game, "main").logged("call") == []


@pytest.mark.parametrize(("held", "uses"), [(RP_8K_G1, 1), (RP_10K_G2, 0)])
def test_it_digs_for_a_ride_that_it_lacks(held, uses):
    game = position(side("Dragon Monk, Gojo", hand=[held, DRAW]), side(RP_6K_G0), phase="main", turn=1)
    assert len(bot_plays(game, "main").logged("ability")) == uses


def test_a_spare_stand_trigger_goes_to_the_booster_of_a_standing_unit():
    attacker = side(
        front_left=RP_10K_G2,
        back_left="Wingal",
        back_right=RP_8K_G1,
        rested=["back-left", "back-right"],
        deck_top=[STAND],
    )
    circles = bot_plays(position(attacker).attack(), "choose").attacker.circles
    assert (circles["back-left"].rested, circles["back-right"].rested) == (False, True)


@pytest.mark.parametrize(("follower", "guardians"), [({}, 2), ({"front_left": RP_10K_G3}, 1)])
def test_it_keeps_a_guardian_for_a_lethal_attack_that_is_yet_to_come(follower, guardians):
    game = position(side(**follower), side(damage=5, hand=[RP_8K_G1] * 2)).attack()
    assert len(bot_plays(game, "guard").logged("guard")) == guardians
