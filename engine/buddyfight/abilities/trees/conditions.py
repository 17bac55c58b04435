"""What must be true, and what must have happened."""

from __future__ import annotations

from typing import Annotated, Literal

from msgspec import Meta

from engine.buddyfight.abilities.trees.selectors import Cards, Number, Player, Pronoun, Whose
from engine.core.trees import Node

Phase = Literal["start", "main", "attack", "final"]

# What befalls a card, the Subject. After the colon, who the Other is.
CardHappening = Literal[
    "enters",  # the field, by being called, equipped or set
    "equipped",
    "calling",  # its call from the hand is declared, and can still be nullified; for Responding only
    "cast",  # it is declared and paid for; an Auto waits until the spell, or a Counter to it, is done
    "attacks",  # once for each attacker: the attacked monster, if any
    "attacked",  # : the attackers
    "battle-ends",  # for each card still in the battle
    "destroys",  # : the cards destroyed
    "destroyed",  # even if it then stays on the field: the attackers, or the card whose effect it was
    "deals-damage",  # to its owner's opponent, once for each attacker; has an amount
    "rests",  # by attacking, too
    "moves",  # by the keyword Move
    "discarded",  # from the hand; it is in the drop zone by now
    "soul-changes",  # while it is on the field; say to what with the trigger's conditions
    "would-be-destroyed",  # : as for "destroyed". See Remain and Divert
    "would-leave",  # the field, wherever Soulguard would be offered. See Remain
]
# What befalls a player.
PlayerHappening = Literal[
    "turn-starts",  # after standing, before the draw
    "main-starts",
    "attack-starts",  # before Move
    "final-starts",
    "turn-ends",
    "fighter-attacked",  # : the attackers
    "attack-nullified",  # the player is the attacker: the attackers
    "gains-life",  # has an amount
    "damaged",  # : the cards that dealt it; has an amount
    "would-be-damaged",  # as for "damaged". See Reduce
    "would-reach-zero",  # life; the player loses unless it is above 0 afterwards. See SetLife
]
Happening = CardHappening | PlayerHappening


class Trigger(Node, frozen=True, cache_hash=True):
    """An event. Cards are tested as it happens, so a destroyed monster is still in its area."""

    event: Happening
    who: Pronoun | Cards | Whose  # a Whose for a PlayerHappening, and for no other
    other: Pronoun | Cards | None = None  # one of the Other must be among these
    # Of destruction and damage; Penetrate, Counterattack and Lifelink are effects.
    # "link-attack" also narrows the events of attacking and being attacked.
    by: Literal["attack", "link-attack", "effect"] | None = None
    conditions: tuple[Condition, ...] = ()  # as it happens


class Count(Node, frozen=True):
    cards: Cards
    at_least: Number = 0
    at_most: Number | None = None
    different: bool = False  # count names, not cards


class Is(Node, frozen=True):
    """One of the pronoun's cards is among these. To ask only what it is, use the zone "anywhere"."""

    card: Pronoun
    among: Cards


class LifeAtMost(Node, frozen=True):
    who: Player
    life: Number


class LifeAtLeast(Node, frozen=True):
    who: Player
    life: Number


class During(Node, frozen=True):
    """It is this player's turn, and perhaps this phase of it."""

    whose: Whose
    phase: Phase | None = None


class UnderAttack(Node, frozen=True):
    """There is a battle, and it is the opponent's turn. To ask who fights, Count those `battling`."""


class FighterAttacked(Node, frozen=True):
    """There is a battle, and its target is this player in person."""

    who: Player


class LinkAttack(Node, frozen=True):
    """There is a battle, and it was declared with two or more cards."""


class Responding(Node, frozen=True):
    """This has just happened, or for a "would" event is about to. It sets Subject, Other and EventAmount.

    It stands directly in an OnlyIf or an Act's conditions, where it gives the card a moment of its own in
    either player's turn, or in a Mode's. The Subject is every card that fits, of those befallen together.
    For attacks, which have their moment already, use the conditions on the battle.
    """

    to: Trigger


class Happened(Node, frozen=True):
    """Earlier in this turn."""

    what: Trigger


class Not(Node, frozen=True):
    condition: Condition


class AnyOf(Node, frozen=True):
    conditions: Annotated[tuple[Condition, ...], Meta(min_length=2)]


Condition = (
    Count
    | Is
    | LifeAtMost
    | LifeAtLeast
    | During
    | UnderAttack
    | FighterAttacked
    | LinkAttack
    | Responding
    | Happened
    | Not
    | AnyOf
)
