"""What the grammar makes of words on the way to trees. None of it is left in a reading."""

from typing import Final, Literal

from engine.buddyfight.abilities import trees as t
from engine.core.trees import Node, nodes_in

Role = Literal["it", "that", "chosen", "revealed", "destroyed", "discarded"]

ANY: Final = t.Match()
THIS: Final = t.This()

# Stand-ins within trees.


class Mention(t.That, frozen=True):
    """Words that point back at cards, with all that they say of them."""

    role: Role
    like: t.Match = ANY
    whose: t.Whose | None = None


class ThisIn(t.This, frozen=True):
    """The ability's own card, said to be somewhere other than the field."""

    home: t.Home
    host: t.Cards | None = None


class Nullify(t.NullifyPlay, frozen=True):
    what: Literal["spell", "impact", "call"]


class NullifyLifelinkOf(t.NullifyLifelink, frozen=True):
    name: str


class DamageTo(t.EventAmount, frozen=True):
    """The event's amount, if the event is damage to this player."""

    who: t.Player | None


class OfPlay(Node, frozen=True):
    """An ability that makes sense only on a card that is called, cast or equipped, as it says."""

    play: str
    ability: t.Ability


class SelfNamed(Node, frozen=True):
    """An ability that makes sense only if the name that it uses is its card's own."""

    name: str
    ability: t.Ability | OfPlay


Draft = t.Ability | OfPlay | SelfNamed

# The steps of a sentence, in the order of its words. `scoping` works out how far each one reaches.


class Does(Node, frozen=True):
    effects: tuple[t.Effect, ...]


class Holds(Node, frozen=True):
    """Continuously, or for as long as an earlier For says."""

    target: t.Selector
    grants: tuple[t.Grant, ...]
    is_vague: bool = False  # "your monster": all of them, or one?


class Menu(Node, frozen=True):
    """Where the choice among the bullet points comes."""

    count: int | None


class Premise(Node, frozen=True):
    """An event is among its conditions as Responding, and one of several events as AnyOf those."""

    conditions: tuple[t.Condition, ...]
    is_moment: bool = False  # said with "when", so that it is no mere test


class Upon(Node, frozen=True):
    """Depends on how the sentence before turned out."""

    outcome: Literal["done", "undone", "nullified", "won", "lost"]
    by_opponent: bool = False


class For(Node, frozen=True):
    until: t.Duration


class NextTime(Node, frozen=True):
    event: t.Trigger


class Permits(Node, frozen=True):
    by_opponent: bool = False


class Then(Node, frozen=True):
    pass


class Instead(Node, frozen=True):
    pass


Step = Does | Holds | t.Rule | Menu | Premise | Upon | For | NextTime | Permits | Then | Instead
Sentence = tuple[Step, ...]

# Sentences that are no part of the run of effects.


class Declares(Node, frozen=True):
    abilities: tuple[Draft, ...]


class Once(Node, frozen=True):
    name: str | None = None


class Irreducible(Node, frozen=True):
    is_unstoppable: bool = False


class LessLife(Node, frozen=True):
    by: t.Computed


Remark = Declares | Once | Irreducible | LessLife


class Passage(Node, frozen=True):
    """A line of sentences, or one of its bullet points."""

    signs: frozenset[str]
    sentences: tuple[Sentence | Remark, ...]
    modes: tuple["Passage", ...] = ()


def has(tree: object, *kinds: type[Node]) -> bool:
    return any(isinstance(node, kinds) for node in nodes_in(tree))
