"""What the grammar makes of words whose meaning depends on the kind of card, or on the words around them."""

from typing import Literal

from engine.core.trees import Node
from engine.farmilliar.abilities import trees as t

# Stand-ins for selectors. `references` replaces them.


class ThisCard(t.This, frozen=True):
    called: t.Kind | None = None


class Home(t.This, frozen=True):
    """On an attached card, "this Farmilliar" is the bearer."""


class Unsaid(t.This, frozen=True):
    """The missing subject of "Can't attack"."""


class Itself(Unsaid, frozen=True):
    """The subject of its own verb, if that has one."""


class Pronoun(t.It, frozen=True):
    number: Literal["one", "many", "either"]
    is_subject: bool = False  # "it dies", and not "destroy it"


class That(t.It, frozen=True):
    says_chosen: bool = False  # "the chosen Farmilliar"


class LastChosen(t.It, frozen=True):
    pass


RoleName = Literal["attacker", "defender", "winner", "loser", "killer", "enemy", "yours", "cursed", "the"]


class Role(t.Foe, frozen=True):
    name: RoleName
    points_back: bool = False  # "that enemy", and not "the enemy"


# Stand-ins that speak of "it".


class ItIsAlone(t.NoneOf, frozen=True):
    pass


class ItsOwnersTurn(t.Comes, frozen=True):
    pass


# Deeds: effects, and what is not yet one.

Span = t.Duration | Literal["next-turn"]


class Gift(Node, frozen=True):
    """Without a span, it may turn out to be a constant ability."""

    target: t.Selector
    traits: tuple[t.Trait, ...]
    span: Span | None = None


class Dealt(t.Damage, frozen=True):
    """By a Farmilliar that is named, so that two have now been spoken of."""


class Sacrifice(Node, frozen=True):
    target: t.Selector


class ToYourHand(Node, frozen=True):
    target: t.Selector


class AttachTo(Node, frozen=True):
    """Says again what the card's kind already does."""

    target: t.Selector


class Chance(Node, frozen=True):
    of: Literal["coin", "die"]


class ByTheDie(Node, frozen=True):
    """The effect's number is that of the die just rolled."""

    effect: t.Damage | t.Heal | t.Draw


class Told(Node, frozen=True):
    """A player's deed. Said with a pronoun, it is the opponent's if that is who the pronoun means."""

    deed: "Deed"
    pronoun: Literal["they", "its-owner"] | None = None
    is_bare: bool = False  # "discard" and not "discards", so that "and draw" goes on with it


class Nothing(Node, frozen=True):
    pass


Aimed = t.Targeted | Gift | Sacrifice | ToYourHand
Deed = Aimed | t.Untargeted | AttachTo | Chance | ByTheDie | Told | Nothing
Deeds = tuple[Deed, ...]

# Leads: words that govern the deeds after them, up to the next lead or the full stop.


class Provided(Node, frozen=True):
    condition: t.Condition
    is_lasting: bool = False  # "while" and not "if"
    dangles: bool = False  # it could be asking about whichever Farmilliar the deeds affect


class Wish(Node, frozen=True):
    words: Literal["may", "if-you-wish"]


class Price(Node, frozen=True):
    cost: Deed


class IfYouDo(Node, frozen=True):
    pass


class Otherwise(Node, frozen=True):
    pass


class Side(Node, frozen=True):
    is_heads: bool


class Pips(Node, frozen=True):
    shown: tuple[int, ...]


Lead = Provided | Wish | Price | IfYouDo | Otherwise | Side | Pips


class Run(Node, frozen=True):
    leads: tuple[Lead, ...]
    deeds: Deeds


# Openers, which begin an ability, and sentences.


class Trigger(Node, frozen=True):
    when: t.Occasion
    names_foe: bool = False  # as in "attacks a Farmilliar"
    second: "Trigger | None" = None  # after "or"
    says_if: bool = False


class Activation(Node, frozen=True):
    words: Literal["activate", "once-a-turn", "ability", "cost"]
    cost: Deed | None = None


class RunsOut(Node, frozen=True):
    who: t.Selector


Opener = Trigger | Activation | RunsOut


class Sentence(Node, frozen=True):
    opener: Opener | None
    runs: tuple[Run, ...]


class Terms(Node, frozen=True):
    """A sentence that gives an ability's cost or condition."""

    of_playing: bool  # the card, which only a Spell may have
    cost: Deed | None = None
    condition: t.Condition | None = None


Draft = Sentence | Terms | t.Limit
