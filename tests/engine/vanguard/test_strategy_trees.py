"""The standard bot with invented abilities, where every player would agree on the move."""

import pytest

from engine.vanguard.abilities import phrases as p
from engine.vanguard.abilities import trees as t
from engine.vanguard.zones import DECK, GUARDIAN, HAND, REAR_GUARD, VANGUARD
from tests.engine.vanguard.script import (
    CRITICAL,
    RP_6K_G0,
    RP_8K_G1,
    RP_10K_G2,
    RP_10K_G3,
    invented,
    names,
    position,
    side,
)

STOPS = ("ride", "attack")


def played(script, until=STOPS):
    game = script.game
    while (decision := game.decision) and decision.prompt not in until:
        game.apply(game.rules.standard_choice(game.view(decision.seat), decision))
    return script


def main_phase_with(ability, *, foe=None, vanguard=RP_10K_G3, **places):
    me = side(vanguard, back_centre="Tester", **places)
    return played(position(me, foe, phase="main", cards=[invented("Tester", ability)]))


def test_it_harms_the_opponents_unit_when_it_may_choose_any():
    ability = p.act(cost=t.CounterBlast(1), do=t.Retire(p.choose(t.Cards("each", (REAR_GUARD,)))))
    game = main_phase_with(ability, foe=side(front_left=RP_10K_G2, back_left=RP_6K_G0), damage=1)
    assert (names(game.defender.drop), game.attacker.drop) == ([RP_10K_G2], ())


def test_it_looks_at_what_becomes_of_a_card_that_it_only_picks_out():
    effects = (t.Select(p.choose(t.Cards("each", (REAR_GUARD,)))), t.Draw(), t.Lock(t.It()))
    game = main_phase_with(p.act(cost=t.CounterBlast(1), do=effects), foe=side(back_left=RP_6K_G0), damage=1)
    assert (list(game.defender.locked), game.attacker.locked) == (["back-left"], {})


def test_it_pays_nothing_for_an_effect_whose_condition_fails():
    ability = p.act(cost=t.CounterBlast(1), do=t.If((p.vanguard_is("Kagero"),), (t.Draw(),)))
    assert main_phase_with(ability, damage=1).logged("ability") == []


@pytest.mark.parametrize(("once_a_turn", "uses"), [(False, 0), (True, 1)])
def test_it_does_not_loop_on_a_free_ability(once_a_turn, uses):
    ability = t.Act((REAR_GUARD,), (p.power(5000, "turn"),), once_a_turn=once_a_turn)
    assert len(main_phase_with(ability).logged("ability")) == uses


def test_it_breaks_off_a_loop_of_costs_that_undo_themselves():
    unflip = t.TurnFaceUp(p.your("damage"))
    game = main_phase_with(p.act(cost=t.CounterBlast(1), do=(p.power(5000, "turn"), unflip)), damage=1)
    assert (game.outcome, game.asking) == (None, (0, "attack"))


def test_it_does_not_take_its_sixth_damage_for_cards():
    ability = p.act(cost=t.Put(t.Top(), "damage"), do=t.Draw(3))
    assert main_phase_with(ability, damage=5).logged("ability") == []


@pytest.mark.parametrize(("hand", "uses"), [([], 1), ([RP_10K_G3], 0)])
def test_it_gives_up_a_unit_only_for_a_ride_that_it_lacks(hand, uses):
    ability = p.act(cost=t.Put(p.THIS, "soul"), do=p.search(t.Match(min_grade=3)))
    game = main_phase_with(ability, vanguard=RP_10K_G2, hand=hand, deck_top=[RP_10K_G3])
    assert len(game.logged("ability")) == uses


@pytest.mark.parametrize(("top", "is_kept"), [(CRITICAL, True), (RP_8K_G1, False)])
def test_it_keeps_only_a_trigger_on_top(top, is_kept):
    scry = (t.Look(), t.Put(t.It(), DECK, end="top-or-bottom"))
    game = main_phase_with(p.auto(when=t.When("main-begins", "you"), do=scry), deck_top=[top])
    assert (game.game.state.players[0].deck[-1].key == top) == is_kept


@pytest.mark.parametrize(("damage", "rides"), [(4, 1), (3, 0)])
def test_it_break_rides_once_its_limit_break_works(damage, rides):
    bonus = p.power(10000, "turn", to=p.choose(p.your(VANGUARD)))
    ability = p.auto(when=p.ridden_by(p.clan("Royal Paladin")), do=bonus, limit_break=4)
    breaker = invented("Breaker", ability, grade=3, power=11000)
    game = position(side("Breaker", hand=[RP_10K_G3], damage=damage), phase="ride", cards=[breaker])
    assert len(played(game, until=["main"]).logged("ride")) == rides


def test_it_calls_a_wall_from_the_deck_against_a_lethal_attack():
    ability = p.auto(when=p.placed_on(GUARDIAN), cost=t.CounterBlast(1), do=t.CallToGuard(t.Top(3)))
    defender = side(damage=5, hand=["Wall"], deck_top=[CRITICAL, RP_6K_G0, RP_8K_G1])
    game = position(side(front_left=RP_10K_G3), defender, cards=[invented("Wall", ability, shield=0)])
    assert played(game.attack("front-left")).last_strike[0] == "miss"


def test_it_does_not_take_an_ability_of_a_checked_cards_copy_for_a_trigger():
    weaken = p.power(-5000, "turn", to=p.choose(p.opposing((VANGUARD, REAR_GUARD))))
    ability = p.auto(on=VANGUARD, when=p.drive_reveals(t.Match()), do=weaken)
    game = position(
        side("Tester", deck_top=["Tester"]), side(back_left=RP_6K_G0), cards=[invented("Tester", ability)]
    )
    assert played(game.attack()).last_strike == ("hit", 7000, 5000)


def test_it_gives_up_its_worst_card_when_the_opponent_makes_it_choose():
    ability = p.auto(when=p.ATTACKS, do=t.AsOpponent((t.Put(p.choose(p.your(HAND)), "drop"),)))
    game = position(side("Tester"), side(hand=[CRITICAL, RP_8K_G1]), cards=[invented("Tester", ability)])
    assert names(played(game.attack(), until=["guard"]).defender.hand) == [CRITICAL]
