"""Whatever the renderer says is read back as the tree that it came from."""

from typing import Literal, get_args, get_origin

import pytest
from msgspec import structs

from engine.core.randomness import Stream
from engine.core.reading.results import Reading
from engine.core.trees import Node, nodes_in
from engine.farmilliar.abilities import trees as t
from engine.farmilliar.abilities.wording import describe
from engine.farmilliar.reader import read
from engine.farmilliar.rules import FARMILLIAR_BATTLE
from tests.engine.farmilliar.invented import any_ability, any_kind, any_last_wish, hints_of

NAMES = ("Ewe", "Guard", "Dr. O’Hare, the 2nd!", 'Big "Power" Pet', "draw a card")


@pytest.mark.parametrize("face", FARMILLIAR_BATTLE.starter_cards.values(), ids=lambda face: face.name)
def test_a_starter_card_or_token_is_read_as_it_was_written(face):
    assert read(face.name, "\n".join(map(describe, face.abilities)), face.kind) == Reading(face.abilities)


@pytest.fixture(scope="module")
def invented():
    chance = Stream("round trip")
    kinds = [any_kind(chance) for _ in range(2500)]
    limits = [("item", t.Limit(copies)) for copies in range(t.ANY_NUMBER + 1)]
    last_wishes = [("farmilliar", any_last_wish(chance)) for _ in range(150)]
    return [(kind, any_ability(kind, chance, NAMES)) for kind in kinds] + last_wishes + limits


def test_any_valid_tree_is_read_back(invented):
    readings = [
        (each, read(NAMES[n % len(NAMES)], describe(each), kind)) for n, (kind, each) in enumerate(invented)
    ]
    assert [(describe(each), reading) for each, reading in readings if reading != Reading((each,))] == []


def literals_in(hint):
    return (
        get_args(hint) if get_origin(hint) is Literal else [v for a in get_args(hint) for v in literals_in(a)]
    )


def test_the_invented_trees_use_every_field_and_every_word_of_the_vocabulary(invented):
    types = [each for each in vars(t).values() if isinstance(each, type) and Node in each.__bases__]
    fields = [(each, name, hint) for each in types for name, hint, _ in hints_of(each)]
    wanted = {*types, *((each, name) for each, name, _ in fields)}
    wanted |= {(each, name, word) for each, name, hint in fields for word in literals_in(hint)}
    for node in nodes_in(tuple(ability for _, ability in invented)):
        given = [(type(node), name, value) for name, value in structs.asdict(node).items() if value]
        wanted -= {type(node), *given, *(each[:2] for each in given)}
    assert wanted == set()


def test_the_one_chosen_for_a_cost_is_not_worded_as_the_attacker():
    offer = t.May((t.Heal(t.It()),), cost=t.Damage(t.Choose(t.Each("you")), 1))
    ability = t.Triggered(t.Happens("attacks-farmilliar", t.Each("opponent")), (offer,))
    assert describe(ability).endswith("If you do, heal all damage from the Farmilliar last chosen.")
    assert read("Odd", describe(ability), "farmilliar") == Reading((ability,))
