"""What passes between a game and its players: decisions, actions, events and the outcome."""

from typing import Final, Literal

from msgspec import Struct, structs

PASS: Final = "pass"
CONCEDE: Final = "concede"
TIME_OUT: Final = "time-out"
TURN: Final = "turn"  # the kind of event with which every rule set opens a turn


class Action(Struct, frozen=True, gc=False, omit_defaults=True, forbid_unknown_fields=True):
    """A choice, said by its meaning. Copies of a card are alike, so `card` is a key and never an id."""

    seat: int
    do: str
    card: str | None = None
    at: str | None = None
    to: str | None = None
    owner: int | None = None  # only where the card is another seat's
    ability: int | None = None  # counted from 1, as printed


class Decision(Struct, frozen=True, gc=False):
    """An open question. It is private to its seat: the options tell what a hand holds."""

    seat: int
    prompt: str
    options: tuple[Action, ...]
    card: str | None = None  # the card that asks
    about: object = None  # the part of its ability tree that asks


class Event(Struct, frozen=True, gc=False, omit_defaults=True):
    """One line of a game's log. Each rule set gives the fields their meaning by `kind`."""

    step: int  # how many actions had been taken
    kind: str
    seat: int | None = None
    card: str | None = None
    at: str | None = None
    to: str | None = None
    other: str | None = None
    amount: int | None = None
    against: int | None = None
    secret: bool = False  # only `seat` may know `card`
    witness: int | None = None  # a partner who may know it too

    def seen_by(self, seat: int | None) -> "Event":
        may_know = seat is not None and seat in (self.seat, self.witness)
        return structs.replace(self, card=None) if self.secret and not may_know else self


class Outcome(Struct, frozen=True):
    result: Literal["win", "draw", "unfinished"]
    winner: int | None  # a side, not a seat
    rule: str


UNFINISHED: Final = Outcome("unfinished", None, "limit")
