"""Effects that hold no others. Those with a `target` also serve as costs."""

from functools import cached_property
from typing import Literal

from msgspec import structs

from engine.core.trees import Node
from engine.vanguard.abilities.trees.selectors import Cards, Choose, Group, Match, Measure, Selector
from engine.vanguard.abilities.trees.values import Number, Whose


class Select(Node, frozen=True):
    """Only choose, for later effects to speak of as `It` or `Affected("selected")`."""

    target: Selector


class Put(Node, frozen=True):
    """Move cards to a pile of their owner: discard, return, bind and heal are all this."""

    target: Selector
    to: Literal["deck", "hand", "soul", "drop", "bind", "damage"]
    revealed: bool = False
    end: Literal["bottom", "top-or-bottom"] | None = None  # of the deck; otherwise the top
    any_order: bool = False  # on the deck
    face_down: bool = False  # in the damage or bind zone


class Retire(Node, frozen=True):
    target: Selector


class Stand(Node, frozen=True):
    target: Selector


class Rest(Node, frozen=True):
    target: Selector


class TurnFaceUp(Node, frozen=True):
    """In the damage zone."""

    target: Selector


class TurnFaceDown(Node, frozen=True):
    """In the damage zone. It is no Counter Blast."""

    target: Selector


class Reveal(Node, frozen=True):
    """The cards stay where they are."""

    target: Selector


class Ride(Node, frozen=True):
    target: Selector
    rested: bool = False


class MakeVanguard(Node, frozen=True):
    """Move a rear-guard to its owner's vanguard circle as it is, and the vanguard to the soul. No ride."""

    target: Selector


class Call(Node, frozen=True):
    """To separate rear-guard circles of their owner's choice. A card with no circle left stays put."""

    target: Selector
    rested: bool = False
    open_only: bool = False
    column_of: Group | None = None  # only in the column where one of these is, or last was
    circle_of: Group | None = None  # only on the circle where one of these is, or last was


class CallToGuard(Node, frozen=True):
    """To the guardian circle, whatever the grade and shield. Only while its player is attacked."""

    target: Selector
    rested: bool = False


class Exchange(Node, frozen=True):
    """This rear-guard and the target change circles, each staying rested or standing."""

    target: Selector


class Shift(Node, frozen=True):
    """Move a rear-guard, rested or standing as it is, to an open rear-guard circle of its owner's choice."""

    target: Selector


class Lock(Node, frozen=True):
    """A rear-guard; or `Top`, which goes unseen to a rear-guard circle of its owner's choice."""

    target: Selector


class Unlock(Node, frozen=True):
    target: Selector


class Delete(Node, frozen=True):
    target: Selector


class Legion(Node, frozen=True):
    """Put a card beside its owner's vanguard, as the mate."""

    target: Selector


class Redirect(Node, frozen=True):
    """The target becomes the one unit that is attacked, and every guardian guards it."""

    target: Selector


class NullifyShelter(Node, frozen=True):
    """Every `CannotBeHit` that the target's abilities have given ends, wherever the target now is."""

    target: Selector


class CounterBlast(Node, frozen=True, dict=True):
    count: Number
    match: Match | None = None  # an Especial Counter Blast

    @cached_property
    def target(self) -> Choose:
        face_up = structs.replace(self.match or Match(), face_up=True)
        return Choose(Cards("team", ("damage",), face_up), self.count)  # T9


class SoulBlast(Node, frozen=True, dict=True):
    count: Number
    match: Match | None = None

    @cached_property
    def target(self) -> Choose:
        return Choose(Cards("team", ("soul",), self.match), self.count)  # T9


class Draw(Node, frozen=True):
    count: Number = 1
    up_to: bool = False
    for_each: Measure | None = None  # multiplies `count`


class SoulCharge(Node, frozen=True):
    count: Number = 1
    up_to: bool = False
    for_each: Measure | None = None


class Look(Node, frozen=True):
    """Look at the top cards of your deck, which become `Looked` and `It`."""

    count: Number = 1
    up_to: bool = False


class Shuffle(Node, frozen=True):
    pass


class Declare(Node, frozen=True):
    """Name a card, for `Match.declared`."""

    match: Match | None = None


class DealDamage(Node, frozen=True):
    """To the opponent's vanguard, with a damage check for each."""

    count: Number = 1
    triggers_nullified: bool = False


class ExtraDriveCheck(Node, frozen=True):
    """One more, after the drive check that is going on."""


class LoseGame(Node, frozen=True):
    who: Whose


class WinGame(Node, frozen=True):
    pass


Movement = Put | Retire | Ride | MakeVanguard | Call | CallToGuard | Legion | SoulBlast
Marking = Stand | Rest | TurnFaceUp | TurnFaceDown | Reveal | Lock | Unlock | Delete | CounterBlast
PlayerEffect = (
    Draw | SoulCharge | Look | Shuffle | Declare | DealDamage | ExtraDriveCheck | LoseGame | WinGame
)
