"""The `standard` bot weighs abilities by what they do, on the starter cards and on home-made ones."""

import pytest

from engine.core.boards import UNKNOWN
from engine.core.messages import Action
from engine.farmilliar.abilities import trees as t
from engine.farmilliar.abilities.phrases import (
    BEARER,
    CANNOT_ATTACK,
    FOE,
    SUMMONED,
    THIS,
    YOURS,
    activate,
    charm,
    curse,
    farmilliar,
    has,
    spell,
    when,
)
from tests.engine.farmilliar.script import INSIGHT, bearing, combat, position, side

PASS = Action(0, "pass")


@pytest.mark.parametrize("name", ["Wasting Hex", "Muddy Boots", "Frog's Legs"])
def test_it_does_not_curse_what_it_is_about_to_kill(name):
    assert position(side("5/3", hand=[name]), side("4/1")).bot() == PASS
    assert position(side("1/3", hand=[name]), side("6/3")).bot().card == name


def test_it_keeps_a_boost_when_its_attackers_will_do_without():
    own = side("5/2", "5/2", "1/2", "1/2", hand=["Midnight Stampede", "1/1", "1/1"])
    assert position(own, side("3/2")).summon("1/1", "1/1").bot() == PASS
    assert position(own, side("6/2")).summon("1/1", "1/1").bot().card == "Midnight Stampede"


def test_it_spends_a_spell_on_what_its_attackers_would_kill_only_if_that_frees_one_for_a_token():
    assert position(side("5/2", "5/2", "1/2", hand=["Marsh Fire"]), side("4/2")).bot() == PASS
    assert position(side("5/2", "5/2", hand=["Marsh Fire"]), side("4/2")).bot().card == "Marsh Fire"


def test_it_wounds_a_foe_with_a_spell_so_that_its_attackers_can_finish_it():
    game = position(side("4/2", "4/2", hand=["Marsh Fire"]), side("3/3", tokens=[INSIGHT]))
    assert game.bot().card == "Marsh Fire"


def test_it_does_not_pile_strength_on_one_that_has_ample():
    assert position(side("9/4", "3/2", hand=["Darning Needle"])).bot().to == "3/2"


def test_it_attacks_with_a_farmilliar_before_it_sacrifices_it():
    own = side("2/1", "2/1", hand=["Toll the Drowned Bell"], graveyard=["Marsh Fire"] * 3)
    game = position(own, side("1/2", tokens=[INSIGHT, "Token of Memory", "Token of Calling"]))
    assert game.bot() == PASS
    assert game.go_on().go_on().bot().card == "Toll the Drowned Bell"


def test_it_does_not_count_on_killing_what_has_a_last_chance():
    assert combat(side("5/2"), side(bearing("4/1", "Lucky Horseshoe"), "3/1")).bot().to == "3/1"


def test_it_does_not_attack_the_player_with_one_that_would_suffer_for_it():
    assert combat(side(bearing("4/2", "Muddy Boots"), "2/2")).bot().at == "2/2"


def test_it_discards_a_useless_card_before_a_curse_that_has_no_bearer_yet():
    junk = spell("Junk", t.Discard("you"))
    game = position(side(hand=["Heron Augur", "Frog's Legs", "Junk"], deck=()), cards=[junk])
    assert game.summon("Heron Augur").bot().card == "Junk"


@pytest.mark.parametrize("ability", [has(YOURS, t.Endurance(-3)), when(SUMMONED, t.Destroy(YOURS))])
def test_it_does_not_summon_what_would_kill_its_own_field(ability):
    plague = farmilliar("Plague", 3, 3, ability)
    assert position(side("3/2", "3/3", hand=["Plague"]), cards=[plague]).bot() == PASS


def test_it_summons_the_one_whose_ability_helps_before_the_one_whose_ability_hurts():
    cards = [
        farmilliar("Thief", 3, 3, when(t.Comes("turn-ends", "you"), t.Discard("you"))),
        farmilliar("Giver", 3, 3, when(t.Comes("turn-ends", "you"), t.Draw())),
    ]
    assert position(side(hand=["Thief", "Giver"]), cards=cards).bot().card == "Giver"


def test_it_does_not_disarm_its_field_for_a_small_gain():
    pact = activate(t.Discard("opponent"), t.Give(YOURS, (CANNOT_ATTACK,), "leaves-play"))
    assert position(side("Monk", "1/2"), side(hand=3), cards=[farmilliar("Monk", 3, 1, pact)]).bot() == PASS


def test_it_plays_a_card_for_what_that_sets_off_and_holds_one_that_the_opponent_waits_for():
    cards = [
        curse("Trifle"),
        charm("Idol", when(t.Comes("plays-curse", "you"), t.BreakToken())),
        farmilliar("Spy", 1, 1, when(t.Comes("casts", "opponent"), t.Draw(3))),
    ]
    assert (
        position(side(bearing("1/2", "Idol"), hand=["Trifle"]), side("5/5"), cards=cards).bot().card
        == "Trifle"
    )
    assert position(side(hand=["Read the Tea Leaves"]), side("Spy"), cards=cards).bot() == PASS


def test_it_loses_a_fight_for_what_attacking_gives():
    cards = [charm("Horn", when(t.Happens("attacks", BEARER), t.Draw(2)))]
    assert combat(side(bearing("1/4", "Horn")), side("5/5"), cards=cards).bot().do == "attack"


def test_it_does_not_attack_what_destroys_its_attacker():
    cards = [farmilliar("Basilisk", 1, 3, when(t.Happens("attacked", THIS), t.Destroy(FOE)))]
    assert combat(side("5/5"), side("Basilisk"), cards=cards).bot() == PASS


def test_it_stops_fetching_cards_once_it_has_more_than_it_could_play():
    def with_others(count):
        return position(side(hand=["Read the Tea Leaves", *[UNKNOWN] * count]), phase="finishing").bot()

    assert (with_others(3).card, with_others(14)) == ("Read the Tea Leaves", PASS)
