"""A table at the start of a phase, written down by card name."""

from collections import Counter
from typing import Annotated, Final, Literal

from msgspec import Meta, Struct

from engine.buddyfight import moves
from engine.buddyfight.abilities.queries import total_size
from engine.buddyfight.abilities.trees import Set, StandsInForBuddy, Transform
from engine.buddyfight.box import Box
from engine.buddyfight.cards import ability_of
from engine.buddyfight.printed import MAX_COPIES, MAX_STAND_INS, MONSTERS, Flag, Printed, can_be_buddy
from engine.buddyfight.prompts import FINAL, MAIN, START
from engine.buddyfight.setup import bare_table
from engine.buddyfight.state import Table
from engine.buddyfight.turn import PHASES
from engine.buddyfight.zones import AREAS, BUDDY, DECK, DROP, FLAG, GAUGE, HAND, ITEM, MAX_SIZE, SET, SOUL
from engine.core.boards import UNKNOWN, Board, Holding, Pile, Pool, held_in
from engine.core.decks import MAX_DECK_SIZE
from engine.core.errors import BadPosition
from engine.core.unseen import paired

MAX_LIFE: Final = 999
USUAL_DECK: Final = 20
Area = Literal["left", "centre", "right", "item"]
Holder = Literal[Area, "set", "set-2", "set-3", "set-4"]  # of a soul; "set-2" is the second set card


class Side(Struct, frozen=True, kw_only=True, omit_defaults=True, forbid_unknown_fields=True):
    flag: str
    buddy: str | None = None  # the card in the buddy zone
    buddy_called: bool = False
    life: Annotated[int, Meta(ge=0, le=MAX_LIFE)] | None = None  # by default what the flag starts with
    field: dict[Area, str] = {}
    rested: tuple[Area, ...] = ()
    souls: dict[Holder, Pile] = {}
    face_down: tuple[Holder, ...] = ()  # souls at which only their player may look
    set: Pile = 0
    hand: Pile = 0
    gauge: Pile = 0  # from the top down: the first is the first to be paid
    drop: Pile = 0
    deck: Pile | None = None


class BuddyfightBoard(Board, frozen=True, kw_only=True, omit_defaults=True, forbid_unknown_fields=True):
    phase: Literal["start", "main", "attack", "final"]
    sides: tuple[Side, ...]


class _Spot(Struct, frozen=True):
    card: Printed
    place: str
    under: str = ""  # the area in whose soul it is


def holdings(board: BuddyfightBoard) -> list[Holding]:
    held: list[Holding] = []
    for seat, side in enumerate(board.sides):
        buddy = None if side.buddy == UNKNOWN else side.buddy
        is_exchanged = side.buddy_called and buddy is not None  # maybe for a card that stands in for it
        held.append(Holding(seat, ("sides", seat, "flag"), side.flag, FLAG))
        held.append(Holding(seat, ("sides", seat, "buddy"), buddy, "" if is_exchanged else BUDDY))
        held += [Holding(seat, ("sides", seat, "field", at), key) for at, key in side.field.items()]
        held += [Holding(seat, ("sides", seat, "souls", at), soul) for at, soul in side.souls.items()]
        held += held_in(side, seat, "set", "hand", "gauge", "drop", "deck")
    return held


def lay_out(board: BuddyfightBoard, pool: Pool[Printed], seed: str) -> Table:
    sides = [_read(side, pool, f"board.sides[{seat}]") for seat, side in enumerate(board.sides)]
    for seat, (flag, spots) in enumerate(sides):
        _check_opening(board, seat, flag, Counter(spot.place for spot in spots))
    box = Box((flag, [spot.card for spot in sorted(spots, key=_unseen_key)]) for flag, spots in sides)
    table = bare_table(box, seed)
    for seat, (_, spots) in enumerate(sides):
        _spread(table, seat, board.sides[seat], spots)
    for player, side in zip(table.players, board.sides, strict=True):
        player.life = side.life or player.life
        player.has_buddy_called = side.buddy_called
    table.turn, table.turn_seat = board.turn, board.turn_seat
    table.phase = board.phase
    for seat in table.seating.seats:
        if (size := total_size(table, seat)) > MAX_SIZE:
            fault = f"the monsters' sizes add up to {size}, and {MAX_SIZE} is the most."
            raise BadPosition(f"board.sides[{seat}].field", fault)
    if board.turn == 1 and board.phase == FINAL:
        table.this_turn.attacks = len(table.rested)  # B14 must know of the attack that rested it
    table.then(*PHASES.beginning_at(board.phase))
    return table


def _unseen_key(spot: _Spot) -> str:
    return spot.card.key if spot.place in (DECK, GAUGE) else ""


def _spread(table: Table, seat: int, side: Side, spots: list[_Spot]) -> None:
    player = table.players[seat]
    cards = paired(spots, player.deck, _unseen_key)
    player.deck[:] = [card for card, _ in cards]
    for card, spot in cards:
        if spot.place != DECK:
            moves.move(table, card, spot.place)
        if spot.under:
            host = player.areas.get(spot.under) or player.piles[SET][_set_index(spot.under)]
            table.souls[host] = (*table.souls.get(host, ()), card)
        if spot.under in side.face_down:
            table.face_down[card] = True
        if spot.place in side.rested:
            table.rested.add(card)


def _set_index(holder: str) -> int:
    return int(holder.partition("-")[2] or 1) - 1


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
    deck = USUAL_DECK if side.deck is None else side.deck
    for place, pile in {HAND: side.hand, DROP: side.drop, GAUGE: side.gauge, DECK: deck}.items():
        cards = pool.pile(pile, f"{where}.{place}")
        if place == DECK and not cards:
            raise BadPosition(f"{where}.deck", "with an empty deck the game is already over.")
        spots += [_Spot(card, place) for card in (cards[::-1] if place in (GAUGE, DECK) else cards)]
    _check_counts(side, spots, where)
    return flag.flag, spots


def _buddy(side: Side, pool: Pool[Printed], where: str) -> Printed:
    buddy = pool.card(side.buddy or UNKNOWN, where)
    if buddy.key != UNKNOWN and not can_be_buddy(buddy):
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
    for card in pool.pile(side.set, f"{where}.set"):
        _require(card, flag, Set() in card.abilities, "set", f"{where}.set")
        spots.append(_Spot(card, SET))
    sets = sum(spot.place == SET for spot in spots)
    for name, places in {
        "rested": side.rested,
        "souls": tuple(side.souls),
        "face_down": side.face_down,
    }.items():
        if empty := [at for at in places if not (at in side.field if at in AREAS else _set_index(at) < sets)]:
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
    cards = [spot.card for spot in spots if spot.card.key != UNKNOWN and spot.place != FLAG]
    copies = Counter(card.name for card in cards)
    stand_ins = {card.name for card in cards if StandsInForBuddy() in card.abilities}
    limits = {name: MAX_STAND_INS if name in stand_ins else MAX_COPIES for name in copies}
    over = [name for name, count in copies.items() if count > limits[name]]
    # The buddy is one card more, unless a stand-in has used up its place in the deck.
    buddy = next(spot.card for spot in spots if spot.place == BUDDY)
    is_untold = side.buddy_called and (buddy.key == UNKNOWN or buddy.name in stand_ins)
    spare = next(iter(over), "") if is_untold else buddy.name
    for name in over:
        if copies[name] - (name == spare and stand_ins <= {name}) > limits[name]:
            holds = f"a deck holds {limits[name]} besides its buddy"
            holds += ", counting a card that stands in for it" * (name == spare and name not in stand_ins)
            raise BadPosition(where, f"there are {copies[name]} of {name}; {holds}.")


def _check_opening(board: BuddyfightBoard, seat: int, flag: Flag, counts: Counter[str]) -> None:
    """What the first two turns leave no time for."""
    side, where = board.sides[seat], f"board.sides[{seat}]"
    is_before_plays = board.phase in (START, MAIN)
    is_turn_player = seat == board.turn_seat
    has_played = not (board.turn <= 2 and is_before_plays) if is_turn_player else board.turn > 1
    for name in () if has_played else ("field", "buddy_called"):
        if getattr(side, name):
            raise BadPosition(f"{where}.{name}", "this player has had no main phase yet.")
    if (board.turn, is_turn_player) in ((1, True), (2, False)):
        has_attacked = board.turn == 2 or board.phase == FINAL
        if len(set(side.rested)) > has_attacked:
            raise BadPosition(f"{where}.rested", "turn 1 rests only the one card that has attacked (B14).")
    if board.turn == 1 and is_before_plays:
        has_charged = is_turn_player and board.phase == MAIN
        too_much = {
            "life": side.life not in (None, flag.life),
            "hand": counts[HAND] > flag.hand,
            "gauge": counts[GAUGE] > flag.gauge + has_charged,
            "drop": counts[DROP] > 0,
            "set": counts[SET] > 0,
        }
        if wrong := [name for name, is_wrong in too_much.items() if is_wrong]:
            start = f"{flag.hand} cards in hand, {flag.gauge} gauge and {flag.life} life"
            raise BadPosition(
                f"{where}.{wrong[0]}", f"nothing has been played yet, and this flag starts with {start}."
            )
