import pytest

from engine.vanguard.abilities import trees as t
from engine.vanguard.abilities.phrases import (
    ATTACKS,
    HITS,
    THIS,
    act,
    auto,
    boosts,
    choose,
    cont,
    legion,
    named,
    opposing,
    placed_on,
    power,
    your,
)
from tests.engine.vanguard.script import (
    BLANK,
    CRITICAL,
    KAGERO_8K_G1,
    KAGERO_10K_G2,
    RP_8K_G1,
    RP_10K_G2,
    RP_10K_G3,
    invented,
    names,
    position,
    side,
)

JAILER = invented("Jailer", act(do=t.Lock(choose(opposing("rear-guard")))))
ERASER = invented("Eraser", act(do=t.Delete(opposing("vanguard"))))
LEADER = invented("Leader", legion("Mate"), grade=3, power=11000, shield=None)
MATE = invented("Mate", grade=2, power=9000)
PAIR = [LEADER, MATE]


def test_v30_a_locked_card_is_no_unit_and_keeps_its_circle():
    game = position(
        side(front_left=RP_10K_G2, back_left=RP_8K_G1, locked=["front-left"], hand=[RP_8K_G1]), phase="main"
    )
    assert "front-left" not in game.attacker.circles
    assert game.refusal("call", RP_8K_G1, to="front-left") == "V30"
    assert game.refusal("move", RP_8K_G1, at="back-left", to="front-left") == "V30"
    assert game.refusal("move", RP_10K_G2, at="front-left", to="back-left") == "V30"
    assert game.skip("main").refusal("attack", RP_10K_G2, at="front-left", to="vanguard") == "V30"


def test_v30_a_locked_card_does_not_boost_intercept_or_get_attacked():
    attacker = side(back_centre=RP_8K_G1, locked=["back-centre"])
    game = position(attacker, side(front_left=RP_10K_G2, locked=["front-left"], hand=1))
    assert game.refusal("attack", RP_10K_G2, at="vanguard", to="front-left") == "V30"
    assert (game.attack().asking, game.offered) == ((1, "guard"), [])


def test_v30_a_locked_card_has_no_clan_and_no_abilities():
    banner = invented("Banner", cont(t.Power(1000), to=your("vanguard")))
    attacker = side(KAGERO_10K_G2, back_left="Banner", locked=["back-left"], deck_top=[CRITICAL])
    assert position(attacker, cards=[banner]).attack().last_strike == ("hit", 10000, 10000)


def test_v30_it_unlocks_standing_and_new_in_its_owners_end_phase_only():
    greeter = invented("Greeter", auto(when=placed_on("rear-guard"), do=t.Draw()))
    defender = side(front_left="Greeter", rested=["front-left"], given={"front-left": (t.Power(1000),)})
    game = position(side("Jailer"), defender, phase="main", cards=[JAILER, greeter]).act("Jailer")
    assert (names(game.defender.locked.values()), game.game.state.modifiers, game.game.state.rested) == (
        ["Greeter"],
        {},
        set(),
    )
    game.skip("main", "attack", "ride", "main")
    assert (game.turn, list(game.defender.locked)) == (4, ["front-left"])
    game.skip("attack")
    assert (game.turn, game.defender.locked, game.defender.hand_size) == (5, {}, 1)
    assert not game.defender.circles["front-left"].rested


def test_v30_an_unlocked_unit_is_in_time_for_its_end_phase_ability():
    owl = invented("Owl", auto(on="rear-guard", when=t.When("end-begins", "you"), do=t.Draw()))
    assert (
        position(side(back_left="Owl", locked=["back-left"]), phase="end", cards=[owl]).attacker.hand_size
        == 1
    )


def test_v30_an_ability_cannot_call_to_a_locked_circle():
    caller = invented("Caller", act(do=t.Call(choose(your("soul")))))
    rear = dict.fromkeys(["front_left", "front_right", "back_left", "back_right", "back_centre"], BLANK)
    circles = [name.replace("_", "-") for name in rear]
    game = position(
        side("Caller", soul=[RP_8K_G1], locked=circles[1:], **rear), phase="main", cards=[caller]
    ).act("Caller")
    assert [option.to for option in game.game.decision.options] == ["front-left"]
    assert game.refusal("place", RP_8K_G1, to="back-left") == "V30"
    game = position(
        side("Caller", soul=[RP_8K_G1], locked=circles, **rear), phase="main", cards=[caller]
    ).act("Caller")
    assert (game.asking, names(game.attacker.soul)) == ((0, "main"), [RP_8K_G1])


@pytest.mark.parametrize(("opponent", "drop"), [(RP_10K_G2, 4), (RP_10K_G3, 3)])
def test_v31_legion_needs_an_opposing_grade_3_and_four_dropped_cards(opponent, drop):
    game = position(side("Leader", drop=drop, deck_top=["Mate"]), side(opponent), phase="main", cards=PAIR)
    assert game.refusal("act", "Leader", at="vanguard", ability=1) == "V31"


def test_v31_legion_returns_four_and_is_no_ride():
    game = position(
        side("Leader", drop=5, deck_top=["Mate"], rested=["vanguard"]),
        side(RP_10K_G3),
        phase="main",
        cards=PAIR,
    )
    me = game.act("Leader").choose("Mate").attacker
    assert (len(me.drop), me.deck_size, me.soul) == (1, 14, ())
    assert (me.circles["vanguard"].unit, me.circles["mate"].unit, me.circles["mate"].rested) == (
        LEADER,
        MATE,
        True,
    )
    assert (len(game.logged("shuffle")), game.cited("legion")) == (1, {"V31"})


def test_v31_the_one_use_is_spent_even_without_a_mate_but_a_new_unit_has_its_own():
    game = position(side("Leader", drop=8, hand=["Leader"]), side(RP_10K_G3), phase="main", cards=PAIR)
    game.act("Leader").skip("choose")
    assert game.attacker.has_used_legion
    assert game.refusal("act", "Leader", at="vanguard", ability=1) == "V31"
    game.skip("main", "attack", "ride", "main", "attack").ride("Leader")
    assert game.act("Leader").attacker.drop == ()


def test_v31_they_attack_together_with_the_leaders_critical_and_drive():
    attacker = side("Leader", mate="Mate", back_centre=RP_8K_G1, front_left=RP_10K_G2, deck_top=[CRITICAL])
    game = position(attacker, cards=PAIR)
    assert game.refusal("attack", "Mate", at="mate", to="vanguard") == "V31"
    game.attack().boost().choose(at="mate").choose(at="mate")
    assert (game.last_strike, game.defender.damage) == (("hit", 11000 + 9000 + 8000 + 5000, 10000), 1)
    assert (game.attacker.circles["mate"].rested, game.attacker.hand_size) == (True, 2)


def test_v31_a_rear_guard_attacks_without_the_mate():
    game = position(side("Leader", mate="Mate", front_left=RP_10K_G2), cards=PAIR).attack("front-left")
    assert (game.last_strike[1], game.attacker.circles["mate"].rested) == (10000, False)


def test_v31_only_the_leader_defends():
    game = position(side(front_left=RP_10K_G2, back_left=RP_8K_G1), side("Leader", mate="Mate"), cards=PAIR)
    assert game.refusal("attack", RP_10K_G2, at="front-left", to="mate") == "V31"
    assert game.attack("front-left").boost().last_strike == ("hit", 18000, 11000)


def test_v31_the_mates_abilities_work_and_it_stands_with_its_leader():
    mate = invented(
        "Mate",
        auto(on="vanguard", when=ATTACKS, do=power(1000, "battle")),
        auto(on="vanguard", when=HITS, cost=t.CounterBlast(1), do=t.Stand(THIS)),
    )
    game = position(side("Leader", mate="Mate", damage=1), cards=[LEADER, mate]).attack().pay()
    assert (game.last_strike[1], game.attacker.circles["vanguard"].rested) == (11000 + 7000 + 1000, False)


def test_v31_a_ride_sends_both_to_the_soul():
    me = (
        position(side("Leader", mate="Mate", hand=[RP_10K_G3]), phase="ride", cards=PAIR)
        .ride(RP_10K_G3)
        .attacker
    )
    assert (names(me.soul), list(me.circles)) == (["Leader", "Mate"], ["vanguard"])


def test_v31_the_mate_too_is_ridden():
    mate = invented("Mate", auto(on="vanguard", when=t.When("ridden", THIS), do=t.Draw()))
    game = position(side("Leader", mate="Mate", hand=[RP_10K_G3]), phase="ride", cards=[LEADER, mate])
    assert game.ride(RP_10K_G3).attacker.hand_size == 1


def test_v31_others_see_the_mate_attack_and_be_boosted_but_the_legion_only_once():
    friend = invented(
        "Friend",
        auto(when=t.When("attacks", your("vanguard", named("Mate"))), do=t.SoulCharge(1)),
        auto(when=t.When("attacks", your("vanguard")), do=t.SoulCharge(2)),
        auto(when=boosts(your("vanguard", named("Mate"))), do=t.SoulCharge(4)),
    )
    game = position(side("Leader", mate="Mate", back_centre="Friend"), cards=[friend, *PAIR])
    assert len(game.attack().boost().resolve("Friend", 1).resolve("Friend", 2).attacker.soul) == 7


def test_v32_a_deleted_vanguard_has_no_power_until_its_owners_turn_ends():
    game = position(side("Eraser"), side(RP_10K_G3), phase="main", cards=[ERASER]).act("Eraser").skip("main")
    assert game.attack().last_strike == ("hit", 7000, 0)
    game.skip("ride", "main")
    assert (game.turn, game.defender.circles["vanguard"].power) == (4, 0)
    vanguard = game.skip("attack").defender.circles["vanguard"]
    assert (game.turn, vanguard.power, vanguard.deleted) == (5, 10000, False)


def test_v32_it_has_no_text_but_keeps_its_grade_skill_and_bonuses():
    talker = invented(
        "Talker", cont(t.Power(1000)), act(do=t.Draw()), auto(when=ATTACKS, do=t.Draw()), grade=3
    )
    attacker = side("Talker", deleted=True, hand=[RP_10K_G3], given={"vanguard": (t.Power(5000),)})
    game = position(attacker, phase="main", cards=[talker])
    assert game.refusal("act", "Talker", at="vanguard", ability=2) == "V32"
    game.call(RP_10K_G3, "back-left").skip("main").attack()
    assert (game.last_strike[1], game.attacker.hand_size) == (5000, 2)


def test_v32_the_rider_is_whole_and_the_deleted_unit_does_not_answer_the_ride():
    game = position(side("Barcgal", deleted=True, hand=[RP_8K_G1]), phase="ride").ride(RP_8K_G1)
    assert (game.asking, game.attacker.circles["vanguard"].power) == ((0, "main"), 8000)
    assert not game.game.state.deleted


def test_v31_v32_both_halves_of_a_legion_are_deleted():
    game = position(
        side("Eraser"),
        side("Leader", mate="Mate", front_left=KAGERO_8K_G1),
        phase="main",
        cards=[ERASER, *PAIR],
    )
    assert [on.power for on in game.act("Eraser").defender.circles.values()] == [0, 8000, 0]


def test_v31_a_vanguard_has_one_mate_at_most():
    joiner = invented("Joiner", act(on="rear-guard", do=t.Legion(THIS)))
    game = position(side("Leader", mate="Mate", back_left="Joiner"), phase="main", cards=[joiner, *PAIR])
    assert game.act("Joiner").attacker.circles["mate"].unit == MATE


def test_v31_a_leader_that_already_has_a_mate_cannot_legion():
    joiner = invented("Joiner", act(on="rear-guard", do=t.Legion(THIS)))
    game = position(
        side("Leader", back_left="Joiner", drop=4), side(RP_10K_G3), phase="main", cards=[joiner, *PAIR]
    )
    assert game.act("Joiner").refusal("act", "Leader", at="vanguard", ability=1) == "V31"


def test_v32_only_a_vanguard_is_deleted_and_only_it_is_restored():
    sweeping = invented("Eraser", act(do=t.Delete(your(("vanguard", "rear-guard")))))
    game = position(side("Eraser", back_left=RP_8K_G1), phase="main", cards=[sweeping]).act("Eraser")
    assert [on.deleted for on in game.attacker.circles.values()] == [True, False]
    assert [event.card for event in game.skip("main", "attack").logged("restore")] == ["Eraser"]


def test_v26_v32_a_deleted_mate_that_is_retired_comes_back_whole():
    retire_the_mate = t.Retire(your("vanguard", t.Match(status="mate")))
    healer = invented("Healer", act(on="rear-guard", do=(retire_the_mate, t.Call(t.Affected("retired")))))
    attacker = side("Leader", mate="Mate", back_left="Healer", deleted=True)
    game = position(attacker, phase="main", cards=[healer, *PAIR]).act("Healer").place("front-left")
    leader, mate = game.attacker.circles["vanguard"], game.attacker.circles["front-left"]
    assert (leader.deleted, mate.deleted, mate.power) == (True, False, MATE.power)
