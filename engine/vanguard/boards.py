"""A table written down by card name, at the start of a phase."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from engine.core.boards import Board, Holding, Pile, held_in
from engine.vanguard.abilities.trees import Grant


class Side(Struct, frozen=True, kw_only=True, omit_defaults=True, forbid_unknown_fields=True):
    circles: dict[str, str]  # "mate" counts as one
    rested: tuple[str, ...] = ()  # circles
    locked: tuple[str, ...] = ()
    given: dict[str, Annotated[tuple[Grant, ...], Meta(max_length=20)]] = {}  # for this turn, by circle
    deleted: bool = False
    legion_used: bool = False  # a mate implies it
    deck: Pile | None = None  # from the top down
    hand: Pile = 0
    revealed: tuple[str, ...] = ()  # the cards of the hand that everybody has seen
    soul: Pile = 0
    drop: Pile = 0
    bind: Pile = 0
    damage: Pile = 0  # face up
    face_down_damage: Pile = 0


class VanguardBoard(Board, frozen=True, kw_only=True):
    phase: Literal["stand", "draw", "ride", "main", "battle", "end"]
    sides: tuple[Side, ...]


def holdings(board: VanguardBoard) -> list[Holding]:
    held: list[Holding] = []
    for seat, side in enumerate(board.sides):
        held += [Holding(seat, ("sides", seat, "circles", at), key) for at, key in side.circles.items()]
        held += held_in(side, seat, "hand", "soul", "drop", "bind", "damage", "face_down_damage", "deck")
    return held
