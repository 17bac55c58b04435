"""The sums that a mat shows in a battle. Each figure here is worked out from the rules."""

import pytest

from decks.games.buddyfight import sums as buddyfight
from decks.games.farmilliar import sums as farmilliar
from decks.games.mats import Clash, Sum
from decks.games.vanguard import sums as vanguard
from tests.decks.mats.offers import hints, question
from tests.engine.buddyfight import script as b
from tests.engine.farmilliar import script as f
from tests.engine.farmilliar.test_home_made import odd
from tests.engine.vanguard import script as v


def battle_of(script):
    [clash] = vanguard.clashes(script.game.view(None))
    return clash


def test_v14_v16_a_boost_adds_its_power_and_a_guardian_its_shield():
    game = v.position(v.side(back_centre=v.RP_8K_G1), v.side(hand=[v.DRAW, v.STAND]))
    assert hints(game.attack(), "boost") == ["18000 against 10000"]
    assert battle_of(game.boost().guard(v.DRAW)) == Clash(
        Sum("Attack", 18000, ["10000", "8000 boost"]),
        Sum("Vanguard", 15000, ["10000", "5000 shield"]),
        "Hits for 1; 5000 more shield stops it",
        succeeds=True,
    )


@pytest.mark.parametrize(("power", "needed"), [(10000, 5000), (14000, 5000), (15000, 10000), (21000, 15000)])
def test_v18_a_tie_hits_so_the_shield_must_be_more_than_the_gap(power, needed):
    brute = v.invented("Brute", grade=3, power=power)
    game = v.position(v.side("Brute"), v.side(hand=[v.DRAW, v.STAND]), cards=[brute]).attack()
    assert question(game) == (f"Guard? {power} against 10000. Hits for 1; {needed} more shield stops it.")
    enough = {shield: ", enough for now" * (shield >= needed) for shield in (5000, 10000)}
    assert set(hints(game, "guard")) == {f"{shield} shield{words}" for shield, words in enough.items()}


def test_v18_a_stopped_attack_needs_only_to_draw_level():
    clash = battle_of(v.position(v.side(v.RP_8K_G1), v.side(hand=[v.DRAW])).attack())
    assert (clash.verdict, clash.succeeds) == ("Stopped, unless it gains 2000", False)


@pytest.mark.parametrize(("damage", "is_lethal"), [(4, False), (5, True)])
def test_the_sixth_damage_is_lethal_but_not_by_way_of_a_rear_guard(damage, is_lethal):
    defender = v.side(damage=damage, front_left=v.RP_8K_G1, hand=[v.DRAW])
    assert ("lethal" in battle_of(v.position(None, defender).attack()).verdict) == is_lethal
    aside = battle_of(v.position(None, defender).attack(to="front-left"))
    assert str(aside) == "10000 against 8000. Hits; 5000 more shield stops it."


@pytest.mark.parametrize(("partners", "is_lethal"), [(2, False), (3, True)])
def test_t4_a_team_loses_at_nine_damage_between_them(partners, is_lethal):
    own, other = v.side(damage=5, hand=[v.DRAW]), v.side(damage=partners, hand=[v.DRAW])
    assert ("lethal" in battle_of(v.tag_position(b1=own, b2=other).attack()).verdict) == is_lethal


def test_v31_a_legion_attacks_with_both_powers():
    legion = v.side("Juxtapose Deletor, Zaele", mate="Juxtapose Deletor, Gaele")
    game = v.position(legion, v.side(hand=[v.DRAW]))
    assert hints(game, "attack") == ["20000 against 10000"]
    assert battle_of(game.attack()).attack.terms[-1] == "9000 mate"


@pytest.mark.parametrize(
    ("attacker", "said"),
    [
        (b.DAGGER, "3000 against 5000. Falls short by 2000."),
        (b.RAPIER, "5000 against 5000. Hits the monster."),
    ],
)
def test_b15_power_must_reach_defense(attacker, said):
    game = b.at("attack", b.dragon(left=attacker), b.danger(centre=b.MINOTAUR))
    assert hints(game, "attack") == [said]


@pytest.mark.parametrize(("life", "said"), [(5, "Hits for 4 damage."), (4, "Hits for 4 damage (lethal).")])
def test_b16_an_open_fighter_is_a_matter_of_criticals_and_life(life, said):
    game = b.at("attack", b.dragon(left=b.DAGGER, right=b.RAPIER), b.danger(life=life, hand=[b.OGRE]))
    assert hints(game, "link") == [said]
    [clash] = buddyfight.clashes(game.attack("left+right", "fighter").game.view(None))
    assert clash[:2] == (Sum("Critical", 4, ["2", "2"]), Sum("Life", life))


def test_an_items_defense_shields_its_fighter():
    game = b.at("attack", b.dragon(left=b.DAGGER, right=b.RAPIER), b.side("Legend World", item=b.SVALINN))
    assert hints(game, "attack") == [
        "3000 against 4000. Falls short by 1000.",
        "5000 against 4000. Hits for 2 damage.",
    ]


def test_b23_only_those_with_penetrate_deal_damage_and_only_through_the_centre():
    defender = b.danger(left=b.EAGLE, centre=b.MINOTAUR, life=2)
    assert hints(b.at("attack", b.dragon(left=b.PILE_BUNKER, right=b.DAGGER), defender), "link") == [
        "7000 against 1000. Hits the monster.",
        "7000 against 5000. Hits the monster, and penetrates for 2 damage (lethal).",
    ]


@pytest.mark.parametrize(
    ("attacker", "target", "text", "verdict"),
    [
        ("9/3", "1/2", "", "The target takes 1"),
        ("1/1", "2/2", "", "The attacker takes 1 (lethal)"),
        ("2/2", "2/1", "", "The target takes 1 (lethal) and the attacker takes 1"),
        ("Odd", "1/2", "Fierce", "The target takes 2 (lethal)"),
        ("Odd", "2/2", "Stubborn", "The target takes 1"),
        ("Odd", "Odd", "Stubborn", "Nobody is hurt"),
    ],
)
def test_f5_the_weaker_takes_damage_and_in_a_tie_both_do(attacker, target, text, verdict):
    game = f.combat(f.side(attacker), f.side(target), cards=odd(text) if text else ())
    assert farmilliar.clash(*game.own.field, *game.other.field).verdict == verdict
