"""The ability vocabulary. Trees are stored in records, so a node's name and fields are a file format."""

from __future__ import annotations

from typing import Annotated, Literal

from msgspec import Meta

from engine.buddyfight.zones import Zone
from engine.core.trees import Node

Number = Annotated[int, Meta(ge=0, le=100)]
Amount = Annotated[int, Meta(ge=-1_000_000, le=1_000_000)]
Name = Annotated[str, Meta(max_length=200)]
Player = Literal["you", "opponent"]
Whose = Literal["you", "opponent", "each"]
Duration = Literal["battle", "turn"]
KeywordName = Literal["move", "double-attack", "triple-attack", "penetrate", "soulguard", "counterattack"]

# Selectors: which cards.


class Match(Node, frozen=True):
    """A test of one card."""

    name: Name | None = None
    name_has: Name | None = None
    attribute: Name | None = None
    min_size: Number | None = None
    max_size: Number | None = None
    max_power: Amount | None = None
    another: bool = False  # than the ability's own card
    standing: bool = False
    soulless: bool = False
    battling: Literal["attacking", "in-battle"] | None = None


class This(Node, frozen=True):
    """The ability's own card, unless it has left the field since."""


class That(Node, frozen=True):
    """The target of a spell or Act, or the card to which an event happened."""


class Cards(Node, frozen=True):
    whose: Whose
    zones: Annotated[tuple[Zone, ...], Meta(min_length=1, max_length=7)]
    match: Match | None = None


class Choose(Node, frozen=True):
    among: Cards
    count: Number = 1


Selector = This | That | Cards | Choose

# Conditions.


class Count(Node, frozen=True):
    cards: Cards
    at_least: Number = 0
    at_most: Number | None = None
    different: bool = False  # count names, not cards


class LifeAtMost(Node, frozen=True):
    who: Player
    life: Number


class UnderAttack(Node, frozen=True):
    """There is a battle, and it is the opponent's turn."""


class InCentre(Node, frozen=True):
    """The ability's own card is."""


Condition = Count | LifeAtMost | UnderAttack | InCentre

# Grants: what a card can be given, for a while or continuously.


class Power(Node, frozen=True):
    amount: Amount


class Defense(Node, frozen=True):
    amount: Amount


class Critical(Node, frozen=True):
    amount: Annotated[int, Meta(ge=-100, le=100)]


class Keyword(Node, frozen=True):
    """Printed on a card, this is also an ability by itself."""

    name: KeywordName


class Loses(Node, frozen=True):
    name: KeywordName


class WardsOffEffectDamage(Node, frozen=True):
    """The abilities of opposing cards deal no damage to this card's player."""


Grant = Power | Defense | Critical | Keyword | Loses | WardsOffEffectDamage

# Effects on cards.


class Give(Node, frozen=True):
    target: Selector
    grants: tuple[Grant, ...]
    until: Duration


class Destroy(Node, frozen=True):
    target: Selector


class Put(Node, frozen=True):
    """Into their owner's drop zone, or into the soul of the ability's own card."""

    target: Selector
    to: Literal["drop", "soul"]


CardEffect = Give | Destroy | Put

# Effects on players and battles.


class Draw(Node, frozen=True):
    count: Number = 1


class GainLife(Node, frozen=True):
    amount: Number
    less_one_for_each: Cards | None = None


class DealDamage(Node, frozen=True):
    """To the opponent."""

    amount: Number
    irreducible: bool = False  # nothing in this vocabulary reduces damage


class NullifyAttack(Node, frozen=True):
    pass


class WinGame(Node, frozen=True):
    pass


class AttackWith(Node, frozen=True):
    """The spell's target attacks if it can, as soon as the spell is done."""

    on_damage: tuple[Effect, ...] = ()


# Parts of costs.


class PayGauge(Node, frozen=True):
    count: Number


class PayLife(Node, frozen=True):
    count: Number


class SoulFromDeck(Node, frozen=True):
    count: Number = 1


class OnTopOf(Node, frozen=True):
    """Of a call cost: the monster in the area called to must match, and becomes soul."""

    match: Match | None = None


Payment = PayGauge | PayLife | SoulFromDeck | OnTopOf | Put
Effect = CardEffect | Draw | GainLife | DealDamage | NullifyAttack | WinGame | AttackWith

# Abilities that say how a card is played.


class Cost(Node, frozen=True):
    of: Literal["call", "cast", "equip"]
    parts: tuple[Payment, ...]


class OnlyIf(Node, frozen=True):
    conditions: tuple[Condition, ...]


class OncePerTurn(Node, frozen=True):
    """Each player may play one card of this name in a turn."""


class Spell(Node, frozen=True):
    """What a spell or an impact does."""

    effects: tuple[Effect, ...]
    target: Cards | None = None  # one of these is named before the opponent may answer
    counter: bool = False
    in_any_number: bool = False  # copies cast together are one Counter
    unstoppable: bool = False  # nothing in this vocabulary nullifies a spell


class Set(Node, frozen=True):
    pass


class Transform(Node, frozen=True):
    cost: tuple[Payment, ...]
    ride: bool = False  # the same rule under another name


class StandsInForBuddy(Node, frozen=True):
    """A deck may hold one such card, which counts among the copies of its buddy."""


# Abilities of cards on the field.


class Lifelink(Node, frozen=True):
    amount: Number | Literal["lose"]


class Cont(Node, frozen=True):
    target: This | Cards
    grants: tuple[Grant, ...]
    conditions: tuple[Condition, ...] = ()


class Act(Node, frozen=True):
    effects: tuple[Effect, ...]
    cost: tuple[Payment, ...] = ()
    target: Cards | None = None
    counter: bool = False


Happening = Literal["enters", "attacks", "attacked", "destroyed"]


class Auto(Node, frozen=True):
    """With a cost, it is optional: its player may decline to pay."""

    when: Happening
    who: This | Cards
    effects: tuple[Effect, ...]
    cost: tuple[Payment, ...] = ()


Playing = Cost | OnlyIf | OncePerTurn | Spell | Set | Transform | StandsInForBuddy
Ability = Playing | Keyword | Lifelink | Cont | Act | Auto
