"""A face made ready for play. `preparing` makes each once, so that no game has to walk a tree."""

from typing import TYPE_CHECKING, Final

from engine.core.messages import Action
from engine.farmilliar.faces import FARMILLIAR, Face, as_typed

if TYPE_CHECKING:  # these act on the table, which holds kits
    from engine.farmilliar.abilities.conditions import Condition
    from engine.farmilliar.abilities.interpreter import Instruction
    from engine.farmilliar.abilities.queries import Group, Tally

# Abilities in play are indexed by topic: one of these, or the name of the event that sets them off.
STRENGTH: Final = "strength"
ENDURANCE: Final = "endurance"
MARKS: Final = "marks"
ACTIVATED: Final = "activated"
LAST_CHANCE: Final = "last-chance"
INSTANT: Final = "instant"  # never in play

# Whose, seen from a seat: `seat ^ side` is the seat meant, unless it is either.
OWN: Final = 0
OPPOSING: Final = 1
EITHER: Final = 2


def joined(marks: tuple[str, ...], more: tuple[str, ...]) -> tuple[str, ...]:
    """Marks are kept sorted, and none twice."""
    return tuple(sorted({*marks, *more})) if marks and more else marks or more


class Figures:
    """What a card or a gift adds to a Farmilliar, come what may."""

    __slots__ = ("endurance", "marks", "strength")

    def __init__(self, strength: int = 0, endurance: int = 0, marks: tuple[str, ...] = ()) -> None:
        self.strength = strength
        self.endurance = endurance
        self.marks = marks

    def plus(self, other: "Figures") -> "Figures":
        return Figures(
            self.strength + other.strength, self.endurance + other.endurance, joined(self.marks, other.marks)
        )


class Ability:
    __slots__ = ("condition", "cost", "group", "is_free", "number", "side", "start", "topic")

    def __init__(
        self,
        number: int,
        topic: str,
        start: "Instruction | None",
        *,
        group: "Group | None" = None,
        side: int = OWN,
        condition: "Condition | None" = None,
        has_cost: bool = False,
    ) -> None:
        self.number = number  # counted from 1, as printed
        self.topic = topic
        self.start = start
        self.group = group  # those that it reaches or that set it off, if not just its home
        self.side = side  # the player whose doings set it off
        self.condition = condition
        self.cost = start if has_cost else None
        self.is_free = condition is None and not has_cost  # it can always be used


class Aura(Ability):
    """One trait of a constant ability that depends on the table, and so is worked out when asked for."""

    __slots__ = ("amount", "marks", "per")

    def __init__(
        self,
        number: int,
        topic: str,
        figures: Figures,
        *,
        group: "Group | None",
        condition: "Condition | None",
        per: "Tally | None",
    ) -> None:
        super().__init__(number, topic, None, group=group, condition=condition)
        self.amount = figures.strength if topic == STRENGTH else figures.endurance
        self.marks = figures.marks
        self.per = per


class Kit:
    __slots__ = ("activated", "face", "figures", "instant", "key", "kind", "listening", "name", "plays")

    def __init__(self, face: Face, figures: Figures, listening: list[Ability], instant: Ability) -> None:
        self.face = face
        self.key = face.key
        self.kind: str = face.kind
        self.name = as_typed(face.name)
        self.figures = figures  # its own, and what it always gives to itself or its bearer
        self.listening = listening  # while it is in play
        self.activated = [ability for ability in listening if ability.topic == ACTIVATED]
        self.instant = instant
        self.plays = [
            Action(seat, "summon" if face.kind == FARMILLIAR else "cast", face.key) for seat in (0, 1)
        ]
