"""Situations in which every player would agree on the move."""

import pytest

from engine.vanguard.rules import CLOSED_TAG_FIGHT, TAG_FIGHT
from tests.engine.vanguard.lone_wolf import wins_against_lone_wolves
from tests.engine.vanguard.script import (
    CRITICAL,
    DRAW,
    RP_6K_G0,
    RP_8K_G1,
    RP_10K_G2,
    RP_10K_G3,
    STAND,
    names,
    position,
    side,
    tag_position,
)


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


def lethal_attack(b1_hand, b2_hand, rules, *, boosted):
    """A rear-guard attacks a team that has eight damage: 10000, or 18000 with its boost, against 10000."""
    game = tag_position(
        a1=side(front_left=RP_10K_G2, back_left=RP_8K_G1),
        b1=side(damage=4, hand=b1_hand),
        b2=side(damage=4, hand=b2_hand),
        rules=rules,
    ).attack("front-left")
    bot_plays(game.boost() if boosted else game.skip("boost"), "guard")
    return game.outcome, names(game.player(2).drop), names(game.player(3).drop)


@pytest.mark.parametrize("rules", [TAG_FIGHT, CLOSED_TAG_FIGHT])
def test_it_guards_for_a_partner_who_cannot(rules):
    assert lethal_attack([], [DRAW], rules, boosted=False) == (None, [], [DRAW])


@pytest.mark.parametrize("rules", [TAG_FIGHT, CLOSED_TAG_FIGHT])
def test_partners_stop_together_what_neither_could_alone(rules):
    assert lethal_attack([DRAW], [RP_8K_G1], rules, boosted=True) == (None, [DRAW], [RP_8K_G1])


@pytest.mark.parametrize(("rules", "spent"), [(TAG_FIGHT, ([], [DRAW])), (CLOSED_TAG_FIGHT, ([STAND], []))])
def test_it_leaves_the_guard_to_a_partner_whose_cheaper_card_it_can_see(rules, spent):
    assert lethal_attack([STAND], [DRAW], rules, boosted=False) == (None, *spent)


@pytest.mark.parametrize(("b1", "b2", "spent"), [(1, 3, ([], [DRAW])), (3, 1, ([DRAW], []))])
def test_the_fuller_hand_gives_the_guardian(b1, b2, spent):
    assert lethal_attack([DRAW] * b1, [DRAW] * b2, TAG_FIGHT, boosted=False) == (None, *spent)


def test_it_does_not_waste_a_perfect_guard_on_a_partner():
    assert lethal_attack([], ["Halo Shield, Mark"] * 2, TAG_FIGHT, boosted=False)[1:] == ([], [])


def test_it_soul_blasts_the_fuller_soul():
    a1 = side("Oracle Guardian, Wiseman", hand=["Luck Bird"], soul=[DRAW])
    game = tag_position(a1=a1, a2=side(soul=[STAND, RP_8K_G1, RP_6K_G0]), phase="main").call(
        "Luck Bird", "back-left"
    )
    assert len(bot_plays(game.pay(), "choose").player(1).drop) == 2


def test_helping_beats_not_helping():
    """Even teams would win 80 of these, give or take 6."""
    assert wins_against_lone_wolves(TAG_FIGHT, 160) >= 93
