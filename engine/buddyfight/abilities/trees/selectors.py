"""Which cards, and how many."""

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
CardType = Literal["monster", "item", "spell", "impact"]
FigureName = Literal["power", "defense", "critical", "size"]
KeywordName = Literal[
    "move", "double-attack", "triple-attack", "penetrate", "soulguard", "counterattack", "equipment-change"
]

# Pronouns. A card that changes zone is a new card, and a pronoun loses it, with three exceptions: a pronoun
# follows a move that its own ability makes; a card that the ability or its event destroyed can be got from
# the drop zone; and a lost card can still be tested as printed, and measured as it last was on the field.


class This(Node, frozen=True):
    """The ability's own card."""


class That(Node, frozen=True):
    """The cards last singled out: at first the target of a spell or Act, or else the Subject.

    An effect whose `target` is no pronoun makes its cards That, unless it moves them unseen from the deck.
    """


class Paid(Node, frozen=True):
    """The cards that the latest cost moved, destroyed, rested or revealed. A cost leaves That alone."""


class Subject(Node, frozen=True):
    """The card to which the trigger's event happened. See `Happening`."""


class Other(Node, frozen=True):
    """The other party to the trigger's event. See `Happening`."""


class Host(Node, frozen=True):
    """The card in whose soul the ability's own card is."""


Pronoun = This | That | Paid | Subject | Other | Host


class Match(Node, frozen=True, cache_hash=True):
    """A test of one card, which must pass every part. Figures are the present ones."""

    name: Name | None = None
    name_has: Name | None = None
    attribute: Name | None = None
    attribute_has: Name | None = None  # as part of an attribute, in either case
    world: Name | None = None
    types: tuple[CardType, ...] = ()  # any of these; an equipped monster is an item, an impact monster both
    min_size: Number | None = None  # only a monster has a size
    max_size: Number | None = None
    printed_size: Number | None = None
    min_power: Value | None = None  # only monsters and items have these figures
    max_power: Value | None = None
    min_defense: Value | None = None
    max_defense: Value | None = None
    min_critical: Value | None = None
    max_critical: Value | None = None
    keyword: KeywordName | Literal["set", "lifelink"] | None = None
    titled: Name | None = None  # it has this Title
    another: bool = False  # than the ability's own card
    standing: bool = False
    rested: bool = False
    soulless: bool = False
    min_soul: Number | None = None
    battling: Literal["attacking", "attacked", "in-battle"] | None = None
    buddy: bool = False  # it has the name of its owner's buddy
    facing: bool = False  # across from the ability's own card: left faces right
    any_of: tuple[Match, ...] = ()
    unless: Match | None = None


class Cards(Node, frozen=True, cache_hash=True):
    """All that are in these zones of this player and match. See `Zone`."""

    whose: Whose
    zones: Annotated[tuple[Zone, ...], Meta(min_length=1, max_length=7)]
    match: Match | None = None
    under: Pronoun | Cards | None = None  # whose soul the zone "soul" is, if not This's


class Top(Node, frozen=True):
    """The top cards of your deck, or of `whose`."""

    count: Value = 1
    whose: Literal["opponent", "each"] | None = None


class Choose(Node, frozen=True):
    """`count` cards, or all that there are if those are fewer. With no count, any number.

    Among "deck" this is a search, which may find nothing, and the ability must Shuffle afterwards.
    Among "gauge" it takes the newest cards, unseen. Only its owner chooses from a hand.
    """

    among: Cards
    count: Value | None = 1
    up_to: bool = False
    by_opponent: bool = False
    same_name: bool = False  # all of one name, and none unless there are `count` such


class Together(Node, frozen=True):
    """The cards of several selectors, affected at once. No card is taken twice."""

    parts: Annotated[tuple[Pronoun | Cards | Choose, ...], Meta(min_length=2, max_length=6)]


Selector = Pronoun | Cards | Top | Choose | Together


class CountOf(Node, frozen=True):
    cards: Pronoun | Cards
    different: bool = False  # count names, not cards


class FigureOf(Node, frozen=True):
    """Added up, if there are several cards."""

    figure: FigureName
    cards: Pronoun | Cards


class EventAmount(Node, frozen=True):
    """The damage or life of the trigger's event."""


class Times(Node, frozen=True):
    value: Computed
    factor: Amount


class Sum(Node, frozen=True):
    terms: Annotated[tuple[Value, ...], Meta(min_length=2, max_length=6)]


Computed = CountOf | FigureOf | EventAmount | Times | Sum
# Where only a count makes sense, less than 0 is 0. A computed value stops at the bounds of an Amount.
Value = Amount | Computed
