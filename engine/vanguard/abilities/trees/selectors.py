"""Which cards, and how many."""

from __future__ import annotations

from functools import cached_property
from typing import Final, Literal

from engine.core.trees import Node
from engine.vanguard.abilities.trees.values import Amount, Deed, Name, Number, Status, Whose
from engine.vanguard.families import has_in_name
from engine.vanguard.zones import CONCEALING, Zone


class Match(Node, frozen=True, dict=True, cache_hash=True):
    """A test of one card, which must pass every field that is given."""

    names: tuple[Name, ...] = ()  # any one of these
    not_named: Name | None = None
    name_has: Name | None = None
    name_lacks: Name | None = None
    clan: Name | None = None
    not_clan: Name | None = None
    race: Name | None = None  # a card whose race is not known fails
    min_grade: Number | None = None
    max_grade: Number | None = None
    trigger: bool | None = None  # False: a normal unit
    limit_break: Number | None = None  # has a printed ability with just this Limit Break
    any_limit_break: bool = False
    another: bool = False  # not the ability's own card
    same_clan: bool | None = None  # as the ability's own card
    same_name_as: Group | None = None  # as any of these; so too the next three
    same_grade_as: Group | None = None
    same_column_as: Group | None = None  # where they are or last were; a column runs across both fields
    legions_with: Group | None = None  # either one's Legion names the other
    declared: bool = False  # has the name given to `Declare`
    bound_by_this: bool = False  # bound by an effect of the ability's own card, during this stay of it
    face_up: bool | None = None
    rested: bool | None = None
    row: Literal["front", "back"] | None = None
    column: Literal["left", "middle", "right"] | None = None  # as its own player sees it
    status: Status | None = None
    not_status: tuple[Status, ...] = ()  # none of these
    min_power: Amount | None = None  # as it is now; in a battle, with booster, mate or guardians
    max_power: Amount | None = None

    @cached_property
    def fields(self) -> frozenset[str]:
        """The names of those that are given."""
        return frozenset(
            name for name in self.__struct_fields__ if getattr(self, name) != getattr(_ANY, name)
        )

    def fits(self, name: str, clans: tuple[str, ...], grade: int | None) -> bool:
        """The test of name, clan and grade. A position's unknown card has no grade."""
        return (
            (not self.names or name in self.names)
            and name != self.not_named
            and (self.name_has is None or has_in_name(name, self.name_has))
            and (self.name_lacks is None or not has_in_name(name, self.name_lacks))
            and (self.clan is None or self.clan in clans)
            and self.not_clan not in clans
            and (self.min_grade is None or (grade is not None and grade >= self.min_grade))
            and (self.max_grade is None or (grade is not None and grade <= self.max_grade))
        )


_ANY: Final = Match()

# Pointers follow a card while the ability itself moves it. If anything else moves it to another zone, it is
# a new card (V26): effects miss it, though tests and counts still see it.


class This(Node, frozen=True):
    """The ability's own card. For a granted ability, the card that has gained it."""


class Subject(Node, frozen=True):
    """The card that the event is about: the `who` of the `When`."""


class That(Node, frozen=True):
    """The `other` card of the event, such as the boosted unit."""


class It(Node, frozen=True):
    """The cards of the latest `Look`, or of the latest target that was a `Choose`, `Together`, `Top` or
    `Cards`. They count even if the effect changed nothing, but a call or ride keeps only those that came."""


class Looked(Node, frozen=True):
    """Those cards of the latest `Look` or `Reveal(Top)` that have not been moved since: "the rest"."""

    match: Match | None = None


class Affected(Node, frozen=True):
    """The cards to which the ability's latest effect of this kind really did it: "called this way"."""

    deed: Deed
    match: Match | None = None


class Cards(Node, frozen=True, dict=True):
    """All such cards. Only in a `When` may `zones` be empty, for anywhere."""

    whose: Whose
    zones: tuple[Zone, ...]
    match: Match | None = None

    @cached_property
    def distinct_zones(self) -> tuple[Zone, ...]:
        return tuple(dict.fromkeys(self.zones))


Pointer = This | Subject | That | It
Group = Pointer | Looked | Affected | Cards


class DifferentNames(Node, frozen=True):
    """How many different names these cards have."""

    cards: Group


class Total(Node, frozen=True):
    """The sum of a figure over these cards."""

    figure: Literal["original-power", "critical"]
    cards: Group


class OpenCircles(Node, frozen=True):
    """How many rear-guard circles have no card on them."""

    whose: Whose


Measure = Group | DifferentNames | Total | OpenCircles  # a group measures how many cards it has


class Top(Node, frozen=True):
    """The top cards of your deck."""

    count: Number = 1


class Choose(Node, frozen=True, dict=True):
    """You choose `count` cards, or as many as there are. "Any number" is 0 `or_more`."""

    among: Cards | Looked | Affected
    count: Number = 1
    up_to: bool = False
    or_more: bool = False
    for_each: Measure | None = None  # multiplies `count`
    at_random: bool = False  # the only way to choose from the opponent's hand
    max_total_grade: Number | None = None
    name_for_name: bool = False  # no more cards of a name than its `same_name_as` has

    @cached_property
    def is_of_one_open_card(self) -> bool:
        among = self.among
        return self == Choose(among) and isinstance(among, Cards) and CONCEALING.isdisjoint(among.zones)


class Together(Node, frozen=True):
    """The cards of all parts, none twice, as one target: "a unit named A and a unit named B"."""

    parts: tuple[Group | Choose, ...]


Selector = Group | Top | Choose | Together
