"""Fights, direct attacks and winning."""

import pytest

from engine.core.messages import Outcome
from tests.engine.farmilliar.script import (
    CALLING,
    INSIGHT,
    MEMORY,
    MENDING,
    MISCHIEF,
    TOKENS,
    bearing,
    combat,
    hurt,
    position,
    side,
    with_luck,
)

BELL = "Toll the Drowned Bell"
SPELLS = ["Marsh Fire"] * 3


@pytest.mark.parametrize(
    ("attacker", "target", "left"),
    [("4/3", "3/3", (3, 2)), ("3/3", "4/3", (2, 3)), ("9/3", "1/3", (3, 2)), ("1/3", "9/3", (2, 3))],
)
def test_f5_the_weaker_takes_one_damage_attacker_or_not(attacker, target, left):
    game = combat(side(attacker), side(target)).attack(attacker, target)
    assert (game.field(0)[attacker][1], game.field(1)[target][1]) == left


def test_f5_the_games_first_turn_has_no_combat_step_and_the_second_has():
    game = position(side(hand=["1/2"]), side(hand=["2/2"]), turn=1).summon("1/2")
    game.refuses("F5", "attack-player", at="1/2", saying="first turn")
    assert game.go_on().asked == (0, "finishing")
    assert game.go_on().summon("2/2").go_on().attack("2/2", "1/2").field(0) == {"1/2": (1, 1)}


def test_f5_only_attacks_are_made_in_the_combat_step_and_only_on_the_opponents():
    game = combat(side("1/1", "2/2", hand=["Marsh Fire"]), side("3/3"))
    game.refuses("F5", "cast", "Marsh Fire").refuses("F5", "attack", at="2/2", to="1/1", saying="target")
    game.refuses("F5", "attack", at="3/3", to="3/3", saying="attacker")


def test_f1_f5_strength_is_never_below_nothing():
    game = combat(side("0/2"), side(bearing("1/2", "Frog's Legs"))).attack("0/2", "1/2")
    assert (game.field(0), game.field(1)) == ({"0/2": (0, 1)}, {"1/2": (0, 1)})


def test_f6_a_farmilliar_dies_at_no_endurance_and_not_before():
    game = combat(side("3/1", "4/1"), side("1/2")).attack("3/1", "1/2")
    assert (game.field(1), game.pile(1, "graveyard")) == ({"1/2": (1, 1)}, [])
    game.attack("4/1", "1/2")
    assert (game.field(1), game.pile(1, "graveyard")) == ({}, ["1/2"])


def test_f6_a_last_chance_is_used_one_at_a_time_and_not_against_destruction():
    shod = bearing("1/2", "Lucky Horseshoe", "Lucky Horseshoe", damage=1)
    game = combat(side("3/1"), side(shod)).attack("3/1", "1/2")
    assert (game.field(1), game.pile(1, "graveyard")) == ({"1/2": (1, 2)}, ["Lucky Horseshoe"])
    game = position(side(hand=["Swallowed by the Bog"]), side(shod)).cast("Swallowed by the Bog")
    assert game.field(1) == {}


def test_f6_those_that_die_together_see_each_other_go():
    game = combat(side(hurt("Gallows Crow", 2)), side(bearing("6/1", "Frog's Legs"))).attack(
        "Gallows Crow", "6/1"
    )
    assert (game.field(0), game.field(1), game.own.hand_size) == ({}, {}, 1)


def test_f7_one_farmilliar_is_enough_to_protect_its_player():
    combat(side("9/9"), side("0/1")).refuses("F7", "attack-player", at="9/9", saying="0/1")


@pytest.mark.parametrize("attacker", ["0/1", "9/9"])
def test_f7_a_direct_attack_destroys_the_one_token_that_the_attacker_chooses(attacker):
    game = combat(side(attacker)).do("attack-player", at=attacker)
    assert (game.asked, sorted(game.offered)) == ((0, "token"), sorted(TOKENS))
    game.refuses("F7", "break", MENDING, seat=1).do("break", INSIGHT)
    assert (game.pile(1, "lost_tokens"), len(game.other.tokens), len(game.own.tokens)) == ([INSIGHT], 4, 5)
    assert (game.own.hand_size, game.other.hand_size) == (1, 0)


def test_f7_an_attacker_that_dies_on_the_way_destroys_nothing_and_has_used_the_direct_attack():
    own = side(bearing("5/1", "Muddy Boots"), "1/1")
    game = with_luck("heads", lambda seed: combat(own, seed=seed).do("attack-player", at="5/1"))
    assert len(game.refuses("F7", "attack-player", at="1/1", saying="once").other.tokens) == 5


def test_f7_there_is_one_direct_attack_a_turn():
    game = (
        combat(side("1/1", "2/2"))
        .raid("1/1", CALLING)
        .refuses("F7", "attack-player", at="2/2", saying="once")
    )
    game.end_turn(2).go_on().do("attack-player", at="1/1").refuses("F7", "break", CALLING).do(
        "break", MENDING
    )
    assert len(game.other.tokens) == 3


def test_f7_a_token_that_a_card_destroys_gives_no_bonus_and_leaves_the_attack():
    game = (
        position(side("1/1", "2/2", hand=[BELL], graveyard=SPELLS))
        .cast(BELL)
        .choose("1/1")
        .do("break", INSIGHT)
    )
    assert game.own.hand_size == 1
    assert len(game.go_on().raid("2/2", CALLING).other.tokens) == 3


def test_f8_the_win_comes_as_the_combat_step_ends_with_no_token_left():
    assert combat(side("1/1"), side(tokens=TOKENS[:2])).raid("1/1", INSIGHT).go_on().outcome is None
    game = combat(side("1/1"), side(tokens=[INSIGHT])).raid("1/1", INSIGHT)
    assert game.outcome is None
    assert game.go_on().outcome == Outcome("win", 0, "F8")


def test_f8_a_last_token_destroyed_before_combat_wins_without_an_attack():
    game = (
        position(side("1/1", hand=[BELL], graveyard=SPELLS), side("9/9", tokens=[INSIGHT])).cast(BELL).go_on()
    )
    assert game.outcome is None
    assert game.go_on().outcome == Outcome("win", 0, "F8")


@pytest.mark.parametrize(("tokens", "winner"), [(1, 1), (2, 0)])
def test_f8_a_last_token_destroyed_after_combat_leaves_the_opponent_a_turn(tokens, winner):
    own = side("1/1", hand=[BELL], graveyard=SPELLS, tokens=TOKENS[:tokens])
    game = position(own, side("9/9", tokens=[INSIGHT]), phase="finishing").cast(BELL).end_turn()
    assert game.go_on().raid("9/9", INSIGHT).end_turn(2).outcome == Outcome("win", winner, "F8")


def test_f7_f8_with_no_token_left_there_is_nothing_to_attack():
    combat(side("1/1"), side(tokens=())).refuses("F7", "attack-player", at="1/1", saying="no Life Token")


def test_f8_a_player_may_concede():
    assert combat().do("concede", seat=1).outcome == Outcome("win", 0, "F8")


def test_h2_a_farmilliar_attacks_on_the_turn_it_arrives():
    game = position(side(hand=["2/2"]), side("1/1")).summon("2/2").go_on().attack("2/2", "1/1")
    assert game.field(1) == {}


def test_h3_each_attacks_once_a_turn_and_several_may_pick_one_target():
    game = combat(side("2/2", "3/3"), side("1/5", "0/5")).attack("2/2", "1/5")
    game.refuses("H3", "attack", at="2/2", to="0/5").attack("3/3", "1/5")
    assert game.field(1) == {"1/5": (1, 3), "0/5": (0, 5)}
    assert game.end_turn(2).go_on().attack("2/2", "0/5").field(1)["0/5"] == (0, 4)


def test_h3_strengths_are_not_added_together():
    game = combat(side("2/2", "2/2"), side("3/3")).attack("2/2", "3/3").attack("2/2 #2", "3/3")
    assert (game.field(0), game.field(1)) == ({"2/2": (2, 1), "2/2 #2": (2, 1)}, {"3/3": (3, 3)})


def test_h4_a_tie_damages_both_and_the_damage_stays():
    game = combat(side("2/3"), side("2/2")).attack("2/3", "2/2").end_turn(2)
    assert (game.field(0), game.field(1)) == ({"2/3": (2, 2)}, {"2/2": (2, 1)})


def test_h4_healing_stops_at_printed_endurance():
    game = position(side(hurt("1/4", 3), hurt("2/4", 1), "3/4", hand=["Dame Buttercup"])).summon(
        "Dame Buttercup"
    )
    assert [game.field(0)[label][1] for label in ("1/4", "2/4", "3/4")] == [3, 4, 4]


def test_h4_losing_extra_endurance_can_kill():
    game = position(side(hand=["Thieving Magpie"]), side(bearing("2/2", "Milk-Pail Helm", damage=2)))
    assert game.field(1) == {"2/2": (2, 2)}
    assert game.summon("Thieving Magpie").field(1) == {}


def test_h5_clearing_the_field_opens_the_way_for_one_that_has_not_attacked():
    game = (
        combat(side("3/3", "0/1"), side("1/1")).refuses("F7", "attack-player", at="0/1").attack("3/3", "1/1")
    )
    game.refuses("H3", "attack-player", at="3/3").raid("0/1", INSIGHT)
    assert len(game.other.tokens) == 4


def raided(token):
    own = side(hurt("1/3", 2), hurt("2/3"), graveyard=["Marsh Fire", "1/1"])
    return combat(own, side(hand=["3/3", "4/4"], graveyard=["5/5"])).raid("1/3", token)


def test_h7_each_token_gives_the_attacker_its_own_bonus():
    assert raided(INSIGHT).own.hand_size == 1
    assert raided(MENDING).field(0) == {"1/3": (1, 2), "2/3": (2, 3)}
    assert raided(CALLING).view.summons_left == 3
    mischief, memory = raided(MISCHIEF), raided(MEMORY)
    assert mischief.asked == (1, "discard")
    assert mischief.do("discard", "4/4").pile(1, "hand") == ["3/3"]
    assert memory.offered == ["1/1", "Marsh Fire"]
    assert memory.do("recover", "Marsh Fire").pile(0, "hand") == ["Marsh Fire"]
