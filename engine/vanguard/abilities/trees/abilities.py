"""Abilities (V25), and the effects that hold effects or grant abilities."""

from __future__ import annotations

from typing import Literal

from engine.core.trees import Node
from engine.vanguard.abilities.trees.conditions import Condition, When
from engine.vanguard.abilities.trees.effects import (
    Exchange,
    Legion,
    Marking,
    Movement,
    NullifyShelter,
    PlayerEffect,
    Redirect,
    Select,
    Shift,
)
from engine.vanguard.abilities.trees.selectors import Cards, Measure, Selector, This
from engine.vanguard.abilities.trees.traits import Ban, Trait
from engine.vanguard.abilities.trees.values import Duration, Number
from engine.vanguard.zones import Zone


class Gains(Node, frozen=True):
    ability: Ability


Grant = Trait | Gains


class Give(Node, frozen=True):
    """To cards on circles. It ends early for a card that changes zone."""

    target: Selector
    grants: tuple[Grant, ...]
    until: Duration
    for_each: Measure | None = None  # multiplies the figures among the grants, once and for all


class Forbid(Node, frozen=True):
    """A ban on whichever cards are `cards` at each moment, also on those that come later."""

    cards: Cards
    ban: Ban
    until: Duration


class May(Node, frozen=True):
    effects: tuple[Effect, ...]


class Pay(Node, frozen=True):
    """An optional cost in the middle of an ability. `Did` tells whether you have."""

    cost: tuple[CardEffect, ...]


class If(Node, frozen=True):
    conditions: tuple[Condition, ...]
    effects: tuple[Effect, ...]
    otherwise: tuple[Effect, ...] = ()


class Repeat(Node, frozen=True):
    """Do the effects, and again for as long as the conditions then hold."""

    effects: tuple[Effect, ...]
    conditions: tuple[Condition, ...]


class EachPlayer(Node, frozen=True):
    """Each player in turn is "you"."""

    effects: tuple[Effect, ...]


class AsOpponent(Node, frozen=True):
    """The opponent is "you" within: they choose, and "your deck" is theirs. Pointers keep their meaning."""

    effects: tuple[Effect, ...]


class Later(Node, frozen=True):
    """Once, with the pointers as they are now. All but "your-end-begins" lapse with this turn."""

    at: Literal["battle-ends", "end-begins", "your-end-begins", "turn-ends"]
    effects: tuple[Effect, ...]


CardEffect = Give | Movement | Marking | Select | Exchange | Shift | Redirect | NullifyShelter
Effect = CardEffect | PlayerEffect | Forbid | May | Pay | If | Repeat | EachPlayer | AsOpponent | Later


class Cont(Node, frozen=True):
    zones: tuple[Zone, ...]
    target: This | Cards
    grants: tuple[Grant, ...]
    conditions: tuple[Condition, ...] = ()
    limit_break: Number = 0
    keyword: str = ""
    for_each: Measure | None = None  # multiplies the figures among the grants


class Act(Node, frozen=True):
    zones: tuple[Zone, ...]
    effects: tuple[Effect, ...]
    cost: tuple[CardEffect, ...] = ()
    limit_break: Number = 0
    keyword: str = ""
    conditions: tuple[Condition, ...] = ()  # without which it cannot be used
    once: bool = False  # until the card changes zone
    once_a_turn: bool = False

    @property
    def is_legion(self) -> bool:
        return self.once and any(isinstance(effect, Legion) for effect in self.effects)


class Auto(Node, frozen=True):
    """With a cost, it is optional: its player may decline to pay."""

    zones: tuple[Zone, ...]
    when: When
    effects: tuple[Effect, ...]
    cost: tuple[CardEffect, ...] = ()
    conditions: tuple[Condition, ...] = ()
    limit_break: Number = 0
    keyword: str = ""
    once_a_turn: bool = False  # it is spent when it resolves, even if nothing comes of it
    once_a_battle: bool = False


Ability = Cont | Act | Auto
