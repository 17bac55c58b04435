"""A unit's abilities, sorted once by when the rules will look for them."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Generic, TypeVar

from engine.core.trees import Node, nodes_in
from engine.vanguard.abilities import trees as t
from engine.vanguard.abilities.exactness import can_be_played_exactly
from engine.vanguard.units import Unit
from engine.vanguard.views import UnitView
from engine.vanguard.zones import places_in

A = TypeVar("A", t.Act, t.Auto)


class Held(Generic[A]):
    """An ability as one card has it. Granted abilities are numbered on from the printed ones."""

    __slots__ = ("ability", "copy", "number", "places")

    def __init__(self, ability: A, earlier: Sequence[t.Ability]) -> None:
        self.ability: A = ability
        self.places = places_in(ability.zones)  # where it works
        self.number = len(earlier) + 1
        self.copy = earlier.count(ability)  # unlike its number, this stays when other grants wear off


class Mentions:
    """All that some trees speak of. A game pays nothing for the mechanics that its cards do not mention."""

    __slots__ = ("events", "granted", "imposed", "kinds", "remembered")

    def __init__(self, trees: tuple[Node, ...]) -> None:
        self.kinds: set[type[Node]] = set()
        self.events: set[str] = set()
        self.remembered: set[str] = set()  # the events that a condition looks back on
        self.granted: set[object] = set()  # the types of granted abilities, and the events of such AUTOs
        self.imposed: set[type[Node]] = set()  # what a ban or a granted CONT can give to any card
        for node in nodes_in(trees):
            self._note(node)

    def include(self, other: "Mentions") -> None:
        self.kinds |= other.kinds
        self.events |= other.events
        self.remembered |= other.remembered
        self.granted |= other.granted
        self.imposed |= other.imposed

    def _note(self, node: Node) -> None:
        self.kinds.add(type(node))
        match node:
            case t.When():
                self.events.add(node.event)
            case t.Happened():
                self.remembered.add(node.when.event)
            case t.Forbid():
                self.imposed |= {Node, type(node.ban)}
            case t.Gains():
                ability = node.ability
                self.granted.add(type(ability))
                if isinstance(ability, t.Auto):
                    self.granted.add(ability.when.event)
                elif isinstance(ability, t.Cont):
                    self.imposed |= kinds_given_by(ability)


class Profile:
    __slots__ = ("acts", "auras", "autos", "conts", "is_exact", "mentions", "rested", "standing", "watching")

    def __init__(self, unit: Unit) -> None:
        self.is_exact = all(map(can_be_played_exactly, unit.abilities))
        self.mentions = Mentions(unit.abilities)
        # How it looks with nothing granted.
        self.standing = UnitView(unit, unit.power, unit.critical, rested=False)
        self.rested = UnitView(unit, unit.power, unit.critical, rested=True)
        self.acts: list[Held[t.Act]] = []
        # Two lists of what concerns others, and two indexes of what concerns the card itself.
        self.auras: list[t.Cont] = []
        self.watching: list[Held[t.Auto]] = []
        self.conts: dict[type[Node], list[t.Cont]] = {}
        self.autos: dict[str, list[Held[t.Auto]]] = {}
        for position, ability in enumerate(unit.abilities):
            self._index(ability, unit.abilities[:position])

    def _index(self, ability: t.Ability, earlier: Sequence[t.Ability]) -> None:
        if isinstance(ability, t.Act):
            self.acts.append(Held(ability, earlier))
        elif isinstance(ability, t.Auto):
            if isinstance(ability.when.who, t.This):
                self.autos.setdefault(ability.when.event, []).append(Held(ability, earlier))
            else:
                self.watching.append(Held(ability, earlier))
        elif isinstance(ability.target, t.This):
            for kind in kinds_given_by(ability):
                self.conts.setdefault(kind, []).append(ability)
        else:
            self.auras.append(ability)


def kinds_given_by(cont: t.Cont) -> set[type[Node]]:
    """`Node` stands for any kind."""
    return {Node, *map(type, cont.grants)}


@lru_cache(maxsize=512)
def profile_of(unit: Unit) -> Profile:
    return Profile(unit)
