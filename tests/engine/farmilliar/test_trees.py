"""Trees that do not ship: each is played exactly or refused, and no loop hangs the engine or the bot."""

import pytest

from engine.core.errors import NotAutomated
from engine.core.messages import UNFINISHED
from engine.farmilliar.abilities import phrases as p
from engine.farmilliar.abilities import trees as t
from engine.farmilliar.faces import Face
from tests.engine.farmilliar.script import bearing, combat, position, side


def beast(*abilities):
    return p.farmilliar("Odd", 2, 2, *abilities)


@pytest.mark.parametrize(
    "face",
    [
        p.farmilliar("Odd", 1, 0),
        beast(p.has(p.BEARER, p.WARD)),
        beast(t.Instant((t.Draw(),))),
        beast(p.activate(t.Spend())),
        beast(p.has(t.Each("you", max_strength=2), t.Strength(1))),
        beast(p.when(p.SUMMONED, t.Damage(p.FOE, 1))),
        beast(p.activate(t.Damage(p.IT, 1))),
        beast(p.activate(t.Heal(t.Choose(p.YOURS, 2)), t.Damage(p.IT, 1))),
        beast(p.activate(t.Flip((t.Heal(p.ONE_OF_YOURS),)), t.Damage(p.IT, 1))),
        beast(p.activate(t.Draw(), cost=t.Discard("opponent"))),
        beast(p.activate(t.Draw(), cost=t.Damage(p.AN_OPPOSING, 1))),
        beast(p.activate(t.Sacrifice(p.AN_OPPOSING))),
        beast(p.activate(t.Roll((p.on(1, 3, t.Draw()), p.on(3, 6, t.Draw()))))),
        beast(p.activate(t.Roll((p.on(4, 2, t.Draw()),)))),
        p.item("Odd", p.has(p.THIS, p.WARD)),
        p.curse("Odd", p.activate(t.Sacrifice(p.BEARER))),
        p.spell("Odd", t.Heal(p.THIS)),
        beast(p.when(p.DIES, t.Heal(p.THIS))),
        beast(p.activate(t.Retrieve())),
        Face(key="Odd", name="Odd", kind="item", strength=1),
        Face(key="Odd", name="Odd", kind="spell", abilities=(p.has(p.YOURS, p.WARD),)),
    ],
)
def test_a_tree_without_an_exact_meaning_is_not_automated(face):
    with pytest.raises(NotAutomated, match="Odd"):
        position(side(hand=["Odd"]), cards=[face])


def test_a_curse_is_activated_by_the_player_who_played_it():
    pin = p.curse("Pin", p.activate(t.Damage(p.BEARER, 1)))
    game = position(side("1/3"), side(bearing("1/3", "Pin")), cards=[pin]).activate("Pin")
    assert (game.field(0), game.field(1)) == ({"1/3": (1, 3)}, {"1/3": (1, 2)})
    game.end_turn().refuses("F3", "activate", "Pin")


def test_a_spell_cannot_pay_for_itself():
    dear = p.spell("Dear", t.Draw(), cost=t.Discard("you"))
    position(side(hand=["Dear"]), phase="finishing", cards=[dear]).refuses("H2", "cast", "Dear")


def test_a_death_that_takes_endurance_from_others_kills_them_too():
    keystone = p.farmilliar("Keystone", 0, 1, p.has(p.YOUR_OTHERS, t.Endurance(1)))
    game = combat(side("5/5"), side("Keystone", bearing("1/1", damage=1)), cards=[keystone])
    assert game.attack("5/5", "Keystone").field(1) == {}


def test_a_gift_until_your_next_turn_given_on_the_opponents_ends_with_that_turn():
    wary = beast(p.when(t.Comes("turn-begins", "opponent"), p.until_your_next_turn(p.THIS, t.Strength(1))))
    game = position(None, side("Odd"), cards=[wary])
    assert [game.field(1)["Odd"], game.end_turn().field(1)["Odd"]] == [(3, 2), (2, 2)]


def test_the_bot_walks_away_from_an_endless_loop():
    tireless = p.farmilliar(
        "Odd", 5, 1, p.when(t.Happens("wins", p.THIS), t.Heal(p.FOE), t.AttackAgain(p.THIS))
    )
    game = combat(side("Odd"), side("1/2"), cards=[tireless])
    for _ in range(100):
        if game.view.turn == 3:
            game.game.apply(game.bot())
    assert game.view.turn == 4


def test_effects_that_pile_up_end_the_game_as_unfinished():
    again = p.when(t.Happens("attacks", p.THIS), p.this_turn(p.THIS, t.Strength(1)), t.AttackAgain(p.THIS))
    game = combat(side("Odd"), side("0/9999"), cards=[beast(again)])
    while game.outcome is None:
        game.attack("Odd", "0/9999")
    assert game.outcome == UNFINISHED


def test_an_endless_loop_ends_as_unfinished_after_25_000_effects():
    sting = t.Damage(p.THIS, 1)
    masochist = beast(p.activate(sting), p.when(t.Happens("damaged", p.THIS), t.Heal(p.THIS), sting))
    game = position(side("Odd"), cards=[masochist]).activate("Odd")
    assert (game.outcome, len(game.events("damage", "heal"))) == (UNFINISHED, 25_000)
