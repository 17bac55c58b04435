import pytest

from tests.engine.buddyfight import script as c
from tests.engine.buddyfight.script import at, danger, dragon, side

PLAYS = [
    {"do": "call", "card": c.OGRE, "to": "centre"},
    {"do": "buddy-call", "to": "centre"},
    {"do": "equip"},
    {"do": "cast"},
    {"do": "act", "ability": 1},
]


def facing(**defender):
    hand = [c.OGRE, c.BOULDER, c.SURVIVAL]
    return at(
        "main",
        danger(buddy=c.OGRE, left=c.CERBERUS, right=c.EAGLE, hand=hand, gauge=1, life=5),
        dragon(**defender),
    )


@pytest.mark.parametrize("play", PLAYS)
def test_b21_any_play_can_be_answered_once(play):
    game = facing(hand=[c.BREATH] * 2, gauge=2, left=c.DAGGER).do(**play).cast(c.BREATH).do("choose", c.EAGLE)
    assert (c.EAGLE in game.a.drop, game.asked) == (True, ("a", "main"))
    game.refuses("B21", "cast", c.BREATH, seat=1)


@pytest.mark.parametrize(("hand", "asked"), [([c.BREATH], "b"), ([c.GIGANT], "b"), ([], "a")])
def test_b21_whoever_holds_any_card_is_asked(hand, asked):
    assert facing(hand=hand, gauge=1).call(c.OGRE, "centre").asked[0] == asked


def test_b21_only_a_counter_can_answer():
    game = facing(hand=[c.GRIMOIRE, c.DAGGER, c.FEARLESS], life=5).call(c.OGRE, "centre")
    game.refuses("B21", "cast", c.GRIMOIRE).refuses("B21", "call", c.DAGGER, to="left")
    game.refuses("B21", "equip", c.FEARLESS)


def test_b6_b21_the_monster_being_called_is_not_yet_there_to_destroy():
    game = at("main", dragon(hand=[c.DAGGER]), dragon(hand=[c.BREATH], gauge=1)).call(c.DAGGER, "left")
    assert game.refuses("B10", "cast", c.BREATH).passes("counter").a.left == c.DAGGER


def test_b21_a_counter_resolves_first_and_cannot_be_answered():
    game = at(
        "main",
        dragon(hand=[c.BREATH] * 2, gauge=2),
        dragon(left=c.DAGGER, hand=[c.BREATH], gauge=1),
    )
    game.cast(c.BREATH).cast(c.BREATH)
    told = [(e.kind, e.seat) for e in game.game.events(None) if e.kind in ("cast", "destroy", "target-lost")]
    assert told == [("cast", 0), ("cast", 1), ("destroy", 1), ("target-lost", 0)]
    assert (game.a.gauge, game.a.drop, game.asked) == (1, ["?", c.BREATH], ("a", "main"))


def duel(mine, theirs):
    return at(
        "attack", dragon(left=c.RAPIER, hand=mine, gauge=2), dragon(left=c.JAMADHAR, hand=theirs, gauge=2)
    ).attack("left", "left")


def test_b21_in_a_battle_the_attacker_is_asked_first_and_two_passes_end_it():
    game = duel(1, [c.SHIELD])
    assert game.asked == ("a", "counter")
    game.refuses("B21", "cast", c.SHIELD, seat=1).passes("counter")
    assert game.asked == ("b", "counter")
    assert (game.passes("counter").b.left, game.asked) == ("", ("a", "attack"))


def test_b21_an_attacker_who_passed_keeps_their_one_counter():
    game = duel([c.ENERGY], [c.ENERGY, c.SHIELD]).passes("counter")
    game.cast(c.ENERGY).do("choose", c.JAMADHAR).passes("another-copy")
    assert (game.table.defense, game.asked) == (7000, ("a", "counter"))
    game.cast(c.ENERGY).do("choose", c.RAPIER)
    assert (game.b.left, game.b.hand, game.asked) == ("", [c.SHIELD], ("a", "attack"))


def test_b21_each_player_has_one_counter_in_each_battle():
    game = at(
        "attack",
        dragon(left=c.DAGGER, right=c.EXTREME, item=c.FEARLESS),
        dragon(hand=[c.BREATH, c.SHIELD], gauge=1),
    )
    game.attack("left+right", "fighter").cast(c.BREATH).refuses("B21", "cast", c.SHIELD, seat=1)
    assert game.b.life == 7
    assert game.attack("item", "fighter").cast(c.SHIELD).b.life == 8


def test_b21_the_attacker_has_only_one_too():
    game = duel([c.ENERGY, c.BREATH], 1).cast(c.ENERGY).do("choose", c.RAPIER).passes("another-copy")
    assert game.asked == ("b", "counter")
    assert game.passes("counter").asked == ("a", "attack")


def test_b21_a_nullified_attack_does_nothing_and_its_attacker_stays_rested():
    game = duel(1, [c.SHIELD]).passes("counter").cast(c.SHIELD)
    assert (game.b.left, game.a.left_rested, game.asked) == (c.JAMADHAR, True, ("a", "attack"))


def test_b12_b21_a_battle_whose_target_has_gone_hits_nothing():
    game = at("attack", dragon(left=c.PILE_BUNKER, hand=[c.BREATH], gauge=1), danger(centre=c.EAGLE, hand=1))
    game.attack("left", "centre").cast(c.BREATH).do("choose", c.EAGLE)
    assert (game.b.life, game.a.left_rested, game.asked) == (10, True, ("a", "attack"))


def test_b21_a_counter_act_works_from_the_field_with_an_empty_hand_and_a_plain_act_does_not():
    game = at("attack", dragon(left=c.GIGANT), side("Parade of Hundred Demons", left=c.ZUSTEIN, gauge=5))
    assert game.attack("left", "fighter").do("act").b.life == 10
    game = at("attack", dragon(left=c.GIGANT), danger(left=c.CERBERUS, souls={"left": 1}, hand=1))
    game.attack("left", "fighter").refuses("B21", "act", c.CERBERUS, at="left", ability=2)
