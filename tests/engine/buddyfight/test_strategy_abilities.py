"""The standard bot and abilities of our own making."""

import pytest

from engine.bots.players import play_out
from engine.buddyfight.abilities import phrases as p
from engine.buddyfight.abilities import trees as t
from tests.engine.buddyfight import script as c
from tests.engine.buddyfight.script import at, danger, dragon, made_up
from tests.engine.buddyfight.test_strategy import choice

ANY_MONSTER = t.Choose(p.anyones("monster"))


def holding(*abilities, foe=None, kind="spell", hand=(), **parts):
    card = made_up("Trick", *abilities, kind=kind)
    return at("main", dragon(hand=["Trick", *hand], **parts), foe, cards=[card])


@pytest.mark.parametrize(
    ("effects", "card"),
    [
        ([t.Put(ANY_MONSTER, "hand")], c.OGRE),
        ([t.Pick(ANY_MONSTER), t.Destroy(p.IT)], c.OGRE),
        ([t.Give(ANY_MONSTER, (t.Defense(-1000),), "turn")], c.OGRE),
        ([t.Give(ANY_MONSTER, (t.Critical(1),), "turn")], c.DAGGER),
        ([t.Give(ANY_MONSTER, (t.Cannot("be-destroyed"),), "turn")], c.DAGGER),
        ([t.Rest(ANY_MONSTER)], c.OGRE),
    ],
)
def test_good_effects_go_to_its_own_cards_and_bad_ones_to_the_opponent_s(effects, card):
    game = holding(p.spell(*effects), left=c.DAGGER, foe=danger(left=c.OGRE))
    assert choice(game.cast("Trick"))[1] == card


def test_it_stops_short_where_it_may():
    game = holding(p.spell(t.Destroy(t.Choose(p.anyones("monster"), 2, up_to=True))), left=c.DAGGER)
    assert choice(game.cast("Trick")) == ("pass",)


def test_it_pays_what_is_worth_it_but_never_its_last_life():
    def offered(cost, life):
        return choice(holding(p.spell(t.May((t.Draw(2),), (t.PayLife(cost),))), life=life).cast("Trick"))[0]

    assert [offered(1, 10), offered(6, 10), offered(1, 1)] == ["pay", "pass", "pass"]


def test_as_the_opponent_it_buys_off_a_threat_that_is_worth_it():
    def threatened(damage):
        ransom = t.May((), (t.PayGauge(3),), (t.DealDamage(damage),), by_opponent=True)
        return choice(holding(p.spell(ransom), foe=danger(gauge=3)).cast("Trick"))[0]

    assert [threatened(1), threatened(5)] == ["pass", "pay"]


def test_it_takes_the_mode_that_wins():
    def mode(life):
        either = t.Either((t.Mode((t.Draw(3),)), t.Mode((t.DealDamage(1),))))
        return choice(holding(p.spell(either), foe=danger(life=life)).cast("Trick"))[1]

    assert [mode(10), mode(1)] == ["1", "2"]


def test_it_casts_a_spell_only_while_its_condition_holds():
    spell = p.spell(t.If((t.LifeAtMost("you", 4),), (t.Draw(3),)))
    assert [choice(holding(spell, life=life))[0] for life in (4, 5)] == ["cast", "pass"]


def test_it_does_not_mill_its_last_card():
    spell = p.spell(t.Put(t.Top(5), "gauge"))
    assert [choice(holding(spell, deck=deck))[0] for deck in (6, 5)] == ["cast", "pass"]


def test_it_answers_damage_that_would_kill():
    moment = p.only_if(t.Responding(t.Trigger("would-be-damaged", "you")))
    ward = made_up("Ward", moment, p.cast_cost(t.PayGauge(2)), p.counter(t.Reduce(1)), kind="spell")

    def struck(life):
        game = at("attack", dragon(left=c.DAGGER), danger(hand=["Ward"], gauge=2, life=life), cards=[ward])
        return choice(game.attack("left", "fighter").passes("counter"))[0]

    assert [struck(2), struck(10)] == ["cast", "pass"]


@pytest.mark.parametrize(
    "ability",
    [
        p.when_this("enters", t.RockPaperScissors((t.DealDamage(1),))),
        p.when_this("enters", t.GainLife(1), t.Put(p.THIS, "hand")),
        t.Act((t.GainLife(2), t.Put(p.THIS, "hand"))),
        p.when_this("attacks", t.May((t.Stand(p.THIS),))),
    ],
)
def test_two_of_them_finish_a_game_that_could_go_round_for_ever(ability):
    game = holding(ability, kind="monster", foe=danger(left=c.WIZARD)).game
    play_out(game, ("standard", "standard"), "seed")
    assert game.outcome.result == "win"
