"""Where two or more rules meet, and which of them a refusal cites."""

import pytest

from engine.buddyfight.abilities import phrases as p
from engine.buddyfight.abilities import trees as t
from tests.engine.buddyfight import script as c
from tests.engine.buddyfight.script import at, danger, dragon, made_up, side


@pytest.mark.parametrize(
    ("do", "card", "fields", "rule"),
    [
        ("call", c.DAGGER, {"to": "left"}, "B5"),
        ("equip", c.FEARLESS, {}, "B5"),
        ("cast", c.GRIMOIRE, {}, "B5"),
        ("cast", c.PUNISHER, {}, "B18"),
        ("call", c.BAL_RISING, {"to": "left"}, "B28"),
        ("cast", c.SHIELD, {}, "B21"),
    ],
)
def test_b5_b21_a_play_on_the_opponent_s_turn_is_refused_by_its_own_rule(do, card, fields, rule):
    at("main", danger(), dragon(hand=[card], gauge=5)).refuses(rule, do, card, seat=1, **fields)


@pytest.mark.parametrize("phase", ["attack", "final"])
def test_b21_a_counter_between_battles_is_refused_as_a_counter(phase):
    game = at(phase, dragon(hand=[c.BREATH], gauge=1), danger(left=c.EAGLE))
    game.refuses("B21", "cast", c.BREATH, saying="needs a play to answer")
    game = at(phase, side("Parade of Hundred Demons", left=c.ZUSTEIN, gauge=5))
    game.refuses("B21", "act", c.ZUSTEIN, at="left", ability=1)


def test_b8_b19_a_refused_buddy_call_names_the_card_that_is_at_fault():
    game = at("main", side("Dragon Ein", buddy=c.FLARE, hand=["My Buddy!"], gauge=2))
    game.refuses("B19", "buddy-call", "My Buddy!", to="left", saying="cannot use My Buddy!")
    game = at("main", dragon(buddy=c.FLARE, hand=["My Buddy!"]))
    game.refuses("B20", "buddy-call", "My Buddy!", to="left", saying=c.FLARE)


def test_b7_b8_a_buddy_call_over_size_keeps_the_buddy_and_its_life():
    game = at("main", dragon(buddy=c.JAMADHAR, hand=[c.JAMADHAR], left=c.DAGGER, right=c.EXTREME))
    game.do("buddy-call", to="centre").refuses("B7", "drop", c.JAMADHAR, at="centre")
    game.do("drop", c.DAGGER)
    assert (game.a.life, game.a.total_size, game.a.drop) == (11, 2, [c.DAGGER, c.EXTREME])


def test_b3_b7_b26_lifelink_for_size_loses_before_the_newcomer_s_ability():
    healer = made_up("Healer", p.when_this("enters", t.GainLife(5)), size=3)
    game = at("main", side("Dungeon World", left=c.SPARTIS, hand=["Healer"], life=2), cards=[healer])
    assert game.call("Healer", "right").ending == ("b", "B3")


def test_b3_the_deck_runs_out_before_the_rest_of_an_effect_could_win():
    spell = made_up("Gamble", p.spell(t.Draw(2), t.DealDamage(10)), kind="spell")
    game = at("main", dragon(hand=["Gamble"], deck=2), cards=[spell]).cast("Gamble")
    assert (game.ending, game.b.life) == (("b", "B3"), 10)


def test_b23_b26_penetrate_and_lifelink_both_deal_their_damage():
    game = at("attack", dragon(left=c.PILE_BUNKER), side("Ancient World", centre=c.DEFORES))
    assert game.attack("left", "centre").b.life == 10 - 2 - 1


def test_b13_b23_b24_b25_a_link_attack_on_a_guarded_counterattacker():
    game = at(
        "attack",
        dragon(left=c.PILE_BUNKER, right=c.BRONZE),
        dragon(centre=c.ZWEIHANDER, souls={"centre": [c.DAGGER]}),
    )
    game.attack("left+right", "centre").do("soulguard")
    assert (game.b.life, game.offered("counterattack")) == (8, [c.PILE_BUNKER])


def test_b22_b25_a_double_attacker_that_soulguard_saves_from_a_counterattack_stands():
    game = at(
        "attack",
        side("Ancient World", left=c.REVOLTED, souls={"left": [c.ICHI]}),
        dragon(left=c.ZWEIHANDER, souls={"left": [c.DAGGER]}),
    )
    game.attack("left", "left").do("soulguard").do("counterattack").do("soulguard")
    assert (game.ending, game.a.left, game.a.left_rested) == (None, c.REVOLTED, False)


def test_b9_b26_b28_a_transformed_card_keeps_its_lifelink_until_it_is_replaced():
    hero = made_up("Hero", t.Transform(()), t.Lifelink(3))
    game = at("main", dragon(left="Hero", hand=[c.FEARLESS]), cards=[hero]).do("equip", "Hero")
    assert game.a.life == 10
    assert game.do("equip", c.FEARLESS).a.life == 7


def test_b7_b28_a_transformed_card_has_no_size_for_an_ability_to_find():
    small = t.Destroy(p.opposing("monster", "item", max_size=1))
    sweep = made_up("Sweep", p.spell(small), kind="spell")
    game = at("main", dragon(hand=["Sweep"]), side("Hero World", left=c.VIER, item=c.VIER), cards=[sweep])
    assert (game.cast("Sweep").b.left, game.b.item) == ("", c.VIER)
