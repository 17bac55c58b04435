"""What the bot needs to know of a card's trees, worked out once for each card."""

from functools import lru_cache
from typing import Any

from msgspec import structs

from engine.core.trees import nodes_in
from engine.vanguard.abilities import trees as t
from engine.vanguard.abilities.phrases import THIS, placed_on
from engine.vanguard.units import Unit
from engine.vanguard.zones import GUARDIAN, REAR_GUARD


class Summary:
    __slots__ = ("as_a_guardian", "attack_bans", "can_shed_a_keyword", "leaves_when_called", "names")

    def __init__(self, unit: Unit) -> None:
        nodes = list(nodes_in(unit.abilities))
        autos = [each for each in unit.abilities if isinstance(each, t.Auto)]
        conts = [each for each in unit.abilities if isinstance(each, t.Cont)]
        # Of the cards that its abilities speak of.
        self.names = frozenset([name for node in nodes if isinstance(node, t.Match) for name in node.names])
        self.as_a_guardian = [
            each for each in autos if each.when.event == "placed" and GUARDIAN in each.when.on
        ]
        self.attack_bans = [each for each in conts if each.target == THIS and t.CannotAttack() in each.grants]
        self.can_shed_a_keyword = t.LosesKeyword in map(type, nodes)
        self.leaves_when_called = any(
            each.when == placed_on(REAR_GUARD) and t.Retire(THIS) in each.effects for each in autos
        )


@lru_cache(maxsize=1024)
def summary_of(unit: Unit) -> Summary:
    return Summary(unit)


@lru_cache(maxsize=1024)
def sequels_in(ability: t.Ability) -> dict[object, tuple[Any, ...]]:
    """Each part of an ability, with the effects that follow it."""
    sequels: dict[object, tuple[Any, ...]] = {ability: ()}
    for node in nodes_in(ability):
        for field in structs.astuple(node):
            if isinstance(field, tuple):
                for index, part in enumerate(field):
                    sequels.setdefault(part, field[index + 1 :])
    return sequels
