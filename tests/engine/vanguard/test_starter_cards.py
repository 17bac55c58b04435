"""Every ability of the starter pool. The expected figures are those of the printed cards."""

import pytest

from tests.engine.vanguard.script import (
    BLANK,
    KAGERO_8K_G1,
    KAGERO_10K_G2,
    NOVA_10K_G2,
    ORACLE_10K_G2,
    RP_6K_G0,
    RP_8K_G1,
    RP_10K_G2,
    RP_10K_G3,
    names,
    position,
    side,
)

OVERLORD = "Dragonic Overlord"
YAKSHA = "Demonic Dragon Berserker, Yaksha"
GANCELOT = "Solitary Knight, Gancelot"
APOLLON = "Oracle Guardian, Apollon"
SAKUYA = "Goddess of Flower Divination, Sakuya"


def power_at(game, circle="vanguard"):
    return game.attacker.circles[circle].power


@pytest.mark.parametrize(
    ("vanguard", "checks", "attack"),
    [
        ("Crimson Butterfly, Brigitte", [RP_10K_G3, RP_10K_G3], 20000),
        ("Crimson Butterfly, Brigitte", [RP_10K_G2, OVERLORD], 10000),
        ("Knight of the Harp, Tristan", [RP_10K_G3], 13000),
    ],
)
def test_a_grade_3_paladin_on_the_drive_check(vanguard, checks, attack):
    assert position(side(vanguard, deck_top=checks)).attack().last_strike[1] == attack


@pytest.mark.parametrize(
    ("card", "attack"),
    [
        ("Knight of Conviction, Bors", 13000),
        ("Death Metal Droid", 13000),
        ("Meteor Break Wizard", 13000),
        ("Battering Minotaur", 9000),
    ],
)
def test_counter_blast_for_3000_in_one_battle(card, attack):
    game = position(side(front_left=card, damage=1)).attack("front-left").pay()
    assert (game.last_strike[1], power_at(game, "front-left")) == (attack, attack - 3000)
    assert len(game.attacker.face_down_damage) == 1


@pytest.mark.parametrize(("soul", "figures"), [(["Blaster Blade"], (14000, 2)), ([RP_10K_G2], (9000, 1))])
def test_gancelot_over_blaster_blade(soul, figures):
    game = position(side(GANCELOT, soul=soul, damage=2), phase="main").act(GANCELOT)
    vanguard = game.attacker.circles["vanguard"]
    assert (vanguard.power, vanguard.critical) == figures
    assert len(game.attacker.face_down_damage) == 2


def test_gancelot_trades_itself_for_blaster_blade_in_plain_sight():
    game = position(side(hand=[GANCELOT], deck=[BLANK, "Blaster Blade", BLANK]), phase="main").act(GANCELOT)
    game.choose("Blaster Blade")
    assert names(game.game.view(1).players[0].hand) == ["Blaster Blade"]
    assert (game.attacker.deck_size, len(game.logged("shuffle"))) == (3, 1)


def test_gancelot_is_asked_even_with_nothing_to_find():
    game = position(side(hand=[GANCELOT]), phase="main").act(GANCELOT)
    assert game.skip("choose").attacker.hand == ()


def test_blaster_blade_ridden_retires_any_rear_guard():
    game = position(side(RP_8K_G1, hand=["Blaster Blade"], damage=2), side(back_left=RP_6K_G0), phase="ride")
    assert names(game.ride("Blaster Blade").pay().defender.drop) == [RP_6K_G0]


@pytest.mark.parametrize(
    ("card", "vanguard", "victims"),
    [
        ("Blaster Blade", RP_10K_G2, [RP_10K_G2, RP_10K_G3]),
        ("Berserk Dragon", KAGERO_10K_G2, [RP_10K_G2, RP_8K_G1]),
    ],
)
def test_a_called_slayer_needs_its_clan_and_minds_the_grade(card, vanguard, victims):
    defender = side(front_left=RP_10K_G2, front_right=RP_10K_G3, back_left=RP_8K_G1)
    game = position(side(vanguard, hand=[card], damage=2), defender, phase="main").call(card, "front-left")
    assert game.pay().offered == victims
    game = position(side(NOVA_10K_G2, hand=[card], damage=2), defender, phase="main").call(card, "front-left")
    assert game.asking == (0, "main")


@pytest.mark.parametrize(("hand", "attack"), [(1, 11000), (0, 8000)])
def test_randolf_needs_the_larger_hand(hand, attack):
    assert position(side("Covenant Knight, Randolf", hand=hand)).attack().last_strike[1] == attack


@pytest.mark.parametrize(
    ("booster", "boosted", "attack"),
    [
        ("Wingal", "Blaster Blade", 19000),
        ("Wingal", RP_10K_G2, 16000),
        ("Wyvern Strike, Jarran", "Wyvern Strike, Tejas", 18000),
        ("Queen of Heart", "King of Sword", 20000),
    ],
)
def test_partners(booster, boosted, attack):
    assert position(side(boosted, back_centre=booster)).attack().boost().last_strike[1] == attack


def test_starlight_unicorn_helps_another_paladin():
    game = position(side(front_left=KAGERO_8K_G1, hand=["Starlight Unicorn"]), phase="main")
    assert power_at(game.call("Starlight Unicorn", "back-left")) == 12000


def test_morgana_keeps_her_power_for_the_turn():
    game = position(side(front_left="Knight of Rose, Morgana", hand=[RP_8K_G1])).attack("front-left").pay()
    game.choose(RP_8K_G1)
    assert (power_at(game, "front-left"), names(game.attacker.drop)) == (10000, [RP_8K_G1])


@pytest.mark.parametrize(("company", "power_"), [(KAGERO_8K_G1, 11000), (RP_8K_G1, 9000), (OVERLORD, 11000)])
def test_overlord_is_weak_alone(company, power_):
    assert power_at(position(side(OVERLORD, back_left=company))) == power_


def test_overlord_stands_after_rear_guards_and_drives_once():
    game = position(side(OVERLORD, back_left=KAGERO_8K_G1, damage=3), side(front_left=RP_8K_G1), phase="main")
    game.act(OVERLORD).skip("main").attack(to="front-left").attack()
    assert game.last_strike == ("hit", 16000, 10000)
    assert (len(game.logged("drive-check")), game.turn) == (2, 4)


def test_goku_retires_a_small_rear_guard():
    defender = side(back_left=RP_8K_G1, back_right=RP_10K_G2)
    game = position(side("Dragon Monk, Goku", deck_top=[OVERLORD, RP_10K_G3]), defender).attack()
    assert names(game.defender.drop) == [RP_8K_G1]


def after_a_kill(vanguard=KAGERO_10K_G2, hand=(), **more):
    attacker = side(vanguard, hand=["Berserk Dragon", *hand], damage=2, **more)
    return (
        position(attacker, side(back_left=RP_8K_G1), phase="main").call("Berserk Dragon", "front-left").pay()
    )


def test_yaksha_rides_from_hand_once():
    game = after_a_kill(hand=[YAKSHA, YAKSHA]).resolve(YAKSHA)
    assert (game.attacker.circles["vanguard"].unit.name, game.offered) == (YAKSHA, [])
    assert game.skip("order").asking == (0, "main")


def test_yaksha_needs_a_grade_2_vanguard():
    assert after_a_kill(OVERLORD, hand=[YAKSHA]).offered == []


def test_yaksha_kept_in_hand_leaves_no_trace():
    holding, not_holding = after_a_kill(hand=[YAKSHA]), after_a_kill(hand=[RP_8K_G1])
    assert holding.game.view(1) == not_holding.game.view(1)
    assert holding.skip("order").game.events(1) == not_holding.skip("order").game.events(1)


@pytest.mark.parametrize(
    ("card", "printed"), [("Demonic Dragon Madonna, Joka", 6000), ("Demonic Dragon Mage, Rakshasa", 3000)]
)
def test_a_kill_pays_in_the_main_phase_only(card, printed):
    assert power_at(after_a_kill(back_left=card), "back-left") == printed + 3000
    game = position(side(front_left=card), side(front_left=RP_8K_G1)).attack(to="front-left")
    assert power_at(game, "front-left") == printed


def test_tejas_reaches_the_back_row_across_the_table():
    game = position(side(front_left="Wyvern Strike, Tejas"), side(back_left=RP_8K_G1, back_right=RP_6K_G0))
    assert game.refusal("attack", "Wyvern Strike, Tejas", at="front-left", to="back-left") == "V14"
    assert names(game.attack("front-left", "back-right").defender.drop) == [RP_6K_G0]


@pytest.mark.parametrize("card", ["Dragon Monk, Gojo", "Screamin' and Dancin' Announcer, Shout"])
def test_rest_and_discard_to_draw(card):
    game = position(side(card, hand=[RP_8K_G1], deck_top=[RP_6K_G0]), phase="main").act(card).choose(RP_8K_G1)
    assert (names(game.attacker.hand), names(game.attacker.drop)) == ([RP_6K_G0], [RP_8K_G1])
    assert game.refusal("act", card, at="vanguard", ability=1) == "V27"


def test_aermo_cycles_when_the_boosted_attack_hits():
    attacker = side(
        front_left=RP_10K_G2, back_left="Flame of Hope, Aermo", hand=[RP_8K_G1], deck_top=[RP_6K_G0]
    )
    assert names(position(attacker).attack("front-left").boost().pay().choose(RP_8K_G1).attacker.hand) == [
        RP_6K_G0
    ]
    assert position(attacker).attack("front-left").skip("boost").asking == (0, "attack")


def test_gold_rutile_unflips_for_rear_guards_and_stands_one():
    game = position(side("Gold Rutile", front_left=NOVA_10K_G2, damage=1, face_down=1)).attack("front-left")
    game.choose(at="face-down-damage").attack().pay()
    assert not game.attacker.circles["front-left"].rested
    assert len(game.attacker.face_down_damage) == 2


def test_mr_invincible_charges_and_unflips():
    game = position(side("Mr. Invincible", face_down=1), side("Mr. Invincible"), phase="main")
    assert (len(game.attacker.soul), game.attacker.face_down_damage, game.defender.soul) == (1, (), ())


def test_mr_invincible_stands_everything():
    game = position(side("Mr. Invincible", back_centre="Tough Boy", soul=8, damage=5)).attack().boost().pay()
    assert [on.rested for on in game.attacker.circles.values()] == [False, False]
    assert (game.attacker.soul, game.attacker.face_up_damage) == ((), ())


@pytest.mark.parametrize(("vanguard", "face_down"), [(NOVA_10K_G2, 0), (RP_10K_G2, 1)])
def test_storm_unflips_under_its_clan(vanguard, face_down):
    game = position(
        side(vanguard, front_left="Super Electromagnetic Lifeform, Storm", face_down=1), side(RP_8K_G1)
    )
    assert len(game.attack("front-left").attacker.face_down_damage) == face_down


@pytest.mark.parametrize(
    ("card", "vanguard", "defence"),
    [
        ("NGM Prototype", NOVA_10K_G2, 20000),
        ("Security Guardian", ORACLE_10K_G2, 20000),
        ("NGM Prototype", RP_10K_G2, 15000),
    ],
)
def test_a_strong_intercept(card, vanguard, defence):
    assert (
        position(defender=side(vanguard, front_left=card)).attack().intercept(card).last_strike[2] == defence
    )
    assert position(defender=side(vanguard, hand=[card])).attack().guard(card).last_strike[2] == 15000


def test_oasis_girl():
    assert power_at(position(side("Oasis Girl", damage=1), phase="main").act("Oasis Girl")) == 8000


@pytest.mark.parametrize(
    ("card", "rider"), [("Battleraizer", "Tough Boy"), ("Lozenge Magus", "Oracle Guardian, Gemini")]
)
def test_a_forerunner_boosts_once_and_returns_to_the_deck(card, rider):
    game = position(side(card, hand=[rider], deck=5), phase="ride").ride(rider).accept().place("back-centre")
    game.skip("main").attack().boost()
    assert game.last_strike[1] == 8000 + 3000 + 3000
    assert (game.turn, list(game.attacker.circles), game.attacker.deck_size) == (4, ["vanguard"], 5)


def test_apollon_as_vanguard_draws_two_and_returns_one_unseen():
    game = position(side(APOLLON, damage=2, deck_top=[BLANK, BLANK, RP_8K_G1, RP_6K_G0])).attack().pay()
    game.choose(RP_8K_G1)
    assert names(game.attacker.hand) == [BLANK, BLANK, RP_6K_G0]
    assert RP_8K_G1 not in [event.card for event in game.game.events(1)]
    assert names(game.game.view(1).players[0].hand) == [BLANK]  # one of the two checks may have gone back


def test_apollon_as_rear_guard_draws_one():
    assert position(side(front_left=APOLLON, damage=2)).attack("front-left").pay().attacker.hand_size == 1


def test_sakuya_gathers_her_clan_and_grows_on_her_own_turn():
    attacker = side(
        ORACLE_10K_G2, front_left="Dark Cat", front_right=RP_8K_G1, hand=[SAKUYA, BLANK, BLANK, BLANK]
    )
    game = position(attacker, phase="ride").ride(SAKUYA)
    assert (list(game.attacker.circles), power_at(game)) == (["vanguard", "front-right"], 14000)
    assert power_at(game.skip("main", "attack")) == 10000
    assert power_at(position(side(SAKUYA, hand=3))) == 10000


def test_sword_dancer_angel_counts_draws_and_not_drive_checks():
    game = position(side("Sword Dancer Angel"), side("Sword Dancer Angel"), phase="draw").skip("ride", "main")
    assert game.attack().last_strike == ("hit", 9000, 8000)


def test_dark_cat_lets_each_player_decide():
    game = (
        position(side(ORACLE_10K_G2, hand=["Dark Cat"]), phase="main")
        .call("Dark Cat", "back-left")
        .skip("may")
    )
    assert game.asking == (1, "may")
    assert (game.accept().defender.hand_size, game.attacker.hand_size) == (1, 0)


@pytest.mark.parametrize(
    ("vanguard", "hand", "attack"),
    [(ORACLE_10K_G2, 4, 20000), (ORACLE_10K_G2, 3, 16000), (RP_10K_G2, 4, 16000)],
)
def test_milk(vanguard, hand, attack):
    game = position(side(vanguard, back_centre="Weather Girl, Milk", hand=hand)).attack().boost()
    assert game.last_strike[1] == attack


@pytest.mark.parametrize(("hand", "attack"), [(4, 9000), (3, 6000)])
def test_maple(hand, attack):
    assert position(side("Battle Sister, Maple", hand=hand)).attack().last_strike[1] == attack


def test_luck_bird():
    game = (
        position(side(ORACLE_10K_G2, hand=["Luck Bird"], soul=2), phase="main")
        .call("Luck Bird", "back-left")
        .pay()
    )
    assert (game.attacker.hand_size, len(game.attacker.drop)) == (1, 2)
