"""The steps of a turn, what may be played in them, and a game that stalls."""

import pytest

from engine.core.messages import Outcome
from engine.farmilliar.abilities import trees as t
from engine.farmilliar.abilities.phrases import THIS, activate, farmilliar, this_turn, when
from engine.farmilliar.positions import InPlay
from tests.engine.farmilliar.script import (
    CALLING,
    INSIGHT,
    RAT,
    TOKENS,
    bearing,
    combat,
    hurt,
    position,
    side,
)

LEECH = "Doctor Leech"
THREE = ["1/1", "2/2", "3/3"]


def cursed():
    return side(bearing("5/5", "Frog's Legs"))


@pytest.mark.parametrize(("turn", "drawn"), [(1, []), (2, ["1/1"]), (3, ["1/1"])])
def test_f3_one_card_is_drawn_on_every_turn_but_the_games_first(turn, drawn):
    assert position(side(deck=["1/1", "2/2"]), turn=turn).pile(0, "hand") == drawn


def test_f3_cards_and_abilities_come_in_any_order():
    game = position(side(hand=["Frog's Legs", LEECH, "Marsh Fire", "Darning Needle", "1/1"]), side("5/5"))
    game.attach("Frog's Legs", "5/5").summon(LEECH).activate(LEECH).cast("Marsh Fire")
    game.summon("1/1").attach("Darning Needle", "1/1")
    assert (game.field(0), game.field(1)) == ({LEECH: (2, 3), "1/1": (3, 1)}, {"5/5": (2, 2)})


def test_f1_f3_a_card_is_played_from_the_hand_and_as_its_kind():
    game = position(side("1/1", hand=["Marsh Fire", "2/2"], graveyard=["3/3"]))
    game.refuses("F3", "summon", "3/3", saying="not in the hand")
    game.refuses("F1", "summon", "Marsh Fire", saying="“cast”").refuses("F1", "attach", "2/2", to="1/1")
    game.refuses("F1", "cast", "?").refuses("F3", "activate", "1/1")


def test_f4_a_third_summon_is_refused_but_other_cards_are_not_counted():
    game = position(side(hand=[*THREE, "Darning Needle"])).summon("1/1").attach("Darning Needle", "1/1")
    game.summon("2/2").refuses("F4", "summon", "3/3")
    assert list(game.end_turn(2).summon("3/3").field(0)) == THREE


def test_f4_a_further_summon_lasts_for_its_turn_only():
    game = position(side(hand=[*THREE, "4/4", "Raid the Pantry"])).cast("Raid the Pantry")
    game.summon(*THREE).refuses("F4", "summon", "4/4")
    assert [game.end_turn().view.summons_left for _ in range(2)] == [2, 2]


def test_f4_f9_the_finishing_step_has_only_the_summons_left_over():
    game = position(side(hand=THREE)).summon("1/1").go_on().go_on()
    assert game.asked == (0, "finishing")
    game.summon("2/2").refuses("F4", "summon", "3/3").refuses("F5", "attack-player", at="2/2")


def test_f9_h2_an_ability_is_activated_in_one_step_or_the_other_and_again_next_turn():
    game = position(side(LEECH), cursed()).activate(LEECH).refuses("H2", "activate", LEECH)
    game.go_on().go_on().refuses("H2", "activate", LEECH, saying="already")
    game.end_turn(2).go_on().go_on().activate(LEECH)
    assert game.field(1) == {"5/5": (2, 3)}


def test_f9_cards_are_played_after_combat():
    game = position(side("1/1", hand=["Marsh Fire", "Darning Needle"]), side("2/3"), phase="finishing")
    game.cast("Marsh Fire").attach("Darning Needle", "1/1").refuses("F9", "cast", "Marsh Fire")
    assert (game.field(0), game.field(1)) == ({"1/1": (3, 1)}, {"2/3": (2, 1)})


def test_f10_priority_passes_after_the_four_steps():
    game = position()
    asked = [game.asked, *(game.go_on().asked for _ in range(6))]
    steps = ["summon", "combat", "finishing"]
    assert asked == [*((seat, step) for seat in (0, 1) for step in steps), (0, "summon")]
    assert game.view.turn == 5


def test_f10_end_of_turn_abilities_resolve_before_gifts_wear_off():
    owl = farmilliar("Owl", 1, 1, when(t.Comes("turn-ends", "you"), t.Heal(t.Each("you", min_strength=5))))
    game = position(side("Owl", InPlay("3/3", 2, this_turn=(t.Strength(2),))), phase="finishing", cards=[owl])
    assert game.go_on().field(0)["3/3"] == (3, 3)


def test_f6_f10_a_farmilliar_dies_when_the_endurance_that_it_lived_on_wears_off():
    game = position(side(InPlay("Pantry Mouse", 2, this_turn=(t.Endurance(1),))), phase="finishing").go_on()
    assert (game.pile(0, "graveyard"), game.own.hand_size) == (["Pantry Mouse"], 1)
    assert [event.kind for event in game.events("dies", "turn")] == ["dies", "turn"]


def test_h2_there_is_no_limit_to_a_hand_or_a_field():
    game = position(side(*["1/1"] * 20, hand=[30, "2/2"])).summon("2/2").end_turn()
    assert (len(game.own.field), game.own.hand_size) == (21, 31)


def test_h2_each_card_has_its_own_use_a_turn():
    game = position(side(bearing(LEECH, "Apple Catapult", "Apple Catapult")), cursed())
    game.activate("Apple Catapult").activate(LEECH).activate("Apple Catapult")
    game.refuses("H2", "activate", "Apple Catapult")


def test_h2_two_abilities_of_one_card_share_its_use():
    twofold = farmilliar("Twofold", 1, 1, activate(t.Draw()), activate(this_turn(THIS, t.Strength(1))))
    game = position(side("Twofold"), cards=[twofold]).activate("Twofold", ability=2)
    assert game.refuses("H2", "activate", "Twofold", ability=1).field(0) == {"Twofold": (2, 1)}


def test_h2_a_farmilliar_that_comes_back_starts_afresh():
    boomerang = farmilliar("Boomerang", 1, 3, activate(t.SendHome(THIS)))
    game = position(side(hurt("Boomerang")), cards=[boomerang]).activate("Boomerang").summon("Boomerang")
    assert game.field(0) == {"Boomerang": (1, 3)}
    assert game.activate("Boomerang").field(0) == {}


def test_h2_a_cost_must_be_paid_in_full():
    combat(side("Nanny Goat")).go_on().refuses("H2", "activate", "Nanny Goat", saying="discard a card")
    assert combat(side("Nanny Goat", hand=["1/1"])).go_on().activate("Nanny Goat").own.hand_size == 0


def test_h6_nothing_is_played_on_the_opponents_turn():
    game = position(side(bearing("5/5", "Frog's Legs")), side(LEECH, hand=["Marsh Fire", "1/1"]))
    for _ in range(3):
        game.refuses("H6", "cast", "Marsh Fire", seat=1).refuses("H6", "summon", "1/1", seat=1)
        game.refuses("H6", "activate", LEECH, seat=1).refuses(
            "F5", "attack", seat=1, at=LEECH, to="5/5"
        ).go_on()


def test_h6_a_spell_reaches_the_graveyard_only_after_it_resolves():
    game = position(side(hand=["Marsh Fire"]), side("1/3", "2/3")).cast("Marsh Fire")
    assert (game.pile(0, "casting"), game.pile(0, "graveyard")) == (["Marsh Fire"], [])
    game.choose("1/3")
    assert (game.pile(0, "casting"), game.pile(0, "graveyard")) == ([], ["Marsh Fire"])


def test_h6_charms_and_items_go_on_ones_own_and_curses_on_the_opponents():
    game = position(side("1/1", hand=["Harvest Blessing", "Darning Needle", "Fleas"]), side("5/5"))
    for card, wrong, right in (
        ("Harvest Blessing", "5/5", "1/1"),
        ("Darning Needle", "5/5", "1/1"),
        ("Fleas", "1/1", "5/5"),
    ):
        game.refuses("H6", "attach", card, to=wrong).attach(card, right)
    assert (game.field(0), game.field(1)) == ({"1/1": (4, 2)}, {"5/5": (3, 5)})


def test_h6_attached_cards_leave_with_their_bearer_each_to_its_owners_graveyard():
    game = combat(side("5/5"), side(bearing("1/1", "Darning Needle", "Frog's Legs"))).attack("5/5", "1/1")
    assert (game.pile(0, "graveyard"), game.pile(1, "graveyard")) == (
        ["Frog's Legs"],
        ["1/1", "Darning Needle"],
    )


def test_h6_copies_in_play_keep_their_names():
    game = position(side(hand=["Marsh Fire"]), side(RAT, hurt(RAT), RAT, hand=[RAT])).cast("Marsh Fire")
    assert game.offered == [RAT, f"{RAT} #2", f"{RAT} #3"]
    assert game.choose(RAT).field(1) == {f"{RAT} #2": (3, 1), f"{RAT} #3": (3, 2)}
    assert list(game.end_turn().summon(RAT).field(1)) == [f"{RAT} #2", f"{RAT} #3", RAT]


def test_h6_the_abilities_of_the_player_with_priority_resolve_first():
    game = combat(side(hurt("Pantry Mouse")), side(hurt("Pantry Mouse")), turn_seat=1)
    game.attack("Pantry Mouse", "Pantry Mouse")
    assert [event.seat for event in game.events("trigger")] == [1, 0]


def test_h6_one_players_abilities_resolve_in_the_order_their_cards_came_into_play():
    for field in (["Will-o'-the-Wisp", "Cauldron Toad"], ["Cauldron Toad", "Will-o'-the-Wisp"]):
        game = position(side(*field, hand=["Read the Tea Leaves"])).cast("Read the Tea Leaves")
        assert [event.card for event in game.events("trigger")] == field


def empty(*field, tokens=5, **piles):
    return side(*field, deck=(), tokens=TOKENS[:tokens], **piles)


def test_h8_an_empty_deck_skips_the_draw_and_one_such_deck_ends_nothing():
    game = position(empty(), side(deck=20)).end_turn(12)
    assert (game.outcome, game.own.hand_size, game.view.quiet_turns) == (None, 0, 0)


@pytest.mark.parametrize(
    ("own", "other", "outcome"),
    [(3, 2, Outcome("win", 0, "H8")), (4, 5, Outcome("win", 1, "H8")), (3, 3, Outcome("draw", None, "H8"))],
)
def test_h8_four_quiet_turns_end_the_game_by_tokens(own, other, outcome):
    game = position(empty(tokens=own), empty(tokens=other)).end_turn(3)
    assert game.outcome is None
    assert game.end_turn().outcome == outcome


def test_h8_the_turn_that_draws_the_last_card_is_not_counted():
    game = position(side(deck=1), empty()).end_turn(4)
    assert (game.outcome, game.view.quiet_turns) == (None, 3)


def test_h8_damage_or_a_lost_token_starts_the_count_again():
    damaged = combat(empty("2/2"), empty("1/5"), turn=80, quiet_turns=3).attack("2/2", "1/5")
    raided = combat(empty("2/2"), empty(), turn=80, quiet_turns=3).raid("2/2", INSIGHT)
    for game in (damaged, raided):
        assert game.end_turn(4).outcome is None
        assert game.end_turn().outcome.rule == "H8"


def test_h8_a_summon_or_a_fight_without_damage_does_not():
    game = position(empty("Miller's Mule", hand=["1/1"]), empty("Miller's Mule"), turn=80, quiet_turns=3)
    game.summon("1/1")
    assert game.go_on().attack("Miller's Mule", "Miller's Mule").end_turn().outcome.rule == "H8"


def test_f4_h7_the_token_of_calling_allows_a_third_summon():
    game = position(side(hand=THREE)).summon("1/1", "2/2").go_on().raid("1/1", CALLING).go_on()
    assert len(game.summon("3/3").own.field) == 3
