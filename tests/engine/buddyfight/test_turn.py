import pytest

from engine.buddyfight.abilities import phrases as p
from engine.buddyfight.abilities import trees as t
from tests.engine.buddyfight import script as c
from tests.engine.buddyfight.script import at, danger, dragon, made_up, side


def test_b4_the_turn_player_stands_and_draws():
    game = at(
        "start",
        dragon(left=c.DAGGER, item=c.FEARLESS, rested=["left", "item"], deck=[c.RAPIER, 5]),
        danger(left=c.OGRE, rested=["left"]),
    )
    assert (game.a.left_rested, game.a.item_rested, game.b.left_rested) == (False, False, True)
    assert (game.a.hand, game.b.hand) == ([c.RAPIER], [])


@pytest.mark.parametrize(("turn", "hand"), [(1, 1), (2, 2)])
def test_b4_only_the_first_turn_has_no_draw(turn, hand):
    assert at("start", dragon(hand=1), turn=turn).a.hand_size == hand


def test_b4_charge_and_draw_is_once_unseen_and_allowed_on_the_first_turn():
    game = at("start", dragon(hand=[c.GIGANT], deck=[c.RAPIER, 5]), turn=1).do("charge", c.GIGANT)
    assert (game.a.hand, game.a.gauge) == ([c.RAPIER], 1)
    assert [event.card for event in game.game.events(1) if event.card] == []
    game.refuses("B4", "charge", c.RAPIER)


def test_b4_without_a_charge_there_is_no_second_draw():
    game = at("start", dragon(hand=1)).passes("charge")
    assert (game.a.hand_size, game.a.gauge, game.asked) == (2, 0, ("a", "main"))


def test_b5_plays_come_in_any_order_and_end_with_the_main_phase():
    game = at(
        "main", danger(hand=[c.EAGLE, c.BOULDER, c.INVIGORATING, c.OGRE, c.CERBERUS, c.WIZARD]), dragon()
    )
    game.call(c.EAGLE, "left").do("equip", c.BOULDER).call(c.CERBERUS, "right").cast(c.INVIGORATING)
    game.do("act", ability=1).call(c.OGRE, "left")
    assert (game.a.left, game.a.right_soul, game.a.life) == (c.OGRE, [c.EAGLE], 14)
    game.passes("main").refuses("B5", "call", c.WIZARD, to="centre")
    game.refuses("B5", "act", c.CERBERUS, at="right", ability=1)
    game.passes("attack").refuses("B5", "call", c.WIZARD, to="centre").passes("final")
    assert (game.table.turn, game.asked) == (4, ("b", "charge"))


def test_b6_a_call_replaces_a_monster_without_destroying_it():
    game = at("main", dragon(left=c.MAGICIAN, hand=[c.DAGGER], gauge=1)).call(c.DAGGER, "left")
    assert (game.a.left, game.a.left_rested, game.a.drop) == (c.DAGGER, False, [c.MAGICIAN])
    assert game.asked == ("a", "main")


def test_b6_b7_an_entering_ability_comes_after_the_size_is_put_right():
    game = at(
        "main",
        dragon(left=c.DAGGER, right=c.RAPIER, hand=[c.FLARE], gauge=2),
        danger(left=c.OGRE),
    ).call(c.FLARE, "centre")
    assert (game.asked, game.b.left) == (("a", "size"), c.OGRE)
    assert game.do("drop", c.RAPIER).b.left == ""


def test_b7_size_three_fits():
    game = at("main", danger(left=c.OGRE, right=c.EAGLE, hand=[c.GRIFFIN])).call(c.GRIFFIN, "centre")
    assert (game.a.total_size, game.a.drop, game.asked) == (3, [], ("a", "main"))


def test_b7_the_player_drops_until_it_fits_and_keeps_the_newcomer():
    game = at("main", dragon(left=c.MAGICIAN, right=c.JAMADHAR, hand=[c.EXTREME], gauge=1))
    game.call(c.EXTREME, "centre").refuses("B7", "drop", c.EXTREME, at="centre").refuses("B7", "pass")
    game.do("drop", c.MAGICIAN)
    assert (game.a.drop, game.a.centre, game.asked) == ([c.MAGICIAN, c.JAMADHAR], c.EXTREME, ("a", "main"))


def test_b7_the_replaced_monster_goes_before_size_is_counted():
    game = at("main", dragon(left=c.DAGGER, right=c.JAMADHAR, hand=[c.EXTREME])).call(c.EXTREME, "right")
    assert (game.a.left, game.a.drop) == (c.DAGGER, [c.JAMADHAR])


def test_b7_b24_soulguard_does_not_keep_a_monster_that_must_make_room():
    game = at("main", danger(left=c.CERBERUS, souls={"left": [c.EAGLE]}, hand=[c.GRIFFIN]))
    assert sorted(game.call(c.GRIFFIN, "right").a.drop) == [c.CERBERUS, c.EAGLE]


def test_b7_a_monster_over_size_three_cannot_be_called():
    game = at("main", dragon(hand=["Titan"]), cards=[made_up("Titan", size=4)])
    game.refuses("B7", "call", "Titan", to="left")


def test_b8_a_buddy_call_gains_a_life_once_a_game():
    game = at("main", dragon(buddy=c.DAGGER, hand=[c.DAGGER, c.DAGGER, c.RAPIER]))
    game.refuses("B8", "buddy-call", c.RAPIER, to="left").do("buddy-call", c.DAGGER, to="left")
    assert (game.a.life, game.a.left_rested, game.a.buddy_called, game.a.hand_size) == (11, False, True, 2)
    game.refuses("B8", "buddy-call", c.DAGGER, to="right")
    assert game.call(c.DAGGER, "right").a.life == 11


def test_b8_an_ordinary_call_of_the_buddy_s_name_does_not_use_it_up():
    game = at("main", dragon(buddy=c.DAGGER, hand=[c.DAGGER] * 2)).call(c.DAGGER, "left")
    assert (game.a.life, game.offered("buddy-call")) == (10, [c.DAGGER])


def test_b8_b26_the_life_comes_before_the_lifelink_of_what_is_replaced():
    game = at("main", side("Dragon Ein", buddy=c.DAGGER, hand=[c.DAGGER], left=c.DEFORES, life=1))
    game.do("buddy-call", to="left")
    assert (game.a.life, game.ending) == (1, None)


def test_b9_a_new_item_replaces_the_old():
    game = at("main", danger(item=c.BOULDER, hand=[c.HYSTERIC], gauge=[c.OGRE] * 2)).do("equip", c.HYSTERIC)
    assert (game.a.item, game.a.drop) == (c.HYSTERIC, [c.OGRE, c.OGRE, c.BOULDER])


def test_b10_a_spell_is_shown_and_paid_for_then_resolves_and_only_then_is_dropped():
    game = at("main", danger(hand=[c.SLASH], gauge=[c.OGRE]), dragon(left=c.DAGGER, hand=1)).cast(c.SLASH)
    [play] = game.game.view(1).plays
    assert (play.card.name, play.target, game.a.drop, game.b.left) == (
        c.SLASH,
        (1, "left"),
        [c.OGRE],
        c.DAGGER,
    )
    game.passes("counter")
    assert (game.a.drop, game.b.left) == ([c.OGRE, c.SLASH], "")


def test_b10_a_set_spell_stays_and_goes_on_working():
    game = at("main", dragon(left=c.DAGGER, hand=[c.BAND], gauge=1)).cast(c.BAND)
    game.passes("main", "attack", "final")
    assert (game.a.set, game.a.drop, game.a.left_power) == ([c.BAND], ["?"], 4000)


def test_b11_the_turn_player_moves_first_then_the_opponent_and_each_monster_once():
    game = at("attack", dragon(centre=c.BLADE_WING, left=c.DAGGER), dragon(left=c.BLADE_WING))
    game.refuses("B11", "move", c.BLADE_WING, seat=1, at="left", to="centre")
    game.refuses("B11", "move", c.DAGGER, at="left", to="right", saying="does not have Move")
    game.refuses("B11", "move", c.BLADE_WING, at="centre", to="left", saying="empty")
    game.do("move", to="right")
    assert game.asked == ("b", "move")
    game.do("move", to="centre")
    assert (game.a.right, game.b.centre, game.asked) == (c.BLADE_WING, c.BLADE_WING, ("a", "attack"))


def test_b11_one_monster_may_take_the_area_that_another_has_left():
    game = at("attack", dragon(left=c.BLADE_WING, centre=c.BLADE_WING))
    game.do("move", at="centre", to="right").do("move", at="left", to="centre")
    assert (game.a.left, game.a.centre, game.a.right) == ("", c.BLADE_WING, c.BLADE_WING)


def test_b11_moving_is_optional_and_keeps_a_monster_rested():
    game = at("attack", dragon(left=c.BLADE_WING), dragon(left=c.BLADE_WING, rested=["left"]))
    assert game.passes("move").do("move", to="centre").b.centre_rested
    game.refuses("B11", "move", c.BLADE_WING, at="left", to="centre")


def test_b18_impacts_are_cast_in_the_final_phase_alone_and_in_any_number():
    bolt = made_up("Bolt", p.spell(t.DealDamage(1)), kind="impact")
    game = at("main", dragon(hand=["Bolt"] * 3, left=c.DAGGER), cards=[bolt]).refuses("B18", "cast", "Bolt")
    game.passes("main").attack("left", "fighter").refuses("B18", "cast", "Bolt").passes("counter")
    game.refuses("B18", "cast", "Bolt").passes("attack")
    assert game.cast("Bolt").cast("Bolt").cast("Bolt").b.life == 5


def test_b20_a_cost_that_cannot_be_paid_whole_takes_nothing():
    game = at("main", dragon(hand=[c.GIGANT], gauge=2))
    game.refuses("B20", "call", c.GIGANT, to="left", saying="pay 3 gauge")
    assert at("main", dragon(hand=[c.GIGANT], gauge=3)).call(c.GIGANT, "left").a.gauge == 0


def test_b20_gauge_is_paid_unseen_and_lands_face_up():
    game = at("main", dragon(hand=[c.FLARE], gauge=[c.DAGGER, c.RAPIER, c.BRONZE])).call(c.FLARE, "left")
    assert (game.a.drop, game.a.gauge, game.asked) == ([c.DAGGER, c.RAPIER], 1, ("a", "main"))


def test_b20_paying_life_is_not_damage():
    game = at("main", side("Hero World", hand=[c.CALIBUR], gauge=2)).do("equip", c.CALIBUR)
    assert (game.a.life, game.a.damage_taken) == (9, 0)


def test_b20_life_is_paid_only_by_who_has_it_and_paying_the_last_loses():
    pact = made_up("Pact", p.cast_cost(t.PayLife(2)), p.spell(t.GainLife(5)), kind="spell")
    at("main", dragon(hand=["Pact"], life=1), cards=[pact]).refuses("B20", "cast", "Pact")
    assert at("main", dragon(hand=["Pact"], life=2), danger(hand=1), cards=[pact]).cast("Pact").ending == (
        "b",
        "B3",
    )


def test_b28_transform_from_the_hand_makes_an_item_that_has_no_size():
    game = at("main", side("Hero World", item=c.CALIBUR, left=c.CALIBUR, hand=[c.VIER, c.PAWN], gauge=1))
    game.refuses("B28", "equip", c.PAWN).do("equip", c.VIER)
    assert (game.a.item, game.a.left, game.a.total_size, game.a.gauge) == (c.VIER, c.CALIBUR, 3, 0)


def test_b28_a_monster_on_the_field_can_transform_and_is_then_no_monster():
    game = at(
        "main", side("Hero World", left=c.VIER, set=[c.BAND], gauge=1), dragon(hand=[c.BREATH], gauge=1)
    )
    assert game.a.left_power == 5000
    game.do("equip", at="left").passes("counter")
    assert (game.a.left, game.a.item, game.a.item_power) == ("", c.VIER, 4000)
    game.passes("main").attack("item", "fighter").refuses("B10", "cast", c.BREATH)


def test_b21_b28_a_monster_destroyed_in_answer_does_not_transform():
    game = at("main", side("Hero World", left=c.VIER, gauge=1), dragon(hand=[c.BREATH], gauge=1))
    game.do("equip", at="left").cast(c.BREATH)
    assert (game.a.item, game.a.drop) == ("", ["?", c.VIER])


def test_b28_one_impact_monster_is_called_in_the_final_phase_and_it_alone_attacks_then():
    game = at("main", dragon(left=c.DAGGER, hand=[c.BAL_RISING] * 2, gauge=4))
    game.refuses("B28", "call", c.BAL_RISING, to="right").passes("main", "attack").call(c.BAL_RISING, "right")
    game.refuses("B28", "call", c.BAL_RISING, to="centre")
    game.refuses("B28", "attack", c.DAGGER, at="left", to="fighter")
    assert game.attack("right", "fighter").passes("counter").b.life == 7
    game.passes("final", "charge", "main", "attack", "final", "charge", "main")
    assert game.offered("attack") == [c.BAL_RISING, c.DAGGER]
    assert game.passes("attack").offered("call") == [c.BAL_RISING]
