import pytest

from engine.core.errors import IllegalAction
from engine.core.messages import Action
from engine.vanguard.abilities import trees as t
from engine.vanguard.abilities.phrases import (
    ATTACKS,
    BOOSTS,
    HITS,
    THAT,
    THIS,
    auto,
    power,
    your,
)
from tests.engine.vanguard.script import (
    CRITICAL,
    DRAW,
    KAGERO_10K_G2,
    NOVA_10K_G2,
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


def test_v14_a_standing_front_row_unit_attacks_the_front_row():
    game = position(
        side(front_left=RP_8K_G1, back_right=RP_10K_G3, rested=["front-left"]),
        side(front_left=RP_10K_G3, front_right=RP_6K_G0, back_left=RP_6K_G0, rested=["front-right"], hand=1),
    )
    assert {(o.at, o.to) for o in game.game.decision.options if o.do == "attack"} == {
        ("vanguard", "vanguard"),
        ("vanguard", "front-left"),
        ("vanguard", "front-right"),
    }
    assert game.refusal("attack", RP_8K_G1, at="front-left", to="vanguard") == "V14"
    assert game.refusal("attack", RP_10K_G3, at="back-right", to="vanguard") == "V14"
    assert game.refusal("attack", RP_10K_G2, at="vanguard", to="back-left") == "V14"
    game.attack(to="front-left")
    assert game.attacker.circles["vanguard"].rested
    assert not game.defender.circles["front-left"].rested


def test_v14_only_the_attacker_is_boosted_and_the_booster_rests():
    game = position(side(back_centre=RP_8K_G1), side(back_centre=RP_8K_G1, hand=1)).attack().boost()
    assert (game.battle.attack, game.battle.defence) == (18000, 10000)
    assert game.attacker.circles["back-centre"].rested
    assert game.refusal("boost", RP_8K_G1, at="back-centre") == "V14"


@pytest.mark.parametrize(
    "behind", [{"back_left": RP_8K_G1}, {"back_centre": RP_8K_G1, "rested": ["back-centre"]}]
)
def test_v14_a_booster_must_stand_directly_behind(behind):
    assert position(side(**behind), side(hand=1)).attack().asking == (1, "guard")


def test_v14_attack_abilities_wait_for_the_boost():
    game = position(side("Knight of Conviction, Bors", back_centre=RP_8K_G1, damage=1)).attack()
    assert (game.asking, game.boost().asking) == ((0, "boost"), (0, "pay"))


def test_v15_a_trigger_given_to_the_booster_counts():
    game = position(side(back_centre=RP_8K_G1, deck_top=[DRAW])).attack().boost().choose(RP_8K_G1)
    assert game.last_strike == ("hit", 23000, 10000)


def test_v15_the_bonus_goes_with_the_booster():
    quitter = invented("Quitter", auto(when=BOOSTS, do=t.Retire(THIS)))
    game = position(side(back_centre="Quitter"), cards=[quitter]).attack().boost()
    assert game.last_strike == ("hit", 10000, 10000)


def test_v16_a_guardian_needs_a_shield_and_a_low_enough_grade():
    zero = invented("Zero", shield=0)
    none = invented("None", shield=None)
    defender = side(RP_8K_G1, hand=[RP_6K_G0, RP_10K_G2, "Zero", "None"])
    game = position(side(hand=[RP_6K_G0]), defender, cards=[zero, none])
    assert game.refusal("guard", RP_6K_G0, seat=1) == "V16"
    game.attack()
    assert game.offered == [RP_6K_G0, "Zero"]
    assert game.refusal("guard", RP_10K_G2) == game.refusal("guard", "None") == "V16"
    assert game.refusal("guard", RP_6K_G0, seat=0) == "V16"
    assert game.guard(RP_6K_G0).guard("Zero").battle.defence == 18000


def test_v16_a_rested_unit_of_any_grade_intercepts_but_not_the_target_or_the_back_row():
    defender = side(
        RP_6K_G0,
        front_left=RP_10K_G2,
        front_right=KAGERO_10K_G2,
        back_left=NOVA_10K_G2,
        rested=["front-right"],
    )
    game = position(defender=defender).attack(to="front-left")
    assert game.refusal("intercept", RP_10K_G2, at="front-left") == "V16"
    assert game.refusal("intercept", NOVA_10K_G2, at="back-left") == "V16"
    assert game.intercept(KAGERO_10K_G2).last_strike == ("miss", 10000, 15000)


def test_v16_a_defender_with_no_guardian_in_hand_is_still_asked():
    assert position(defender=side(hand=[RP_10K_G3])).attack().asking == (1, "guard")


def test_v17_twin_drive_finishes_one_check_before_the_next():
    game = position(side(RP_10K_G3, front_left=RP_8K_G1, deck_top=[DRAW, RP_6K_G0, RP_8K_G1])).attack()
    assert [event.card for event in game.logged("drive-check")] == [DRAW]
    game.choose(RP_10K_G3)
    assert names(game.attacker.hand) == [RP_6K_G0, DRAW, RP_8K_G1]


def test_v17_a_rear_guard_does_not_drive():
    assert position(side(front_left=RP_10K_G3)).attack("front-left").logged("drive-check") == []


@pytest.mark.parametrize(("attacker", "damage"), [(RP_10K_G2, 1), ("Blaster Blade", 0)])
def test_v18_equal_power_hits_and_a_miss_costs_nothing(attacker, damage):
    game = position(side(attacker)).attack()
    assert (game.defender.damage, game.attacker.damage, game.attacker.drop) == (damage, 0, ())


def test_v18_nothing_is_hit_once_the_attacker_has_left():
    shy = invented("Shy", auto(when=ATTACKS, do=t.Put(THIS, "hand")), power=20000)
    assert position(side(front_left="Shy"), cards=[shy]).attack("front-left").defender.damage == 0


def test_v18_nothing_is_hit_once_the_target_has_left():
    sniper = invented("Sniper", auto(when=ATTACKS, do=t.Retire(THAT)), auto(when=HITS, do=t.SoulCharge()))
    game = position(side("Sniper"), side(front_left=RP_6K_G0), cards=[sniper]).attack(to="front-left")
    assert (names(game.defender.drop), game.attacker.soul) == ([RP_6K_G0], ())


def test_v19_power_from_one_check_does_not_cancel_the_next():
    brute = invented("Brute", power=10000, critical=2)
    game = position(side("Brute"), side(deck_top=[CRITICAL, RP_8K_G1]), cards=[brute]).attack()
    assert names(game.defender.face_up_damage) == [CRITICAL, RP_8K_G1]


def test_v19_a_hit_rear_guard_is_retired_and_nothing_else():
    brute = invented("Brute", power=30000, critical=3)
    game = position(side("Brute"), side(front_left=RP_8K_G1, back_left=RP_6K_G0), cards=[brute]).attack(
        to="front-left"
    )
    assert (names(game.defender.drop), game.defender.damage) == ([RP_8K_G1], 0)


@pytest.mark.parametrize(("attacker", "result"), [(RP_6K_G0, "miss"), ("Giant", "hit")])
def test_v20_guardians_last_one_battle_hit_or_miss(attacker, result):
    game = position(
        side(attacker), side(hand=[RP_8K_G1], front_left=RP_10K_G2), cards=[invented("Giant", power=30000)]
    )
    game.attack().guard(RP_8K_G1).intercept(RP_10K_G2)
    assert (game.last_strike[0], names(game.defender.drop)) == (result, [RP_8K_G1, RP_10K_G2])


def test_v20_damage_then_guardians_then_on_hit_then_end_of_battle_then_expiry():
    finisher = invented(
        "Finisher",
        auto(when=ATTACKS, do=power(20000, "battle")),
        auto(when=t.When("battle-ends", THIS), cost=t.CounterBlast(1), do=t.Draw()),
        auto(when=HITS, cost=t.CounterBlast(1), do=t.Draw()),
    )
    game = (
        position(side("Finisher", damage=1), side(hand=[RP_8K_G1]), cards=[finisher]).attack().guard(RP_8K_G1)
    )
    assert (game.defender.damage, names(game.defender.drop)) == (1, [RP_8K_G1])
    assert game.game.decision.about.when.event == "hits"
    assert game.skip("pay").game.decision.about.when.event == "battle-ends"
    assert game.attacker.circles["vanguard"].power == 27000
    assert game.skip("pay").attacker.circles["vanguard"].power == 7000


def test_v21_a_unit_that_is_stood_attacks_again():
    game = (
        position(side(front_left=RP_10K_G3, deck_top=[STAND])).attack("front-left").attack().choose(RP_10K_G3)
    )
    assert game.attack("front-left").defender.damage == 3


def test_v21_a_unit_called_in_battle_attacks():
    herald = invented("Herald", auto(when=HITS, do=t.Call(your("drop"))), power=10000)
    game = position(side("Herald", drop=[RP_10K_G3]), cards=[herald]).attack().place("front-left")
    assert game.attack("front-left").defender.damage == 2


def test_v16_v19_against_one_target_a_guardian_names_none_and_damage_is_one_players():
    game = position(side(), side(hand=[RP_8K_G1])).attack()
    assert [option.to for option in game.game.decision.options] == [None, None]
    assert game.skip("guard").cited("damage") == {"V19"}


@pytest.mark.parametrize(
    ("action", "message"),
    [
        (Action(1, "intercept", RP_10K_G2, "front-left", "vanguard"), "names none"),
        (Action(1, "guard", RP_8K_G1, to="vanguard"), "names none"),
        (Action(1, "intercept", RP_10K_G2, "back-left"), "front-row rear-guard"),
    ],
)
def test_v16_a_refused_guardian_is_told_what_is_really_wrong(action, message):
    game = position(side(), side(front_left=RP_10K_G2, back_left=RP_10K_G2, hand=[RP_8K_G1])).attack().game
    with pytest.raises(IllegalAction, match=message):
        game.apply(action)
