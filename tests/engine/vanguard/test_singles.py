"""The starter cards from outside the trial decks."""

import pytest

from engine.vanguard.abilities import trees as t
from engine.vanguard.abilities.phrases import ATTACKS_A_VANGUARD, HITS, THIS, auto, cont, opposing
from tests.engine.vanguard.script import (
    BLANK,
    CRITICAL,
    DRAW,
    KAGERO_10K_G2,
    ORACLE_10K_G2,
    RP_6K_G0,
    RP_8K_G1,
    RP_10K_G2,
    RP_10K_G3,
    STAND,
    invented,
    names,
    position,
    side,
)

EXCULPATE = "Exculpate the Blaster"
BLADE = "Blaster Blade"
TOM = "Silent Tom"
MARK = "Halo Shield, Mark"
NOCIEL = "Battle Cupid, Nociel"
GARMORE = "Great Silver Wolf, Garmore"
NEBULA = "Star-vader, Nebula Lord Dragon"
GARNET = "Star-vader, Garnet Star Dragon"
PHOTON = "Companion Star Star-vader, Photon"
ZAELE = "Juxtapose Deletor, Zaele"
GAELE = "Juxtapose Deletor, Gaele"
SWEEPER = invented("Sweeper", cont(t.AttacksAll()), grade=2, power=12000)


@pytest.mark.parametrize(
    ("vanguard", "offered"), [(RP_10K_G3, [EXCULPATE]), (RP_10K_G2, []), ("Dragonic Overlord", [])]
)
def test_exculpate_rides_only_a_grade_3_paladin(vanguard, offered):
    assert position(side(vanguard, hand=[EXCULPATE]), phase="ride").offered == offered


def test_exculpate_attacks_only_over_blaster_blade():
    game = position(side(EXCULPATE, soul=[RP_10K_G2], drop=[BLADE], front_left=RP_10K_G2))
    assert game.refusal("attack", EXCULPATE, at="vanguard", to="vanguard") == "V25"


def test_exculpate_retires_itself_as_a_rear_guard():
    me = position(side(RP_10K_G3, hand=[EXCULPATE]), phase="main").call(EXCULPATE, "front-left").attacker
    assert (names(me.drop), list(me.circles)) == ([EXCULPATE], ["vanguard"])


def test_exculpate_burns_its_soul_and_gives_way_to_a_rested_blade():
    game = position(
        side(EXCULPATE, soul=[BLADE, RP_8K_G1, RP_6K_G0], drop=[BLADE], front_left=RP_10K_G2)
    ).attack()
    assert game.last_strike == ("hit", 16000, 10000)
    me = game.choose(BLADE, "drop").attacker
    assert (me.circles["vanguard"].unit.name, me.circles["vanguard"].rested, me.soul) == (BLADE, True, ())
    assert sorted(names(me.drop)) == [BLADE, EXCULPATE, RP_8K_G1, RP_6K_G0]


def test_exculpate_pays_to_attack_every_unit_and_then_no_single_one():
    defender = side(front_left=RP_10K_G2, back_right=RP_8K_G1, back_left=RP_8K_G1, locked=["back-left"])
    game = (
        position(side(EXCULPATE, soul=[BLADE], damage=3), defender, phase="main").act(EXCULPATE).skip("main")
    )
    assert game.refusal("attack", EXCULPATE, at="vanguard", to="vanguard") == "V25"
    them = game.attack(to="all").defender
    assert (them.damage, names(them.drop), list(them.locked)) == (1, [RP_10K_G2, RP_8K_G1], ["back-left"])


def test_v16_v18_against_several_targets_each_guardian_protects_one():
    defender = side(front_left=RP_10K_G2, back_left=RP_8K_G1, hand=[DRAW, DRAW, BLANK])
    game = position(side("Sweeper"), defender, cards=[SWEEPER]).attack(to="all")
    assert game.refusal("intercept", RP_10K_G2, at="front-left", to="vanguard") == "V16"
    assert game.refusal("guard", DRAW) == "V16"
    game.guard(DRAW, to="front-left").guard(DRAW, to="vanguard")
    assert [target.defence for target in game.battle.targets] == [15000, 15000, 8000]
    them = game.skip("guard").defender
    assert (them.damage, sorted(names(them.drop))) == (0, [RP_8K_G1, DRAW, DRAW])


def test_v19_a_damage_trigger_saves_no_other_target():
    game = position(side("Sweeper"), side(front_left=RP_10K_G2, deck_top=[DRAW]), cards=[SWEEPER]).attack(
        to="all"
    )
    assert names(game.choose(at="front-left").defender.drop) == [RP_10K_G2]


def test_v20_one_attack_on_all_is_one_attack_and_a_hit_on_each():
    counter = invented(
        "Counter",
        cont(t.AttacksAll()),
        auto(when=ATTACKS_A_VANGUARD, do=t.SoulCharge(1)),
        auto(when=t.When("attacks", THIS, other=opposing("rear-guard")), do=t.SoulCharge(2)),
        auto(when=HITS, do=t.Draw()),
        power=12000,
    )
    game = position(
        side(front_left="Counter"), side(front_left=RP_10K_G2, back_left=RP_8K_G1), cards=[counter]
    )
    me = game.attack("front-left", "all").resolve("Counter", 2).attacker
    assert (len(me.soul), me.hand_size) == (3, 3)


def test_barcgal_steps_aside_and_fetches_either_friend():
    llew = invented("Future Knight, Llew")
    game = position(
        side("Barcgal", hand=[RP_8K_G1], deck_top=[STAND, DRAW, llew.key]), phase="ride", cards=[llew]
    )
    game.ride(RP_8K_G1).accept().place("back-centre").act("Barcgal")
    assert game.offered == names(game.attacker.found) == [STAND, llew.key]
    assert game.game.view(1).players[0].found == ()
    circles = game.choose(llew.key).place("back-left").attacker.circles
    assert (circles["back-centre"].rested, circles["back-left"].unit) == (True, llew)
    assert game.refusal("act", "Barcgal", at="back-centre", ability=2) == "V27"


@pytest.mark.parametrize(
    ("vanguard", "at", "offered"),
    [
        (ORACLE_10K_G2, "front-left", [RP_8K_G1]),
        (ORACLE_10K_G2, "vanguard", [STAND, RP_8K_G1]),
        (RP_10K_G2, "front-left", [STAND, RP_8K_G1]),
    ],
)
def test_silent_tom_bars_grade_0_in_its_own_battle_under_its_clan(vanguard, at, offered):
    assert (
        position(side(vanguard, front_left=TOM), side(hand=[STAND, RP_8K_G1])).attack(at).offered == offered
    )


def test_mark_stops_one_battle_for_a_card_of_its_clan():
    game = (
        position(side(front_left=RP_10K_G2), side(GARMORE, hand=[MARK, GARMORE, STAND]))
        .attack()
        .guard(MARK)
        .pay()
    )
    assert game.offered == [GARMORE]
    game.choose(GARMORE).skip("guard")
    assert (game.defender.damage, len(game.logged("nullified"))) == (0, 1)
    assert game.attack("front-left").skip("guard").defender.damage == 1


def test_mark_protects_only_the_attacked_unit_and_only_of_its_clan():
    game = (
        position(side(), side(RP_10K_G2, front_left=GARMORE, hand=[MARK, MARK]))
        .attack()
        .guard(MARK)
        .pay()
        .choose(MARK)
    )
    assert game.defender.damage == 1


def test_nociel_trades_a_card_for_spent_damage_in_plain_sight():
    game = (
        position(side(), side(NOCIEL, hand=[NOCIEL, NOCIEL], face_down=[STAND], damage=4))
        .attack()
        .guard(NOCIEL)
    )
    game.pay().choose(NOCIEL).choose(STAND)
    assert (game.outcome, game.defender.damage, game.defender.face_down_damage) == (None, 5, ())
    assert names(game.game.view(0).players[1].hand) == [STAND]


def test_nociel_needs_its_clan():
    assert position(side(), side(hand=[NOCIEL, NOCIEL])).attack().guard(NOCIEL).asking == (1, "guard")


@pytest.mark.parametrize(
    ("damage", "to", "attack"), [(4, "vanguard", 15000), (3, "vanguard", 10000), (4, "front-left", 10000)]
)
def test_garmore_breaks_its_limit_against_a_vanguard(damage, to, attack):
    assert (
        position(side(GARMORE, damage=damage), side(front_left=RP_8K_G1)).attack(to=to).last_strike[1]
        == attack
    )


def test_garmore_calls_a_small_paladin():
    game = (
        position(side(hand=[GARMORE], damage=2, deck_top=[GARMORE, MARK, RP_8K_G1]), phase="ride")
        .ride(GARMORE)
        .pay()
    )
    assert game.offered == [MARK]
    assert game.choose(MARK).place("back-left").attacker.circles["back-left"].unit.name == MARK


@pytest.mark.parametrize(("damage", "bonus"), [(4, 6000), (3, 0)])
def test_nebula_lord_locks_the_back_row_and_feeds_its_front_row_on_its_own_turn(damage, bonus):
    defender = side(front_left=RP_8K_G1, front_right=RP_8K_G1, back_left=RP_8K_G1, locked=["front-left"])
    game = position(
        side(NEBULA, front_left=PHOTON, back_left=GAELE, damage=damage), defender, phase="main"
    ).act(NEBULA)
    assert sorted(game.defender.locked) == ["back-left", "front-left"]
    assert [on.power for on in game.attacker.circles.values()] == [11000 + bonus, 9000 + bonus, 9000]
    assert game.skip("main", "attack").attacker.circles["vanguard"].power == 11000


def test_nebula_lord_is_a_lord():
    game = position(side(NEBULA, front_left=RP_10K_G2))
    assert game.refusal("attack", NEBULA, at="vanguard", to="vanguard") == "V29"


def test_garnet_star_locks_a_unit_in_each_row():
    defender = side(RP_10K_G3, front_left=RP_8K_G1, front_right=RP_8K_G1, back_centre=RP_8K_G1)
    game = (
        position(side(GARNET, drop=4, deck_top=[PHOTON]), defender, phase="main").act(GARNET).choose(PHOTON)
    )
    assert list(game.choose(at="front-right").defender.locked) == ["front-right", "back-centre"]
    assert game.skip("main").attack().last_strike[1] == 22000


@pytest.mark.parametrize(
    ("vanguard", "locked", "after"), [(GARNET, ["back-left"], 2), (GARNET, [], 0), (ZAELE, ["back-left"], 1)]
)
def test_photon_adds_a_lock_under_a_star_vader(vanguard, locked, after):
    game = position(
        side(vanguard, hand=[PHOTON]),
        side(front_left=RP_8K_G1, back_left=RP_8K_G1, locked=locked),
        phase="main",
    )
    assert len(game.call(PHOTON, "front-left").defender.locked) == after


def test_zaele_pays_to_delete_as_it_legions():
    attacker = side(ZAELE, drop=4, damage=2, hand=[CRITICAL], deck_top=[GAELE])
    game = position(attacker, side(RP_10K_G3), phase="main").act(ZAELE).choose(GAELE).pay().choose(CRITICAL)
    assert game.skip("main").attack().last_strike == ("hit", 22000, 0)


@pytest.mark.parametrize(("deleted", "locked"), [(True, ["front-left"]), (False, [])])
def test_gaele_locks_the_front_row_of_a_deleted_vanguard(deleted, locked):
    defender = side(KAGERO_10K_G2, front_left=RP_8K_G1, back_left=RP_8K_G1, deleted=deleted)
    assert (
        list(position(side(hand=[GAELE]), defender, phase="main").call(GAELE, "front-left").defender.locked)
        == locked
    )
