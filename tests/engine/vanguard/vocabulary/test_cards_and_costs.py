"""Looking, searching, choosing, calling and paying."""

import pytest

from engine.vanguard.abilities import trees as t
from engine.vanguard.abilities.phrases import (
    ATTACKS,
    DISCARD,
    IT,
    THIS,
    act,
    auto,
    choose,
    clan,
    legion,
    may,
    named,
    opposing,
    power,
    your,
)
from tests.engine.vanguard.script import BLANK, CRITICAL, invented, names
from tests.engine.vanguard.vocabulary.stage import (
    ANT,
    BEE,
    COW,
    DOE,
    board,
    deck,
    doing,
    places,
    play,
    power_of,
    until,
)

INSECT = t.Match(race="Insect")
REST_TO_THE_BOTTOM = t.Put(t.Looked(), "deck", end="bottom", any_order=True)
FULL_FIELD = dict.fromkeys(["front_left", "front_right", "back_left", "back_centre", "back_right"], ANT)


def test_one_of_the_top_cards_is_called_and_the_rest_go_under_in_the_order_given():
    call = t.Call(t.Choose(t.Looked(INSECT), up_to=True), open_only=True)
    mine = {"deck_top": [COW, BEE, DOE, ANT], "front_left": COW}
    game = doing(t.Look(3), call, REST_TO_THE_BOTTOM, power(1000, "turn", IT), mine=mine)
    assert (game.offered, names(game.attacker.looking)) == ([BEE], [COW, BEE, DOE])
    assert game.game.view(1).players[0].looking == ()
    assert "front-left" not in places(game.choose(BEE))
    game.place("back-left").take("arrange", "arrange", card=DOE)
    assert deck(game) == [ANT, *[BLANK] * 10, DOE, COW]
    assert (power_of(game.attacker, "back-left"), game.attacker.looking) == (7000, ())
    assert not {COW, DOE} & {event.card for event in game.game.events(1)}


def test_a_card_that_finds_no_open_circle_stays_among_the_rest():
    call = t.Call(t.Choose(t.Looked(), up_to=True), open_only=True)
    game = doing(t.Look(), call, REST_TO_THE_BOTTOM, mine={"deck_top": [BEE], **FULL_FIELD}).choose(BEE)
    assert (deck(game)[-1], game.asking) == (BEE, (0, "main"))


def test_looking_at_up_to_so_many_asks_how_many_unless_the_deck_is_shuffled():
    game = doing(t.Look(3, up_to=True), REST_TO_THE_BOTTOM, mine={"deck_top": [ANT, BEE]})
    assert places(game) == ["3", "2", "1", "0"]
    assert deck(game.take("number", "number", to="1")) == [BEE, *[BLANK] * 10, ANT]
    assert len(doing(t.Look(3, up_to=True), t.Shuffle()).logged("look")) == 3


def test_alike_hidden_cards_are_still_arranged_by_their_player():
    assert doing(t.Look(2), REST_TO_THE_BOTTOM).asking == (0, "arrange")


@pytest.mark.parametrize(("end", "index"), [("top", 0), ("bottom", -1)])
def test_top_or_bottom(end, index):
    game = doing(t.Look(), t.Put(IT, "deck", end="top-or-bottom"), mine={"deck_top": [BEE]})
    assert deck(game.take("deck-end", "deck-end", to=end))[index] == BEE


def test_v6_to_look_at_the_whole_deck_and_put_it_back_does_not_empty_it():
    game = doing(t.Look(5), REST_TO_THE_BOTTOM, mine={"deck": [ANT]})
    assert (game.outcome, deck(game)) == (None, [ANT])


def test_a_search_for_a_kind_of_card_may_fail_but_one_for_any_card_may_not():
    game = doing(t.Put(choose(your("deck", INSECT)), "soul"), mine={"deck_top": [ANT]}).skip("choose")
    assert game.attacker.soul == ()
    assert doing(t.Put(choose(your("deck")), "soul")).refusal("pass") == "V27"


def test_a_found_card_is_put_on_top_after_the_shuffle():
    find = t.Reveal(choose(your("deck", INSECT)))
    game = doing(find, t.Shuffle(), t.Put(IT, "deck"), mine={"deck": [BLANK] * 20 + [BEE]}).choose(BEE)
    assert deck(game)[0] == BEE


@pytest.mark.parametrize(("top", "called"), [(BEE, True), (COW, False)])
def test_what_follows_a_reveal_depends_on_the_card(top, called):
    test = t.If((t.Is(IT, INSECT),), (t.Call(IT),), (t.Put(IT, "drop"),))
    game = doing(t.Reveal(t.Top()), test, mine={"deck_top": [top]})
    assert (game.asking[1], names(game.attacker.drop)) == (("place", []) if called else ("main", [COW]))


@pytest.mark.parametrize(("declared", "hand"), [(BEE, [BEE]), (ANT, [])])
def test_a_declared_name(declared, hand):
    test = t.If((t.Is(IT, t.Match(declared=True)),), (t.Put(IT, "hand"),))
    game = doing(
        t.Declare(clan("Royal Paladin")), t.Reveal(t.Top()), test, mine={"deck_top": [BEE, ANT, COW]}
    )
    assert game.offered == [ANT, BEE, "Hero"]
    assert names(game.take("declare", "declare", card=declared).attacker.hand) == hand


def test_calls_go_to_separate_circles_and_their_original_power_is_summed():
    gain = t.Give(THIS, (t.Power(1),), "turn", t.Total("original-power", t.Affected("called")))
    game = doing(t.Call(your("soul"), rested=True), gain, mine={"soul": [ANT, BEE]}).place("back-left")
    assert "back-left" not in places(game)
    assert power_of(game.place("front-left").attacker) == 10000 + 4000 + 6000
    assert game.attacker.circles["front-left"].rested


def test_units_called_together_see_each_other_arrive():
    others = t.When("placed", your("rear-guard", t.Match(another=True)))
    greeter = invented("Greeter", auto(on="rear-guard", when=others, do=t.Draw()))
    game = doing(t.Call(your("soul")), mine={"soul": [ANT, "Greeter"]}, cards=[greeter])
    assert game.place("back-left").place("back-right").attacker.hand_size == 1


def test_a_call_into_the_column_that_this_unit_has_left():
    mine = {"vanguard": COW, "back_right": "Hero", "drop": [BEE]}
    game = doing(t.Call(your("drop"), column_of=THIS), cost=t.Put(THIS, "soul"), mine=mine)
    assert places(game) == ["front-right", "back-right"]


def test_a_column_runs_across_both_fields():
    sweep = t.Retire(opposing("rear-guard", t.Match(same_column_as=THIS)))
    theirs = {"front_left": ANT, "front_right": BEE, "back_right": BEE}
    game = doing(sweep, mine={"vanguard": COW, "back_left": "Hero"}, theirs=theirs)
    assert board(game.defender) == {"front-left": ANT}


def test_it_is_the_chosen_unit_even_if_the_first_effect_changes_nothing():
    mine = {"front_left": ANT, "back_left": BEE}
    game = doing(t.Stand(choose(your("rear-guard"))), power(2000, "turn", IT), mine=mine).choose(BEE)
    assert power_of(game.attacker, "back-left") == 8000


def test_a_search_by_the_name_of_a_unit_that_has_gone_to_hand():
    twin = t.Call(t.Choose(your("deck", t.Match(same_name_as=IT)), up_to=True))
    game = doing(
        t.Put(choose(your("rear-guard")), "hand"), twin, mine={"back_left": BEE, "deck_top": [ANT, BEE]}
    )
    assert game.offered == [BEE]


def test_an_ability_keeps_hold_of_a_card_that_it_moves():
    later = t.Later("turn-ends", (t.Put(IT, "deck", end="bottom"),))
    game = doing(t.Call(choose(your("soul"))), later, mine={"soul": [BEE]}).place("back-left")
    until(game, "main", 4)
    assert (board(game.attacker), deck(game)[-1]) == ({}, BEE)


def test_a_choice_for_each_different_name():
    flip = t.TurnFaceUp(t.Choose(your("damage"), for_each=t.DifferentNames(your("rear-guard"))))
    game = doing(flip, mine={"front_left": ANT, "back_left": ANT, "back_right": BEE, "face_down": 4})
    assert len(game.attacker.face_up_damage) == 2


def test_a_draw_for_each_card_turned_or_unlocked():
    effects = (
        t.Unlock(your("locked")),
        t.Draw(2, for_each=t.Affected("unlocked")),
        t.TurnFaceDown(your("damage")),
    )
    me = doing(*effects, mine={"back_left": ANT, "locked": ["back-left"], "damage": 2}).attacker
    assert (me.hand_size, len(me.face_down_damage)) == (2, 2)


def test_a_vanguard_is_not_offered_to_an_effect_that_cannot_move_it():
    game = doing(
        t.Put(t.Choose(your(("vanguard", "rear-guard")), up_to=True), "hand"), mine={"back_left": ANT}
    )
    assert game.offered == [ANT]


def test_a_limit_on_the_sum_of_grades():
    take = t.Put(t.Choose(your("soul"), 3, up_to=True, max_total_grade=3), "hand")
    assert doing(take, mine={"soul": [ANT, BEE, COW, COW, DOE]}).choose(COW).offered == [ANT, BEE]


def test_the_opponent_chooses_among_their_own():
    game = doing(
        t.AsOpponent((t.Retire(choose(your("rear-guard"))),)),
        t.Draw(),
        theirs={"back_left": ANT, "front_left": BEE},
    )
    assert game.asking == (1, "choose")
    assert (names(game.choose(ANT).defender.drop), game.attacker.hand_size) == ([ANT], 1)


@pytest.mark.parametrize("their_deck", [[DOE], [ANT, BEE]])
def test_the_opponent_chooses_among_cards_revealed_from_your_deck(their_deck):
    game = doing(
        t.Reveal(t.Top(2)),
        t.AsOpponent((t.Put(choose(t.Looked()), "hand"),)),
        mine={"deck_top": [ANT, BEE]},
        theirs={"deck": their_deck},
    )
    assert (game.asking, game.offered, game.defender.found) == ((1, "choose"), [ANT, BEE], ())
    assert names(game.choose(BEE).attacker.hand) == [BEE]


def test_the_opponent_calls_onto_the_circle_that_was_chosen():
    swap = t.AsOpponent((t.Call(choose(your("drop")), circle_of=t.Affected("selected")),))
    game = doing(t.Select(choose(opposing("rear-guard"))), swap, theirs={"back_left": COW, "drop": [ANT]})
    assert (game.asking, places(game)) == ((1, "place"), ["back-left"])


@pytest.mark.parametrize(("hand", "accepts", "drawn"), [([ANT], True, 0), ([ANT], False, 1), ([], True, 1)])
def test_if_they_do_not(hand, accepts, drawn):
    otherwise = t.If((t.Not((t.Did(),)),), (t.Draw(),))
    game = doing(t.AsOpponent((may(DISCARD),)), otherwise, theirs={"hand": hand})
    game.accept() if accepts else game.skip("may")
    if hand and accepts:
        game.choose(ANT)
    assert game.attacker.hand_size == drawn


def test_to_accept_an_effect_on_no_cards_is_to_do_it():
    assert doing(may(t.Shuffle()), t.If((t.Did(),), (t.Draw(),))).accept().attacker.hand_size == 1


def test_a_cost_in_the_middle_of_an_ability():
    effects = t.SoulCharge(), t.Pay((t.SoulBlast(1),)), t.If((t.Did(),), (t.Draw(),))
    assert doing(*effects).pay().attacker.hand_size == 1
    assert doing(*effects).skip("pay").attacker.hand_size == 0


def test_an_effect_is_repeated_while_its_condition_holds():
    call = t.Call(t.Choose(t.Looked(INSECT), up_to=True), open_only=True)
    again = t.Count(t.Affected("called"), 1), t.Count(t.OpenCircles("you"), 1)
    game = doing(t.Repeat((t.Look(), call, REST_TO_THE_BOTTOM), again), mine={"deck_top": [ANT, COW, BEE]})
    game.choose(ANT).place("back-left").skip("choose")
    assert (game.asking[1], deck(game)[0], deck(game)[-1]) == ("main", BEE, COW)


def test_drawing_up_to_so_many_may_stop_after_any_card():
    assert doing(t.Draw(3, up_to=True)).accept().skip("may").attacker.hand_size == 1
    assert doing(t.Draw(2, up_to=True)).accept().accept().asking == (0, "main")


def test_a_card_bound_face_down_is_its_owners_secret_and_comes_back():
    bind = t.Put(t.Choose(opposing("hand"), at_random=True), "bind", face_down=True)
    game = doing(bind, t.Later("end-begins", (t.Put(IT, "hand"),)), theirs={"hand": [DOE]})
    assert (game.defender.hand_size, names(game.defender.face_down_bind)) == (0, [DOE])
    assert DOE not in repr(game.game.view(0))
    until(game, "ride", 4)
    assert DOE in names(game.defender.hand)
    assert DOE not in repr((game.game.view(0), game.game.events(0)))


def test_only_cards_bound_by_this_card_count():
    own = your("bind", t.Match(bound_by_this=True))
    game = doing(t.Put(t.Top(), "bind"), t.Put(own, "hand"), mine={"bind": [ANT], "deck_top": [BEE]})
    assert (names(game.attacker.bind), names(game.attacker.hand)) == ([ANT], [BEE])


@pytest.mark.parametrize(("nullified", "strength"), [(False, 10000 + 5000), (True, 10000)])
def test_damage_by_an_effect_is_checked(nullified, strength):
    theirs = {"vanguard": "Knight of Silence, Gallatin", "deck_top": [CRITICAL]}
    game = doing(t.DealDamage(triggers_nullified=nullified), t.Draw(), theirs=theirs)
    assert (game.defender.damage, power_of(game.defender), game.attacker.hand_size) == (1, strength, 1)


def test_v28_an_especial_counter_blast_takes_only_its_own_kind():
    ability = act(cost=t.CounterBlast(2, INSECT), do=t.Draw())
    assert play(ability, mine={"damage": [ANT, COW, COW]}).refusal("act", "Hero", at="vanguard") == "V28"
    game = play(ability, mine={"damage": [ANT, COW, BEE]}).act("Hero")
    assert names(game.attacker.face_up_damage) == [COW]


def test_v27_parts_of_a_cost_cannot_share_a_card():
    ability = act(
        cost=(t.Put(choose(your("hand")), "soul"), t.Put(choose(your("hand", INSECT)), "drop")), do=t.Draw()
    )
    assert play(ability, mine={"hand": [ANT]}).refusal("act", "Hero", at="vanguard") == "V27"
    game = play(ability, mine={"hand": [ANT, COW]}).act("Hero")
    assert game.offered == [COW]
    assert (names(game.choose(COW).choose(ANT).attacker.soul), names(game.attacker.drop)) == ([COW], [ANT])


def test_v27_this_unit_cannot_pay_twice_nor_can_one_part_feed_the_next():
    mine = {"vanguard": COW, "back_left": "Hero"}
    for second in (t.Retire(choose(your("rear-guard"))), t.SoulBlast(1)):
        game = play(act(cost=(t.Put(THIS, "soul"), second), do=t.Draw()), mine=mine)
        assert game.refusal("act", "Hero", at="back-left") in ("V27", "V28")


def test_a_cost_of_two_named_units_needs_both():
    both = t.Together((choose(your("rear-guard", named(ANT))), choose(your("rear-guard", named(BEE)))))
    ability = act(cost=t.Put(both, "soul"), do=t.Draw())
    assert (
        play(ability, mine={"back_left": ANT, "front_left": ANT}).refusal("act", "Hero", at="vanguard")
        == "V27"
    )
    assert names(play(ability, mine={"back_left": ANT, "front_left": BEE}).act("Hero").attacker.soul) == [
        ANT,
        BEE,
    ]


def test_a_cost_of_one_or_more_that_does_two_things_to_them():
    cost = t.Rest(t.Choose(your("rear-guard"), or_more=True)), t.Lock(IT)
    gain = t.Give(THIS, (t.Power(1000),), "turn", t.Affected("paid"))
    game = doing(gain, cost=cost, mine={"back_left": ANT, "front_left": BEE, "back_right": COW})
    assert game.refusal("pass") == "V27"
    game.choose(ANT).choose(COW).skip("choose")
    assert (sorted(game.attacker.locked), power_of(game.attacker)) == (["back-left", "back-right"], 12000)


def test_a_cost_from_the_top_of_the_deck_needs_that_many_cards():
    ability = auto(when=ATTACKS, cost=t.Put(t.Top(3), "drop"), do=power(1000, "battle"))
    assert not play(ability, mine={"deck": 2}, phase="battle").attack().logged("ability")
    assert len(play(ability, phase="battle").attack().pay().attacker.drop) == 3


def test_three_revealed_copies_are_all_known():
    game = doing(t.Reveal(t.Choose(your("hand"), 3)), mine={"hand": [ANT, ANT, ANT, BEE]})
    game.choose(ANT).choose(ANT).choose(ANT)
    assert names(game.game.view(1).players[0].hand) == [ANT] * 3


def test_v31_a_mate_from_the_soul_is_one_that_the_leader_names():
    join = t.Legion(choose(your("soul", t.Match(legions_with=THIS))))
    game = play(act(do=join), legion(COW, BEE), mine={"soul": [ANT, BEE]}).act("Hero", 1)
    assert board(game.attacker) == {"mate": BEE}


def test_v31_a_mate_can_be_retired_but_not_its_leader():
    leader = invented("Leader", legion(BEE), grade=3)
    game = doing(t.Retire(opposing("vanguard")), theirs={"vanguard": "Leader", "mate": BEE}, cards=[leader])
    assert (names(game.defender.drop), board(game.defender)) == ([BEE], {})


def test_a_rear_guard_made_vanguard_does_not_ride():
    old = invented("Old", auto(when=t.When("ridden", THIS), do=t.Draw()), grade=2)
    game = doing(
        t.MakeVanguard(THIS),
        mine={"vanguard": "Old", "back_left": "Hero", "rested": ["back-left"]},
        cards=[old],
    )
    me = game.attacker
    assert (me.circles["vanguard"].rested, names(me.soul), me.hand_size) == (True, ["Old"], 0)
