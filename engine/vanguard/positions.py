"""A board at the start of a phase, set up by card name."""

from collections.abc import Iterator, Mapping
from typing import Literal

from msgspec import Struct

from engine.core.decks import Deck, require_playable
from engine.core.errors import Malformed
from engine.vanguard import moves
from engine.vanguard.abilities.timing import check_damage
from engine.vanguard.cards import Box
from engine.vanguard.setup import bare_table
from engine.vanguard.state import Mode, Table
from engine.vanguard.turn import rest_of_turn
from engine.vanguard.units import Unit
from engine.vanguard.zones import BIND, CIRCLES, DAMAGE, DECK, DROP, FACE_DOWN_DAMAGE, HAND, SOUL, VANGUARD


class Side(Struct, frozen=True, kw_only=True, omit_defaults=True, forbid_unknown_fields=True):
    circles: dict[str, str]
    deck: tuple[str, ...]  # from the top down
    rested: tuple[str, ...] = ()  # circles
    hand: tuple[str, ...] = ()
    soul: tuple[str, ...] = ()
    drop: tuple[str, ...] = ()
    bind: tuple[str, ...] = ()
    damage: tuple[str, ...] = ()
    face_down_damage: tuple[str, ...] = ()

    def places_and_keys(self) -> Iterator[tuple[str, str]]:
        yield from ((DECK, key) for key in reversed(self.deck))
        yield from self.circles.items()
        piles = {HAND: self.hand, SOUL: self.soul, DROP: self.drop, BIND: self.bind, DAMAGE: self.damage}
        for place, keys in (*piles.items(), (FACE_DOWN_DAMAGE, self.face_down_damage)):
            yield from ((place, key) for key in keys)


class Position(Struct, frozen=True, kw_only=True, omit_defaults=True, forbid_unknown_fields=True):
    sides: tuple[Side, ...]  # one a seat
    turn: int
    turn_seat: int = 0
    phase: Literal["stand", "draw", "ride", "main", "battle", "end"]
    seed: str = ""


def table_at(mode: Mode, position: Position, units: Mapping[str, Unit]) -> Table:
    _validate(mode, position, units)
    layout = [list(side.places_and_keys()) for side in position.sides]
    require_playable([Deck("", tuple((units[key], 1) for _, key in cards)) for cards in layout])
    table = bare_table(mode, Box([units[key] for _, key in cards] for cards in layout), position.seed)
    places = (place for cards in layout for place, _ in cards)
    for card, place in zip(table.box.cards, places, strict=True):
        if place == FACE_DOWN_DAMAGE:
            moves.move(table, card, DAMAGE)
            table.face_down.add(card)
        elif place != DECK:
            moves.move(table, card, place, secret=True)
            if place in position.sides[card.owner].rested:
                table.rested.add(card)
    table.turn, table.turn_seat = position.turn, position.turn_seat
    table.then(*rest_of_turn(position.phase))
    check_damage(table)
    return table


def _validate(mode: Mode, position: Position, units: Mapping[str, Unit]) -> None:
    seats = mode.seating.seats
    if len(position.sides) != len(seats) or position.turn_seat not in seats or position.turn < 1:
        raise Malformed(f"A position needs {len(seats)} sides, one of them on turn, and a turn from 1.")
    for seat, side in enumerate(position.sides):
        if VANGUARD not in side.circles or not side.deck:
            raise Malformed(f"sides[{seat}] needs a vanguard and at least one card in its deck.")
        if unknown := side.circles.keys() - set(CIRCLES):
            raise Malformed(f"sides[{seat}].circles: there is no circle “{min(unknown)}”.")
        if empty := set(side.rested) - side.circles.keys():
            raise Malformed(f"sides[{seat}].rested: there is no unit on “{min(empty)}”.")
        for place, key in side.places_and_keys():
            if key not in units:
                raise Malformed(f"sides[{seat}], {place}: there is no card “{key}”.")
