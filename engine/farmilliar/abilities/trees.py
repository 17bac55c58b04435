"""The ability vocabulary. Trees are stored in records, so a node's name and fields are a file format."""

from typing import Annotated, Final, Literal

from msgspec import Meta

from engine.core.trees import Node

MAX_FIGURE: Final = 9999

Figure = Annotated[int, Meta(ge=0, le=MAX_FIGURE)]
Amount = Annotated[int, Meta(ge=1, le=MAX_FIGURE)]
Change = Annotated[int, Meta(ge=-MAX_FIGURE, le=MAX_FIGURE)]
Few = Annotated[int, Meta(ge=1, le=10)]
Pips = Annotated[int, Meta(ge=1, le=6)]
Name = Annotated[str, Meta(min_length=1, max_length=200)]
Player = Literal["you", "opponent"]
Whose = Literal["you", "opponent", "each"]
Attachable = Literal["charm", "curse", "item"]
Kind = Literal["farmilliar", "charm", "curse", "spell", "item"]
Duration = Literal["end-of-turn", "your-next-turn"]

# Selectors: which Farmilliars in play.


class This(Node, frozen=True):
    """The Farmilliar that has the ability."""


class Bearer(Node, frozen=True):
    """The Farmilliar to which the ability's card is attached."""


class Foe(Node, frozen=True):
    """The other Farmilliar of the fight that set the ability off."""


class It(Node, frozen=True):
    """The Farmilliar last chosen, or else the one that set the ability off."""


class Each(Node, frozen=True):
    whose: Whose
    name: Name | None = None
    other: bool = False  # than the one that has or bears the ability
    damaged: bool = False
    bearing: Attachable | None = None
    min_strength: Figure | None = None
    max_strength: Figure | None = None

    def allows(self, strength: int) -> bool:
        return strength >= (self.min_strength or 0) and (
            self.max_strength is None or strength <= self.max_strength
        )


class Choose(Node, frozen=True):
    among: Each
    count: Few = 1


Selector = This | Bearer | Foe | It | Each | Choose

# What else can be counted.


class Graveyard(Node, frozen=True):
    """Cards in your graveyard."""

    kind: Kind | None = None
    name: Name | None = None


class Borne(Node, frozen=True):
    """Cards attached to the Farmilliar that is being affected."""

    kind: Attachable


Tally = Each | Graveyard | Borne

# Conditions.


class AtLeast(Node, frozen=True):
    count: Few
    of: Each | Graveyard


class NoneOf(Node, frozen=True):
    of: Each | Graveyard


class Behind(Node, frozen=True):
    """You have fewer Life Tokens than your opponent."""


class TurnOf(Node, frozen=True):
    player: Player


Condition = AtLeast | NoneOf | Behind | TurnOf

# Traits: what a Farmilliar can have, for a while or constantly.


class Strength(Node, frozen=True):
    amount: Change
    per: Tally | None = None


class Endurance(Node, frozen=True):
    amount: Change


class Keyword(Node, frozen=True):
    name: Literal["fierce", "guard", "stubborn", "ward"]


class CannotAttack(Node, frozen=True):
    pass


Trait = Strength | Endurance | Keyword | CannotAttack
Traits = Annotated[tuple[Trait, ...], Meta(min_length=1, max_length=6)]

# Effects on Farmilliars.


class Damage(Node, frozen=True):
    target: Selector
    amount: Amount
    per: Tally | None = None


class Heal(Node, frozen=True):
    target: Selector
    amount: Amount | None = None  # None heals all


class Give(Node, frozen=True):
    target: Selector
    traits: Traits
    until: Duration


class Destroy(Node, frozen=True):
    target: Selector


class Sacrifice(Node, frozen=True):
    target: This | Bearer | Choose


class SendHome(Node, frozen=True):
    """Back to its owner's hand."""

    target: Selector


class AttackAgain(Node, frozen=True):
    target: Selector


class Strip(Node, frozen=True):
    """Destroy all the cards of a kind that it bears."""

    target: Selector
    kind: Attachable


Targeted = Damage | Heal | Give | Destroy | Sacrifice | SendHome | AttackAgain | Strip

# Effects on players and their cards.


class Draw(Node, frozen=True):
    count: Few = 1


class Discard(Node, frozen=True):
    player: Player
    count: Few = 1


class Recover(Node, frozen=True):
    """From your graveyard to your hand."""

    cards: Graveyard
    count: Few = 1


class Search(Node, frozen=True):
    """Show a card of your deck, take it and shuffle. You may find nothing."""

    kind: Kind | None = None
    name: Name | None = None


class MoreSummons(Node, frozen=True):
    count: Few = 1


class BreakToken(Node, frozen=True):
    """Destroy an opposing Life Token, without its bonus."""


class Spend(Node, frozen=True):
    """Destroy the attached card that has the ability."""


Plain = Targeted | Draw | Discard | Recover | Search | MoreSummons | BreakToken | Spend
Branch = Annotated[tuple[Plain, ...], Meta(max_length=6)]
Cost = Discard | Sacrifice | Damage | Spend

# Effects that hold others. They do not nest: a card's text could not say where the inner one ends.


class If(Node, frozen=True):
    condition: Condition
    effects: Branch


class Flip(Node, frozen=True):
    heads: Branch
    tails: Branch = ()


class Result(Node, frozen=True):
    low: Pips
    high: Pips
    effects: Branch


class Roll(Node, frozen=True):
    results: Annotated[tuple[Result, ...], Meta(min_length=1, max_length=6)]


Effect = Plain | If | Flip | Roll
Effects = Annotated[tuple[Effect, ...], Meta(min_length=1, max_length=6)]

# Events.


class Happens(Node, frozen=True):
    """To a Farmilliar. One that `raids` has destroyed a Life Token by attacking."""

    event: Literal["summoned", "attacks", "wins", "loses", "raids", "dies"]
    who: This | Bearer | Each


class Comes(Node, frozen=True):
    """To a player."""

    event: Literal["turn-begins", "turn-ends", "casts"]
    player: Player


# Abilities.


class Constant(Node, frozen=True):
    target: This | Bearer | Each
    traits: Traits
    condition: Condition | None = None


class Triggered(Node, frozen=True):
    when: Happens | Comes
    effects: Effects


class Activated(Node, frozen=True):
    effects: Effects
    cost: Cost | None = None
    condition: Condition | None = None


class LastChance(Node, frozen=True):
    """Resolves before a Farmilliar without endurance would die (F6)."""

    who: This | Bearer
    effects: Effects


class Instant(Node, frozen=True):
    """What a Spell does, or a Life Token's bonus."""

    effects: Effects
    cost: Cost | None = None
    condition: Condition | None = None


class Limit(Node, frozen=True):
    """The card's own limit on copies in a deck. It does nothing in play."""

    copies: Annotated[int, Meta(ge=0, le=99)]


Resolving = Triggered | Activated | LastChance | Instant
Ability = Constant | Resolving | Limit
