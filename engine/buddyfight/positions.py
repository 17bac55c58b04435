"""A table at the start of a phase, written down by card name."""

from collections import Counter
from typing import Annotated, Final, Literal

from msgspec import Meta, Struct

from engine.buddyfight import moves
from engine.buddyfight.abilities.trees import Set, StandsInForBuddy, Transform
from engine.buddyfight.cards import Box, ability_of
from engine.buddyfight.printed import MONSTERS, Flag, Printed
from engine.buddyfight.setup import bare_table
from engine.buddyfight.state import START, Table
from engine.buddyfight.turn import rest_of_turn
from engine.buddyfight.zones import AREAS, BUDDY, DECK, DROP, FLAG, GAUGE, HAND, ITEM, MAX_SIZE, SET, SOUL
from engine.core.boards import UNKNOWN, Board, Pile, Pool
from engine.core.decks import MAX_DECK_SIZE
from engine.core.errors import BadPosition

MAX_COPIES: Final = 4
MAX_LIFE: Final = 999
Area = Literal["left", "centre", "right", "item"]


class Side(Struct, frozen=True, kw_only=True, omit_defaults=True, forbid_unknown_fields=True):
    flag: str
    buddy: str | None = None  # the card in the buddy zone
    buddy_called: bool = False
    life: Annotated[int, Meta(ge=0, le=MAX_LIFE)] | None = None  # by default what the flag starts with
    field: dict[Area, str] = {}
    rested: tuple[Area, ...] = ()
    souls: dict[Area, Pile] = {}
    set: Pile = 0
    hand: Pile = 0
    gauge: Pile = 0  # from the top down: the first is the first to be paid
    drop: Pile = 0
    deck: Pile = 20


class BuddyfightBoard(Board, frozen=True, kw_only=True, omit_defaults=True, forbid_unknown_fields=True):
    phase: Literal["start", "main", "attack", "final"]
    sides: tuple[Side, ...]


class _Spot(Struct, frozen=True):
    card: Printed
    place: str
    under: str = ""  # the area in whose soul it is


def lay_out(board: BuddyfightBoard, pool: Pool[Printed]) -> Table:
    sides = [_read(side, pool, f"board.sides[{seat}]") for seat, side in enumerate(board.sides)]
    _check_first_turn(board)
    table = bare_table(Box((flag, [spot.card for spot in spots]) for flag, spots in sides))
    for card, spot in zip(table.box.cards, (spot for _, spots in sides for spot in spots), strict=True):
        if spot.place != DECK:
            moves.move(table, card, spot.place)
        if host := table.players[card.owner].areas.get(spot.under):
            table.souls[host] = (*table.souls.get(host, ()), card)
        if spot.place in board.sides[card.owner].rested:
            table.rested.add(card)
    for player, side in zip(table.players, board.sides, strict=True):
        player.life = side.life or player.life
        player.has_buddy_called = side.buddy_called
    table.turn, table.turn_seat = board.turn, board.turn_seat
    if board.turn == 1 and board.phase == "final":
        table.this_turn.attacks = len(table.rested)  # B14 must know of the attack that rested it
    table.then(*rest_of_turn(board.phase))
    return table


def _read(side: Side, pool: Pool[Printed], where: str) -> tuple[Flag, list[_Spot]]:
    flag = pool.card(side.flag, f"{where}.flag")
    if flag.flag is None:
        raise BadPosition(f"{where}.flag", f"{flag.name} is no flag.")
    if side.life == 0:
        raise BadPosition(f"{where}.life", "at 0 life the game is already over.")
    spots = [_Spot(flag, FLAG), _Spot(_buddy(side, pool, f"{where}.buddy"), BUDDY)]
    spots += _field(side, flag.flag, pool, where)
    for area, soul in side.souls.items():
        spots += [_Spot(card, SOUL, area) for card in pool.pile(soul, f"{where}.souls.{area}")]
    for place, pile in {HAND: side.hand, DROP: side.drop, GAUGE: side.gauge, DECK: side.deck}.items():
        cards = pool.pile(pile, f"{where}.{place}")
        if place == DECK and not cards:
            raise BadPosition(f"{where}.deck", "with an empty deck the game is already over.")
        spots += [_Spot(card, place) for card in (cards[::-1] if place in (GAUGE, DECK) else cards)]
    _check_counts(side, spots, where)
    return flag.flag, spots


def _buddy(side: Side, pool: Pool[Printed], where: str) -> Printed:
    buddy = pool.card(side.buddy or UNKNOWN, where)
    if buddy.key != UNKNOWN and buddy.kind not in MONSTERS:
        raise BadPosition(where, f"a buddy is a monster, and {buddy.name} is not.")
    return buddy


def _field(side: Side, flag: Flag, pool: Pool[Printed], where: str) -> list[_Spot]:
    spots = []
    for area, key in side.field.items():
        card, place = pool.card(key, f"{where}.field.{area}"), f"{where}.field.{area}"
        if area == ITEM:
            _require(card, flag, card.kind == "item" or bool(ability_of(card, Transform)), "equipped", place)
        else:
            _require(card, flag, card.kind in MONSTERS, "in a monster area", place)
        spots.append(_Spot(card, area))
    if (size := sum(spot.card.size for spot in spots if spot.place != ITEM)) > MAX_SIZE:
        raise BadPosition(
            f"{where}.field", f"the monsters' sizes add up to {size}, and {MAX_SIZE} is the most."
        )
    for card in pool.pile(side.set, f"{where}.set"):
        _require(card, flag, Set() in card.abilities, "set", f"{where}.set")
        spots.append(_Spot(card, SET))
    for name, areas in {"rested": side.rested, "souls": tuple(side.souls)}.items():
        if empty := [area for area in AREAS if area in areas and area not in side.field]:
            raise BadPosition(f"{where}.{name}", f"there is no card at “{empty[0]}”.")
    return spots


def _require(card: Printed, flag: Flag, belongs: bool, there: str, where: str) -> None:
    if not belongs:
        raise BadPosition(where, f"{card.name} cannot be {there}.")
    if not flag.allows(card):
        raise BadPosition(where, f"this flag cannot use {card.name}.")


def _check_counts(side: Side, spots: list[_Spot], where: str) -> None:
    if len(spots) > MAX_DECK_SIZE:
        raise BadPosition(where, f"a player has at most {MAX_DECK_SIZE} cards, not {len(spots)}.")
    copies = Counter(spot.card.name for spot in spots if spot.card.key != UNKNOWN and spot.place != FLAG)
    buddy = next(spot.card for spot in spots if spot.place == BUDDY)
    # The buddy is one card more. It can bear any name if the buddy zone does not tell which.
    is_untold = buddy.key == UNKNOWN or (side.buddy_called and StandsInForBuddy() in buddy.abilities)
    extra = next((name for name, _ in copies.most_common(1)), "") if is_untold else buddy.name
    for name, count in copies.items():
        is_spare = name == extra and (side.buddy_called or not is_untold)
        if count - is_spare > MAX_COPIES:
            raise BadPosition(
                where, f"there are {count} of {name}; a deck holds {MAX_COPIES} besides its buddy."
            )


def _check_first_turn(board: BuddyfightBoard) -> None:
    for seat, side in enumerate(board.sides if board.turn == 1 else ()):
        if side.field and (seat != board.turn_seat or board.phase == START):
            reason = "on turn 1 this player has had no main phase yet, so the field is empty."
            raise BadPosition(f"board.sides[{seat}].field", reason)
        if len(set(side.rested)) > (board.phase == "final"):
            reason = "on turn 1 only the one card that has attacked can be rested."
            raise BadPosition(f"board.sides[{seat}].rested", reason)
