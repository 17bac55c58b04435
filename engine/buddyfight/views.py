"""All that one seat may know (B1). Cards appear as they are printed, so no identity can be tracked."""

from msgspec import Struct

from engine.buddyfight.abilities import trees as t
from engine.buddyfight.printed import Printed


class CardView(Struct, frozen=True):
    card: Printed
    power: int
    critical: int
    defense: int
    size: int
    keywords: tuple[str, ...]
    rested: bool
    stands_used: int  # of Double or Triple Attack, this turn
    soul: tuple[Printed, ...]  # a face-down card is the unknown card, unless this seat may look at it
    grants: tuple[t.Grant, ...]  # all that it has beyond what is printed


class PlayerView(Struct, frozen=True):
    flag: Printed
    buddy: Printed  # the card in the buddy zone
    buddy_called: bool
    life: int
    areas: dict[str, CardView]
    set_spells: tuple[Printed, ...]
    set_souls: tuple[tuple[Printed, ...], ...]  # one for each of those
    lasting: tuple[t.Auto | t.Cont | t.Rule, ...]  # what its effects have left in force
    hand: tuple[Printed, ...]  # empty for another seat
    hand_size: int
    gauge: int  # nobody sees its cards
    deck_size: int
    drop: tuple[Printed, ...]


class BattleView(Struct, frozen=True):
    attackers: tuple[str, ...]  # areas
    target: str  # an area, or FIGHTER
    power: int
    critical: int
    defense: int
    nullified: bool
    has_struck: bool = False


class PlayView(Struct, frozen=True):
    """A play that is declared and not yet carried out."""

    seat: int
    do: str
    card: Printed
    ability: int | None
    to: str | None
    target: tuple[int, str] | None  # a seat and a place
    soul: tuple[Printed, ...]  # what its call cost has put under it


class ThreatView(Struct, frozen=True):
    """What is about to happen, unless somebody intervenes."""

    event: str
    seat: int | None  # whose life is at stake
    amount: int | None  # of damage
    cards: tuple[tuple[int, str], ...]  # seats and places


class View(Struct, frozen=True):
    seat: int | None
    turn: int
    turn_seat: int
    phase: str
    deciding: int | None  # whose move it is, which everybody may know
    acts_used: int  # this turn
    plays_made: int  # calls, equips and casts, this turn
    deck_list: tuple[Printed, ...]  # one of each card that this seat brought, wherever they are
    players: tuple[PlayerView, ...]
    battle: BattleView | None
    plays: tuple[PlayView, ...]
    threat: ThreatView | None
    shown: tuple[Printed, ...]  # what the ability in progress is showing to this seat
    that: tuple[tuple[int, str], ...]  # the seats and places of what it has singled out on the field
    ties: int  # at rock-paper-scissors, this turn
