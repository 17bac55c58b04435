"""Each ability of the starter pool that is more than a keyword."""

import pytest

from tests.engine.buddyfight import script as c
from tests.engine.buddyfight.script import at, danger, dragon, side


@pytest.mark.parametrize(
    ("flag", "card", "gauge"),
    [
        ("Dragon World", c.GIGANT, 3),
        ("Dragon World", c.FLARE, 2),
        ("Dragon World", c.ZWEIHANDER, 1),
        ("Danger World", c.BLACK_DRAKE, 3),
        ("Danger World", "Tyrant Griffon", 1),
        ("Dungeon World", c.PHOENIX, 2),
        ("Ancient World", c.JAEGER, 2),
    ],
)
def test_call_costs(flag, card, gauge):
    assert at("main", side(flag, hand=[card], gauge=5)).call(card, "left").a.gauge == 5 - gauge


def test_rising_flare_destroys_an_opposing_monster_of_size_two_or_less():
    mine = dragon(hand=[c.FLARE], gauge=2, right=c.DAGGER)
    game = at("main", mine, danger(left=c.GRIFFIN, right=c.OGRE)).call(c.FLARE, "left")
    assert game.offered("choose") == [c.GRIFFIN, c.OGRE]
    assert game.refuses("B10", "pass").do("choose", c.GRIFFIN).b.drop == [c.GRIFFIN]
    game = at("main", mine, danger(left=c.BLACK_DRAKE)).call(c.FLARE, "left")
    assert (game.b.left, game.a.right) == (c.BLACK_DRAKE, c.DAGGER)


def test_dragonic_grimoire_trades_the_hand_for_three_at_five_life_once_a_turn():
    at("main", dragon(hand=[c.GRIMOIRE], life=6)).refuses("B10", "cast", c.GRIMOIRE, saying="at most 5")
    game = at("main", dragon(hand=[c.GRIMOIRE, c.DAGGER, c.RAPIER], life=5, deck=[c.GRIMOIRE, 9]))
    game.cast(c.GRIMOIRE)
    assert (game.a.hand, game.a.drop) == ([c.GRIMOIRE, "?", "?"], [c.DAGGER, c.RAPIER, c.GRIMOIRE])
    game.refuses("B10", "cast", c.GRIMOIRE, saying="this turn")
    game.passes("main", "attack", "final", "charge", "main", "attack", "final", "charge")
    assert game.offered("cast") == [c.GRIMOIRE]


def test_dragon_breath_destroys_any_monster_whose_present_power_is_4000_or_less():
    game = at("main", dragon(hand=[c.BREATH], gauge=1, left=c.DAGGER), danger(left=c.EAGLE, right=c.OGRE))
    assert (game.cast(c.BREATH).offered("choose"), game.a.gauge) == ([c.EAGLE, c.DAGGER], 0)
    game = at("main", dragon(hand=[c.BREATH], gauge=1), danger(left=c.EAGLE, set=[c.BAND]))
    game.refuses("B10", "cast", c.BREATH)


def test_dragoenergy_is_for_an_armordragon_in_the_battle_and_lasts_that_long():
    game = at("attack", danger(left=c.OGRE), dragon(left=c.DAGGER, right=c.RAPIER, hand=[c.ENERGY]))
    game.attack("left", "left").cast(c.ENERGY)
    assert (game.b.left_power, game.b.left_defense, game.b.right_power) == (6000, 6000, 5000)
    game.do("counterattack")
    assert (game.a.left, game.b.left_power, game.b.left_defense, game.b.left_keywords) == ("", 3000, 3000, [])
    at("main", dragon(left=c.DAGGER, hand=[c.ENERGY])).refuses("B10", "cast", c.ENERGY)


def test_b21_any_number_of_dragoenergy_are_one_counter():
    game = at(
        "attack", danger(left=c.BLACK_DRAKE), dragon(left=c.BEAR_TRAP, hand=[*[c.ENERGY] * 3, c.SHIELD])
    )
    game.attack("left", "left").cast(c.ENERGY).refuses("B21", "cast", c.SHIELD).cast(c.ENERGY).cast(c.ENERGY)
    assert game.passes("another-copy").b.left_defense == 11000


@pytest.mark.parametrize(("holder", "card", "life"), [(dragon, c.SHIELD, 11), (danger, c.CIRCLE, 10)])
def test_the_shields_need_the_opponent_s_attack_and_an_empty_centre(holder, card, life):
    assert (
        at("attack", dragon(left=c.GIGANT), holder(hand=[card])).attack("left", "fighter").cast(card).b.life
        == life
    )
    game = at("attack", dragon(left=c.GIGANT), holder(hand=[card], centre=c.PAWN))
    game.attack("left", "centre").refuses("B10", "cast", card, saying="centre is empty")
    at("attack", holder(left=c.PAWN, hand=[card])).attack("left", "fighter").refuses("B10", "cast", card)
    at("main", dragon(hand=[c.DAGGER]), holder(hand=[card])).call(c.DAGGER, "left").refuses(
        "B10", "cast", card
    )


def test_dragobrave_costs_another_card_and_a_gauge():
    at("main", dragon(hand=[c.DRAGOBRAVE], gauge=1)).refuses("B20", "equip", c.DRAGOBRAVE)
    at("main", dragon(hand=[c.DRAGOBRAVE, 1])).refuses("B20", "equip", c.DRAGOBRAVE)
    game = at("main", dragon(hand=[c.DRAGOBRAVE] * 2, gauge=1)).do("equip").do("choose")
    assert (game.a.item, game.a.drop, game.a.hand) == (c.DRAGOBRAVE, [c.DRAGOBRAVE, "?"], [])


def test_gargantua_punisher_deals_four_past_any_item():
    game = at("final", dragon(hand=[c.PUNISHER], gauge=4), side("Legend World", item=c.SVALINN, life=4))
    assert (game.cast(c.PUNISHER).ending, game.b.damage_taken, game.a.gauge) == (("a", "B3"), 4, 0)


@pytest.mark.parametrize(
    ("mine", "theirs"),
    [({}, {"life": 5}), ({"centre": c.DAGGER}, {"life": 4}), ({}, {"life": 4, "centre": c.OGRE})],
)
def test_gargantua_punisher_needs_four_life_and_both_centres_empty(mine, theirs):
    at("final", dragon(hand=[c.PUNISHER], gauge=4, **mine), danger(**theirs)).refuses(
        "B10", "cast", c.PUNISHER
    )


@pytest.mark.parametrize(
    ("holder", "stand_in", "buddy", "cost"),
    [(dragon, "My Buddy!", c.FLARE, 2), (danger, "My Buddy! (TD02/0016EN)", c.BLACK_DRAKE, 3)],
)
def test_b8_my_buddy_calls_the_buddy_at_the_buddy_s_cost(holder, stand_in, buddy, cost):
    game = at("main", holder(buddy=buddy, hand=[stand_in], gauge=cost - 1))
    assert game.refuses("B20", "buddy-call", stand_in, to="left").call(stand_in, "left").a.left == stand_in
    game = at("main", holder(buddy=buddy, hand=[stand_in], gauge=cost)).do("buddy-call", to="left")
    assert (game.a.left, game.a.buddy, game.a.life, game.a.gauge) == (buddy, stand_in, 11, 0)


def test_cerberus_takes_in_a_small_armorknight_and_fires_it():
    game = at("main", danger(left=c.CERBERUS, right=c.OGRE), dragon(left=c.GIGANT))
    game.refuses("B20", "act", c.CERBERUS, at="left", ability=2).do("act", ability=1)
    assert (game.a.right, game.a.left_soul) == ("", [c.OGRE])
    game.do("act", ability=2)
    assert (game.a.left_soul, game.a.drop, game.b.drop) == ([], [c.OGRE], [c.GIGANT])
    at("main", danger(left=c.CERBERUS, right=c.PAWN)).refuses("B5", "act", c.CERBERUS, at="left", ability=1)


def test_a_cerberus_that_is_destroyed_in_answer_takes_nothing_in():
    game = at(
        "main",
        danger(left=c.CERBERUS, right=c.OGRE),
        side("Parade of Hundred Demons", left=c.ZUSTEIN, gauge=5),
    )
    assert game.do("act", ability=1).do("act").a.drop == [c.CERBERUS, c.OGRE]


def test_crimson_slash_destroys_size_one_or_two_from_behind_an_empty_centre():
    game = at(
        "main",
        danger(hand=[c.SLASH], gauge=1, left=c.BLACK_DRAKE),
        danger(left=c.EAGLE, centre=c.OGRE, right=c.GRIFFIN),
    )
    assert (game.cast(c.SLASH).offered("choose"), game.a.gauge) == ([c.GRIFFIN, c.OGRE], 0)
    at("main", danger(hand=[c.SLASH], gauge=1, centre=c.OGRE)).refuses("B10", "cast", c.SLASH)


def test_survival_chance_draws_two_at_five_life_once_a_turn():
    at("main", danger(hand=[c.SURVIVAL], gauge=1, life=6)).refuses("B10", "cast", c.SURVIVAL)
    game = at("main", danger(hand=[c.SURVIVAL] * 2, gauge=2, life=5)).cast(c.SURVIVAL)
    assert (game.refuses("B10", "cast", c.SURVIVAL).a.hand_size, game.a.gauge) == (3, 1)


def test_invigorating_breath_gains_less_for_each_copy_already_dropped():
    game = at("main", danger(item=c.BOULDER, hand=[c.INVIGORATING] * 3), danger(drop=[c.INVIGORATING]))
    assert [game.cast(c.INVIGORATING).a.life for _ in range(3)] == [14, 17, 19]
    for field in ({}, {"item": c.BOULDER, "centre": c.OGRE}):
        at("main", danger(hand=[c.INVIGORATING], **field)).refuses("B10", "cast", c.INVIGORATING)


def test_drill_bunker_attacks_with_a_standing_weapon_for_the_turn():
    game = at("final", danger(item=c.BOULDER, hand=[c.BUNKER], gauge=2), dragon(centre=c.BRONZE))
    game.cast(c.BUNKER).refuses("B12", "pass")
    assert (game.a.item_power, game.a.item_critical, game.a.gauge) == (7000, 4, 0)
    assert (game.attack("item", "centre").b.centre, game.b.life) == ("", 6)
    assert (game.passes("final").a.item_power, game.a.item_keywords) == (3000, [])


def test_drill_bunker_does_not_stand_a_weapon_and_needs_one():
    game = at("final", danger(item=c.BOULDER, rested=["item"], hand=[c.BUNKER], gauge=2)).cast(c.BUNKER)
    assert (game.asked, game.b.life) == (("a", "final"), 10)
    for field in ({}, {"item": c.BOULDER, "centre": c.OGRE}):
        at("final", danger(hand=[c.BUNKER], gauge=2, **field)).refuses("B10", "cast", c.BUNKER)


def test_zweihander_and_duel_jaeger_come_with_the_top_card_as_soul():
    game = at("main", dragon(hand=[c.ZWEIHANDER], gauge=1, deck=[c.DAGGER, 3])).call(c.ZWEIHANDER, "left")
    assert game.a.left_soul == [c.DAGGER]
    game = at("main", side("Ancient World", hand=[c.JAEGER], gauge=3), dragon(left=c.GIGANT))
    game.call(c.JAEGER, "left").do("act")
    assert (game.a.left_soul, game.a.gauge, game.b.left) == ([], 0, "")


EMPERORS = [*[c.ICHI] * 4, *[c.JAEGER] * 2, *[c.REVOLTED] * 2]


def revolt(**changes):
    return at(
        "main",
        side(
            "Ancient World",
            **{"left": c.JAEGER, "hand": [c.REVOLTED], "gauge": 3, "drop": EMPERORS} | changes,
        ),
    )


def test_revolted_is_called_over_a_duel_jaeger_with_eight_emperors():
    game = revolt().refuses("B20", "call", c.REVOLTED, to="right").call(c.REVOLTED, "left")
    assert (sorted(game.a.left_soul), game.a.drop) == (sorted([*EMPERORS, c.JAEGER]), ["?"] * 3)
    game.passes("main").attack("left", "fighter").attack("left", "fighter")
    assert game.b.life == 6


@pytest.mark.parametrize(
    "changes",
    [{"souls": {"left": 1}}, {"left": c.DEFORES}, {"gauge": 2}, {"drop": EMPERORS[1:], "gauge": [c.ICHI, 2]}],
)
def test_b20_revolted_needs_every_part_of_its_cost_beforehand(changes):
    revolt(**changes).refuses("B20", "call", c.REVOLTED, to="left")


@pytest.mark.parametrize(("area", "life"), [("centre", 10), ("left", 8)])
def test_revolted_in_the_centre_wards_off_the_damage_of_abilities(area, life):
    areas = {"centre": c.ICHI} | {area: c.REVOLTED}
    game = at("attack", dragon(left=c.PILE_BUNKER), side("Ancient World", souls={area: 1}, **areas))
    game.attack("left", "centre")
    assert (game.do("soulguard") if area == "centre" else game).b.life == life


def test_bal_rising_destroys_the_opposing_centre_as_it_enters():
    game = at("final", dragon(hand=[c.BAL_RISING], gauge=2), danger(centre=c.BLACK_DRAKE, left=c.EAGLE))
    assert (game.call(c.BAL_RISING, "centre").b.drop, game.a.gauge) == ([c.BLACK_DRAKE], 0)


def test_military_bands_add_up_and_are_for_their_player_s_monsters():
    game = at(
        "main", dragon(left=c.DAGGER, item=c.FEARLESS, set=[c.BAND] * 2, drop=[c.BAND]), danger(left=c.OGRE)
    )
    assert (game.a.left_power, game.a.left_defense, game.a.item_power, game.b.left_power) == (
        5000,
        3000,
        3000,
        5000,
    )


def test_zustein_destroys_every_other_monster_and_item():
    mine = side("Parade of Hundred Demons", left=c.ZUSTEIN, gauge=5)
    game = at("main", mine, danger(left=c.OGRE, item=c.BOULDER, set=[c.BAND])).do("act")
    assert (game.a.left, game.a.gauge, game.b.drop, game.b.set) == (
        c.ZUSTEIN,
        0,
        [c.OGRE, c.BOULDER],
        [c.BAND],
    )


def test_stone_general_takes_penetrate_from_its_attacker():
    game = at("attack", dragon(left=c.PILE_BUNKER), danger(centre=c.STONE_GENERAL)).attack("left", "centre")
    assert (game.b.centre, game.b.life, game.a.left_keywords) == ("", 10, [])
    assert game.passes("attack", "final").a.left_keywords == ["penetrate"]


def test_the_magician_may_pay_to_draw_when_destroyed():
    def destroyed(gauge):
        return at("attack", dragon(left=c.DAGGER), danger(left=c.MAGICIAN, gauge=gauge)).attack(
            "left", "left"
        )

    assert [(g.b.hand_size, g.b.gauge) for g in (destroyed(1).do("pay"), destroyed(1).passes("pay"))] == [
        (1, 0),
        (0, 1),
    ]
    destroyed(0).refuses("B20", "pay")


def checkmate(theirs=None, **changes):
    mine = {"left": c.PAWN, "hand": ["Checkmate"], "drop": c.CHESS} | changes
    return at("final", dragon(**mine), theirs or danger(life=4))


def test_b3_checkmate_wins_with_any_damage():
    game = checkmate().cast("Checkmate").attack("left", "fighter")
    assert (game.ending, game.b.life) == (("a", "B3"), 3)


def test_checkmate_wins_nothing_without_damage():
    assert checkmate(left=c.ROOK).cast("Checkmate").attack("left", "fighter").ending is None
    assert checkmate(danger(life=4, centre=c.EAGLE)).cast("Checkmate").attack("left", "centre").ending is None
    game = checkmate(danger(life=4, hand=[c.CIRCLE])).cast("Checkmate").passes("counter")
    assert game.attack("left", "fighter").cast(c.CIRCLE).ending is None


@pytest.mark.parametrize(
    "changes",
    [
        {"drop": [c.PAWN, *c.CHESS[:4]]},
        {"centre": c.DAGGER},
        {"rested": ["left"]},
        {"left": c.DAGGER},
        {"theirs": danger(life=5)},
    ],
)
def test_checkmate_s_conditions(changes):
    checkmate(**changes).refuses("B10", "cast", "Checkmate")
