"""Trees that do not ship: each is played exactly or refused, and none hangs the engine or the bot."""

from typing import Annotated, Literal, get_args, get_origin, get_type_hints

import pytest
from msgspec import structs

from engine.bots.runs import play_out
from engine.core.decks import Deck
from engine.core.errors import NotAutomated
from engine.core.game import start
from engine.core.messages import UNFINISHED
from engine.core.randomness import Stream
from engine.core.trees import Node
from engine.farmilliar.abilities import phrases as p
from engine.farmilliar.abilities import trees as t
from engine.farmilliar.abilities.checks import is_playable
from engine.farmilliar.abilities.wording import describe
from engine.farmilliar.faces import Face
from tests.engine.farmilliar.probe import places
from tests.engine.farmilliar.script import RULES, bearing, combat, plain, position, side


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
        Face(key="Odd", name="Odd", kind="spell"),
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


def any_value(hint, chance):
    """Of a type of the vocabulary, with small numbers and short tuples."""
    meta = get_args(hint)[1] if get_origin(hint) is Annotated else None
    hint = get_args(hint)[0] if meta else hint
    if hint in (type(None), bool, str):
        return {bool: chance.below(4) == 0, str: "2/2"}.get(hint)
    if hint is int:
        return max(meta.ge, -2) + chance.below(4)
    if isinstance(hint, type) and issubclass(hint, Node):
        hints = get_type_hints(hint, include_extras=True)
        wanted = [field.name for field in structs.fields(hint) if field.required or chance.below(4) == 0]
        return hint(**{name: any_value(hints[name], chance) for name in wanted})
    choices = get_args(hint)
    if get_origin(hint) is tuple:
        return tuple(any_value(choices[0], chance) for _ in range(1 + chance.below(2)))
    choice = choices[chance.below(len(choices))]
    return choice if get_origin(hint) is Literal else any_value(choice, chance)


def invented_deck(chance):
    faces = []
    while len(faces) < 30:
        kind = ("farmilliar", "charm", "farmilliar", "curse", "spell", "item")[len(faces) % 6]
        figures = (
            {"strength": chance.below(4), "endurance": 1 + chance.below(3)} if kind == "farmilliar" else {}
        )
        name = f"Card {len(faces)}"
        face = Face(key=name, name=name, kind=kind, abilities=(any_value(t.Ability, chance),), **figures)
        faces += [face] * is_playable(face)
    return Deck("Invented", (*((face, 1) for face in faces), (plain("2/2"), 4)))


@pytest.mark.parametrize("seed", [str(seed) for seed in range(40)])
def test_random_cards_are_worded_and_played_to_the_end(seed):
    deck = invented_deck(Stream(seed))
    for face, _ in deck.cards:
        assert describe(face.abilities[0]).endswith((".", ".)"))
    game = start(RULES, [deck, deck], seed)
    play_out(game, ["standard", "random"], seed)
    found, believed = places(game.state)
    assert (found, game.outcome.rule in ("F8", "H8")) == (believed, True)
