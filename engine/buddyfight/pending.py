"""What is under way in a game. None of it is ever changed, so clones share it.

Nor can any of it refer to itself, so the cycle collector is spared the work.
"""

from msgspec import Struct

from engine.buddyfight.abilities import trees as t
from engine.buddyfight.cards import Card
from engine.core.messages import Action


class Ref(Struct, frozen=True, gc=False):
    """A card during one stay. Once it has changed zone it is a new card, and the Ref is stale."""

    card: Card
    stay: int
    follows: bool = False  # it was sent to the drop zone, and can be found there


class Occurrence(Struct, frozen=True, gc=False):
    """An event, as a Trigger sees it. It befalls either a seat or some subjects."""

    event: t.Happening
    seat: int | None = None
    subjects: tuple[Ref, ...] = ()
    others: tuple[Ref, ...] = ()
    by: str | None = None
    amount: int = 0


class Moment(Struct, frozen=True, gc=False):
    """A chance to respond to an occurrence, with the cues that it met and the subjects that met each."""

    occurrence: Occurrence
    met: dict[tuple[Card, t.Trigger], tuple[Ref, ...]]


class Context(Struct, frozen=True, gc=False):
    """What "you" and the pronouns mean to an ability, and how far it has got."""

    seat: int
    this: Ref
    that: tuple[Ref, ...] = ()
    paid: tuple[Ref, ...] = ()
    subjects: tuple[Ref, ...] = ()
    others: tuple[Ref, ...] = ()
    amount: int = 0
    moment: Moment | None = None
    playing: str | None = None  # while its card is being played: the area called to, or else how
    is_trial: bool = False  # the play is only being weighed, so its card has not moved yet
    shown: tuple[Ref, ...] = ()
    shown_to_all: bool = True
    picked: tuple[Card, ...] = ()  # for the effect in progress
    is_done: bool = False  # whether the latest effect did anything
    is_sizing: bool = False  # while a size is worked out, other sizes ignore continuous abilities


class Play(Struct, frozen=True, gc=False):
    """A call, equip, cast or Act that has been declared, and is not yet carried out."""

    action: Action
    this: Ref
    target: Ref | None = None
    moment: Moment | None = None  # of responding to it
    is_nullified: bool = False


class Terms(Struct, frozen=True, gc=False):
    """How a play is made, where an effect makes it."""

    free: bool = False
    rested: bool = False
    on_top: bool = False


class Destination(Struct, frozen=True, gc=False):
    to: str  # as a Put says it
    host: Ref | None = None
    face_down: bool = False


class Exit(Struct, frozen=True, gc=False):
    """A card's way off the field."""

    ref: Ref
    where: Destination
    is_destroyed: bool = False


class Modifier(Struct, frozen=True, gc=False):
    grant: t.Grant
    until: t.Duration
    source: Ref


class Lingering(Struct, frozen=True, gc=False, eq=False):
    """An ability that an effect has left in force."""

    ability: t.Auto | t.Cont | t.Rule
    context: Context
    until: t.Duration | None
    once: bool = False


class Fired(Struct, frozen=True, gc=False, eq=False):
    """An automatic ability waiting to resolve."""

    ability: t.Auto
    context: Context
    option: Action
    origin: Lingering | None = None


class Threat(Struct, frozen=True, gc=False):
    """A "would" event, and what has been done about it so far."""

    occurrence: Occurrence
    amount: int
    fired: tuple[Fired, ...]
    moment: Moment | None
    fates: tuple[tuple[Card, str], ...] = ()  # of subjects: "remains", "undestroyed" or a zone


class Remains(Struct, frozen=True, gc=False):
    """A card as it was when it last left the field."""

    stay: int
    grants: tuple[t.Grant, ...]
    soul: tuple[Ref, ...]  # as they lie in the drop zone


class Order(Struct, frozen=True, gc=False):
    """An attack that a spell has called for. The context's `that` is the attacker."""

    context: Context
    on_damage: tuple[t.Effect, ...]
