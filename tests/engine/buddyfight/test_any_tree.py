"""Trees also come from users' files. Any of them is either refused, or played without breaking the game."""

import pytest
from msgspec import inspect

from engine.buddyfight.abilities import trees as t
from engine.buddyfight.abilities.limits import is_playable
from engine.buddyfight.abilities.wording import describe
from engine.buddyfight.starter import CARDS
from engine.core.decks import Deck
from engine.core.game import start
from engine.core.randomness import Stream
from tests.engine.buddyfight.script import PAWN, made_up
from tests.engine.soak import Soak

ABILITY = inspect.type_info(t.Ability)
KINDS = ["monster", "monster", "impact-monster", "item", "spell", "impact"]


def any_of(items, chance):
    return items[chance.below(len(items))]


def invented(shape, chance):
    """A value of a type, with small numbers and, as a rule, the default for what is optional."""
    match shape:
        case inspect.UnionType():
            return invented(any_of(shape.types, chance), chance)
        case inspect.StructType():
            given = [field for field in shape.fields if field.required or chance.below(3) == 0]
            return shape.cls(**{field.name: invented(field.type, chance) for field in given})
        case inspect.VarTupleType():
            return tuple(invented(shape.item_type, chance) for _ in range(any_of([1, 1, 2], chance)))
        case inspect.LiteralType():
            return any_of(shape.values, chance)
        case inspect.IntType():
            return any_of([-2000, 3000] if shape.le > 100 else [0, 1, 1, 2], chance)
        case inspect.BoolType():
            return chance.below(2) == 0
    return "Chess" if isinstance(shape, inspect.StrType) else None


def playable_card(name, chance):
    kind, abilities = any_of(KINDS, chance), []
    for _ in range(12):
        ability = invented(ABILITY, chance)
        assert describe(ability)
        if is_playable(made_up(name, *abilities, ability, kind=kind)):
            abilities.append(ability)
    return made_up(name, *abilities, kind=kind, attributes=("Chess",))


@pytest.mark.parametrize("index", range(24))
def test_invented_cards_keep_every_invariant(index):
    soak = Soak("buddyfight", index, every=5)
    chance = Stream(f"trees {index}")
    cards = [(playable_card(f"Card {number}", chance), 4) for number in range(12)]
    roles = (("flag", ("Dragon World",)), ("buddy", (PAWN,)))
    soak.decks = [Deck("Invented", (*cards, (CARDS["Dragon World"], 1), (CARDS[PAWN], 3)), roles)] * 2
    soak.game = start(soak.rules, soak.decks, soak.seed)
    assert soak.run().game.outcome
