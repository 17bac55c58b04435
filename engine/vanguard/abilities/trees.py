"""The ability vocabulary. Trees are stored in records, so a node's name and fields are a file format."""

from __future__ import annotations

from typing import Annotated, Literal

from msgspec import Meta

from engine.core.trees import Node
from engine.vanguard.zones import Zone

Number = Annotated[int, Meta(ge=0, le=100)]
Amount = Annotated[int, Meta(ge=-1_000_000_000, le=1_000_000_000)]
Whose = Literal["you", "opponent", "each", "team"]  # a card's "you" leaves the partner out (T10)
Name = Annotated[str, Meta(max_length=200)]
Duration = Literal["battle", "turn"]
Skill = Literal["boost", "intercept", "twin-drive"]
Status = Literal["attacking", "attacked", "deleted", "in-legion"]

# Selectors: which cards.


class Match(Node, frozen=True):
    """A test of one card. `another` and `same_clan` compare it with the ability's own card."""

    names: tuple[Name, ...] = ()  # any one of these
    not_named: Name | None = None
    name_has: Name | None = None
    clan: Name | None = None
    min_grade: Number | None = None
    max_grade: Number | None = None
    another: bool = False
    same_clan: bool | None = None
    face_up: bool | None = None
    row: Literal["front", "back"] | None = None
    status: Status | None = None

    def fits(self, name: str, clans: tuple[str, ...], grade: int | None) -> bool:
        """The part of the test that the printed card answers. A position's unknown card has no grade."""
        return (
            (not self.names or name in self.names)
            and name != self.not_named
            and (self.name_has is None or self.name_has in name)
            and (self.clan is None or self.clan in clans)
            and (self.min_grade is None or (grade is not None and grade >= self.min_grade))
            and (self.max_grade is None or (grade is not None and grade <= self.max_grade))
        )


class This(Node, frozen=True):
    """The ability's own card, unless it has changed zone since (V26)."""


class That(Node, frozen=True):
    """The other card of the event, such as the boosted unit."""


class Cards(Node, frozen=True):
    whose: Whose
    zones: tuple[Zone, ...]
    match: Match | None = None


class Choose(Node, frozen=True):
    among: Cards
    count: Number = 1
    up_to: bool = False


Selector = This | That | Cards | Choose

# Conditions.


class Count(Node, frozen=True):
    cards: Cards
    at_least: Number = 0
    at_most: Number | None = None

    def allows(self, count: int) -> bool:
        return count >= self.at_least and (self.at_most is None or count <= self.at_most)


class MoreThan(Node, frozen=True):
    cards: Cards
    than: Cards


class YourTurn(Node, frozen=True):
    pass


class ThisIs(Node, frozen=True):
    match: Match


Condition = Count | MoreThan | YourTurn | ThisIs

# Events.

Happening = Literal[
    "placed",
    "ridden",  # other: the rider
    "attacks",  # other: a target
    "boosts",  # other: the boosted unit
    "hits",  # other: the target
    "boosted-attack-hits",  # other: the target
    "drive-reveals",  # other: the revealed card
    "intercepts",
    "legions",
    "dropped",
    "battle-ends",  # of the attacker
    "draws",
    "main-begins",
    "end-begins",
]


class When(Node, frozen=True):
    event: Happening
    who: This | Cards | Whose
    on: tuple[Zone, ...] = ()  # where `who` is, or was just before
    other: Cards | None = None
    in_your_main_phase: bool = False


# Grants: what a unit can be given, for a while or continuously.


class Power(Node, frozen=True):
    amount: Amount


class Critical(Node, frozen=True):
    amount: Annotated[int, Meta(ge=-100, le=100)]


class Shield(Node, frozen=True):
    amount: Amount


class Gains(Node, frozen=True):
    ability: Auto


class Loses(Node, frozen=True):
    skill: Skill


class CannotAttack(Node, frozen=True):
    pass


class ReachesBackRow(Node, frozen=True):
    """May attack the opposing back-row unit of its own column."""


class AttacksAll(Node, frozen=True):
    """Each attack that it makes is on every opposing unit at once."""


class CannotBeHit(Node, frozen=True):
    pass


class CannotRide(Node, frozen=True):
    """Of a card in hand, in the ride phase. An ability may still ride it."""


class CannotGuard(Node, frozen=True):
    """Of a card in hand."""


Figure = Power | Critical | Shield
Trait = Figure | Loses | CannotAttack | ReachesBackRow | AttacksAll | CannotBeHit | CannotRide | CannotGuard
Grant = Trait | Gains

# Effects on cards. These also serve as costs.


class Give(Node, frozen=True):
    target: Selector
    grants: tuple[Grant, ...]
    until: Duration


class Put(Node, frozen=True):
    """Move cards to a pile. On the deck they go on top."""

    target: Selector
    to: Literal["deck", "hand", "soul", "drop", "bind", "damage"]
    revealed: bool = False


class Retire(Node, frozen=True):
    target: Selector


class Stand(Node, frozen=True):
    target: Selector


class Rest(Node, frozen=True):
    target: Selector


class TurnFaceUp(Node, frozen=True):
    target: Selector


class Reveal(Node, frozen=True):
    target: Selector


class Ride(Node, frozen=True):
    target: Selector
    rested: bool = False


class Call(Node, frozen=True):
    target: Selector
    rested: bool = False


class Lock(Node, frozen=True):
    target: Selector


class Delete(Node, frozen=True):
    target: Selector


class Legion(Node, frozen=True):
    """Put a card beside its owner's vanguard, as the mate."""

    target: Selector


class CounterBlast(Node, frozen=True):
    count: Number

    @property
    def target(self) -> Choose:
        return Choose(Cards("team", ("damage",), Match(face_up=True)), self.count)  # T9


class SoulBlast(Node, frozen=True):
    count: Number

    @property
    def target(self) -> Choose:
        return Choose(Cards("team", ("soul",)), self.count)  # T9


Movement = Put | Retire | Ride | Call | Legion | SoulBlast
CardEffect = Movement | Give | Stand | Rest | TurnFaceUp | Reveal | Lock | Delete | CounterBlast

# Effects on players, and effects that hold others.


class Draw(Node, frozen=True):
    count: Number = 1


class SoulCharge(Node, frozen=True):
    count: Number = 1


class Shuffle(Node, frozen=True):
    pass


class LoseGame(Node, frozen=True):
    who: Whose


class WinGame(Node, frozen=True):
    pass


class May(Node, frozen=True):
    effects: tuple[Effect, ...]


class If(Node, frozen=True):
    conditions: tuple[Condition, ...]
    effects: tuple[Effect, ...]


class EachPlayer(Node, frozen=True):
    effects: tuple[Effect, ...]


class ForEach(Node, frozen=True):
    """Do `effect`, and then `effects` once for each card that it affected."""

    effect: CardEffect
    effects: tuple[Effect, ...]


class Later(Node, frozen=True):
    at: Literal["battle-ends", "end-begins"]
    effects: tuple[Effect, ...]


Effect = (
    CardEffect | Draw | SoulCharge | Shuffle | LoseGame | WinGame | May | If | EachPlayer | ForEach | Later
)

# Abilities (V25).


class Cont(Node, frozen=True):
    zones: tuple[Zone, ...]
    target: This | Cards
    grants: tuple[Trait, ...]
    conditions: tuple[Condition, ...] = ()
    limit_break: Number = 0
    keyword: str = ""
    for_each: Cards | None = None  # the grants count once for each of these


class Act(Node, frozen=True):
    zones: tuple[Zone, ...]
    effects: tuple[Effect, ...]
    cost: tuple[CardEffect, ...] = ()
    limit_break: Number = 0
    keyword: str = ""
    conditions: tuple[Condition, ...] = ()  # without which it cannot be used
    once: bool = False  # until the card changes zone

    @property
    def is_legion(self) -> bool:
        return any(isinstance(effect, Legion) for effect in self.effects)


class Auto(Node, frozen=True):
    """With a cost, it is optional: its player may decline to pay."""

    zones: tuple[Zone, ...]
    when: When
    effects: tuple[Effect, ...]
    cost: tuple[CardEffect, ...] = ()
    conditions: tuple[Condition, ...] = ()
    limit_break: Number = 0
    keyword: str = ""


Ability = Cont | Act | Auto
