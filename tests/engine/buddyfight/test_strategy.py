import pytest

from engine.bots.players import play_out
from engine.bots.runs import Run
from engine.buddyfight.abilities import phrases as p
from engine.buddyfight.abilities import trees as t
from engine.buddyfight.rules import BUDDYFIGHT
from engine.buddyfight.starter import TRIAL_DECKS
from tests.engine.buddyfight import script as c
from tests.engine.buddyfight.script import at, danger, dragon, made_up, side


def choice(script):
    decision = script.game.decision
    action = BUDDYFIGHT.standard_choice(script.game.view(decision.seat), decision)
    return tuple(filter(None, (action.do, action.card, action.at, action.to)))


@pytest.mark.parametrize("trial", TRIAL_DECKS, ids=lambda trial: trial.code)
def test_it_beats_random(trial):
    run = Run("buddyfight", (trial.deck, trial.deck), ("standard", "random"), "test")
    assert sum(run.play(index).record.outcome.winner == 0 for index in range(40)) >= 38


def test_it_charges_a_card_that_its_flag_cannot_use():
    assert choice(at("start", dragon(hand=[c.DAGGER, c.GRIFFIN, c.PUNISHER]), turn=1)) == (
        "charge",
        c.GRIFFIN,
    )


def test_it_does_not_charge_itself_out_of_cards():
    assert choice(at("start", dragon(hand=[c.GRIFFIN], deck=2))) == ("pass",)


def test_it_does_not_charge_the_card_that_would_win():
    def charged(life):
        return choice(
            at("start", dragon(hand=[c.PUNISHER, c.DAGGER], gauge=3, deck=[c.RAPIER, 20]), danger(life=life))
        )[1]

    assert charged(10) == c.PUNISHER != charged(4)


def test_it_trades_idle_cards_for_new_ones_but_not_its_shields():
    def holding(*cards):
        return choice(at("main", dragon(hand=[c.GRIMOIRE, *cards], life=1)))

    assert holding(c.ENERGY, c.PUNISHER, c.GRIMOIRE) == ("cast", c.GRIMOIRE)
    assert holding(c.SHIELD, c.SHIELD, c.ENERGY) == ("pass",)


def test_it_fills_the_centre_unless_an_item_needs_it_empty():
    assert choice(at("main", dragon(hand=[c.BRONZE])))[-1] == "centre"
    assert choice(at("main", dragon(hand=[c.BRONZE], item=c.DRAGOBRAVE)))[-1] in ("left", "right")


def test_it_takes_the_life_of_a_buddy_call():
    assert choice(at("main", dragon(buddy=c.DAGGER, hand=[c.DAGGER])))[0] == "buddy-call"


def test_it_spends_the_first_turn_s_attack_on_its_largest_critical():
    assert choice(at("attack", danger(left=c.EAGLE, right=c.GRIFFIN), turn=1))[1] == c.GRIFFIN


def test_it_links_just_enough_to_break_the_centre():
    game = at(
        "attack",
        dragon(left=c.DAGGER, right=c.BEAR_TRAP, item=c.DRAGOBRAVE),
        danger(centre=c.HELLHOUND, life=3),
    )
    assert choice(game) == ("link", "left+right", "centre")


def test_it_goes_for_the_win_and_not_for_a_monster():
    game = at("attack", dragon(left=c.RAPIER, right=c.EXTREME), danger(left=c.GRIFFIN, life=3))
    assert choice(game)[-1] == "fighter"


def test_it_shields_a_killing_blow_but_not_a_scratch():
    def attacked(life):
        return at("attack", danger(left=c.EAGLE), danger(hand=[c.CIRCLE], life=life)).attack(
            "left", "fighter"
        )

    assert (choice(attacked(1)), choice(attacked(10))) == (("cast", c.CIRCLE), ("pass",))


def test_it_casts_dragoenergy_only_where_that_changes_the_battle():
    def attacked(by):
        return at("attack", danger(left=by), dragon(left=c.DAGGER, hand=[c.ENERGY])).attack("left", "left")

    assert (choice(attacked(c.OGRE)), choice(attacked(c.GRIFFIN))) == (("cast", c.ENERGY), ("pass",))


def test_it_keeps_a_weapon_standing_for_drill_bunker():
    game = at("attack", danger(item=c.BOULDER, hand=[c.BUNKER], gauge=2), dragon(life=4))
    assert choice(game) == ("pass",)
    assert choice(game.passes("attack")) == ("cast", c.BUNKER)


def test_it_moves_into_the_centre_to_defend():
    assert choice(at("attack", danger(left=c.OGRE), dragon(left=c.BLADE_WING)))[-1] == "centre"


def test_it_never_replaces_a_card_with_lifelink_lose():
    game = at("main", side("Ancient World", left=c.REVOLTED, hand=[c.JAEGER, c.DEFORES], gauge=5))
    assert choice(game) == ("pass",)


def test_it_stops_using_an_act_that_costs_nothing():
    spring = made_up("Spring", t.Act((t.GainLife(1),)), t.Act((t.Give(p.THIS, (t.Power(1000),), "turn"),)))
    game = at("main", dragon(left="Spring"), cards=[spring]).game
    play_out(game, ("standard", "standard"), "seed")
    assert game.outcome.result == "win"


def test_it_keeps_its_only_monster_while_there_is_room_for_it():
    def charged(**field):
        return choice(at("start", dragon(hand=[], deck=[c.FLARE, 20], gauge=2, buddy_called=True, **field)))

    assert (charged(), charged(left=c.JAMADHAR)) == (("pass",), ("charge", c.FLARE))


def test_it_keeps_a_draw_spell_once_it_can_be_cast():
    def charged(life):
        hand = [c.SURVIVAL, c.OGRE, c.EAGLE]
        return choice(at("start", danger(hand=hand, deck=[c.GRIFFIN, 20], gauge=1, life=life)))[1]

    assert (charged(9), charged(5)) == (c.SURVIVAL, c.EAGLE)


def test_it_gives_up_a_monster_for_a_wall_against_a_killing_blow():
    def called(life):
        own = danger(right=c.CERBERUS, item=c.BOULDER, hand=[c.MINOTAUR], life=life)
        return choice(at("main", own, dragon(right=c.GIGANT, item=c.FEARLESS)))

    assert (called(6), called(7)) == (("call", c.MINOTAUR, "centre"), ("pass",))


def test_it_does_not_wall_in_the_item_that_would_win():
    def area(foe_s_life):
        own = danger(left=c.OGRE, item=c.BOULDER, hand=[c.MINOTAUR], life=1)
        return choice(at("main", own, dragon(life=foe_s_life)))[-1]

    assert (area(7), area(8)) == ("right", "centre")


def test_it_leaves_the_centre_to_the_sturdier_of_two_monsters():
    game = at("main", danger(hand=[c.GRIFFIN, c.WIZARD]))
    for _ in range(2):
        game.call(*choice(game)[1:])
    assert game.game.view(0).players[0].areas["centre"].card.key == c.WIZARD


def test_it_spends_no_shield_on_a_monster_that_the_next_attack_would_destroy():
    def attacked(**others):
        game = at("attack", danger(left=c.OGRE, **others), danger(left=c.GRIFFIN, hand=[c.CIRCLE]))
        return choice(game.attack("left", "left"))

    assert (attacked(), attacked(right=c.EAGLE)) == (("cast", c.CIRCLE), ("pass",))


def test_it_calls_no_monster_whose_lifelink_would_kill_it_if_another_will_do():
    def called(life):
        cards = [made_up("Linked", t.Lifelink(2), size=2, critical=4), made_up("Plain", size=2, critical=2)]
        return choice(at("main", dragon(hand=["Linked", "Plain"], life=life), cards=cards))[1]

    assert (called(3), called(2)) == ("Linked", "Plain")
