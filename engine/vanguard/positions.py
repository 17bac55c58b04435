"""Laying a board out, and refusing one that no game could reach."""

from collections import Counter
from collections.abc import Callable
from typing import Final, TypeAlias

from engine.core.boards import UNKNOWN, Pool
from engine.core.errors import BadPosition
from engine.vanguard import moves
from engine.vanguard.abilities import trees as t
from engine.vanguard.abilities.exactness import can_be_played_exactly, nodes_in
from engine.vanguard.boards import Side, VanguardBoard
from engine.vanguard.cards import Box
from engine.vanguard.modes import Mode
from engine.vanguard.setup import bare_table
from engine.vanguard.state import Table
from engine.vanguard.turn import rest_of_turn
from engine.vanguard.units import Unit
from engine.vanguard.zones import (
    BIND,
    CIRCLES,
    DAMAGE,
    DECK,
    DROP,
    FACE_DOWN_DAMAGE,
    HAND,
    MATE,
    REAR_CIRCLES,
    SOUL,
    VANGUARD,
)

Layout: TypeAlias = list[tuple[str, Unit]]  # each card of a side, with its place

DECK_SIZE: Final = 50
COPIES: Final = 4
_QUOTAS: Final[tuple[tuple[str, int, Callable[[Unit], bool]], ...]] = (
    ("triggers", 16, lambda unit: unit.trigger is not None),
    ("heal triggers", 4, lambda unit: unit.trigger == "heal"),
    ("sentinels", 4, lambda unit: unit.sentinel),
)


def lay_out(mode: Mode, board: VanguardBoard, pool: Pool[Unit], seed: str) -> Table:
    layouts = [_layout(side, pool, f"board.sides[{seat}]") for seat, side in enumerate(board.sides)]
    box = Box([unit for _, unit in layout] for layout in layouts)
    table = bare_table(mode, mode.seating_at(board.turn, board.turn_seat), box, seed)
    for card, place in zip(box.cards, (place for layout in layouts for place, _ in layout), strict=True):
        if place == FACE_DOWN_DAMAGE:
            moves.move(table, card, DAMAGE)
            table.face_down.add(card)
        elif place != DECK:
            moves.move(table, card, place, secret=True)
    for seat, side in enumerate(board.sides):
        _mark(table, seat, side)
        if (damage := table.team_damage(seat)) >= mode.lethal_damage:
            whose = "the team has" if mode.has_partners else "there is"
            reason = f"{whose} {damage} damage, so the game is already over ({mode.rule('V5')})."
            raise BadPosition(f"board.sides[{seat}].damage", reason)
    table.turn, table.turn_seat = board.turn, board.turn_seat
    table.then(*rest_of_turn(board.phase))
    return table


def _layout(side: Side, pool: Pool[Unit], place: str) -> Layout:
    _check_circles(side, place)
    on_circles = {circle: pool.card(key, f"{place}.circles.{circle}") for circle, key in side.circles.items()}
    _check_legion(side, on_circles, place)
    layout: Layout = [(DECK, unit) for unit in reversed(pool.pile(side.deck, f"{place}.deck"))]
    if not layout:
        raise BadPosition(f"{place}.deck", "it is empty, so the game is already over.")
    layout += on_circles.items()
    for pile in (HAND, SOUL, DROP, BIND, DAMAGE, FACE_DOWN_DAMAGE):
        field = pile.replace("-", "_")
        layout += [(pile, unit) for unit in pool.pile(getattr(side, field), f"{place}.{field}")]
    if strays := Counter(side.revealed) - Counter(unit.key for pile, unit in layout if pile == HAND):
        raise BadPosition(f"{place}.revealed", f"the hand has too few of “{min(strays)[:100]}”.")
    _check_deck_rules([unit for _, unit in layout], place)
    return layout


def _check_circles(side: Side, place: str) -> None:
    for circle, key in side.circles.items():
        if circle not in CIRCLES:
            reason = f"there is no circle “{circle[:100]}”. There are {', '.join(CIRCLES)}."
            raise BadPosition(f"{place}.circles", reason)
        if key == UNKNOWN:
            raise BadPosition(f"{place}.circles.{circle}", "a card on a circle must be named.")
    if VANGUARD not in side.circles:
        raise BadPosition(f"{place}.circles", "a player always has a vanguard.")
    if strays := set(side.locked) - (side.circles.keys() & REAR_CIRCLES):
        raise BadPosition(f"{place}.locked", f"there is no rear-guard on “{min(strays)[:100]}”.")
    for field, circles in (("rested", side.rested), ("given", side.given)):
        if strays := set(circles) - (side.circles.keys() - set(side.locked)):
            raise BadPosition(f"{place}.{field}", f"there is no unit on “{min(strays)[:100]}”.")
    for circle, grants in side.given.items():
        if not all(can_be_played_exactly(grant.ability) for grant in grants if isinstance(grant, t.Gains)):
            raise BadPosition(f"{place}.given.{circle}", "the engine cannot play this ability exactly.")


def _check_legion(side: Side, on_circles: dict[str, Unit], place: str) -> None:
    leader, mate = on_circles[VANGUARD], on_circles.get(MATE)
    legions = [node for node in nodes_in(leader.abilities) if isinstance(node, t.Legion)]
    if side.legion_used and not legions:
        raise BadPosition(f"{place}.legion_used", f"{leader.key} has no Legion.")
    names = (node.names for node in nodes_in(tuple(legions)) if isinstance(node, t.Match))
    if mate and not any(mate.name in each for each in names):
        raise BadPosition(f"{place}.circles.mate", f"{mate.key} is no mate of {leader.key}.")


def _check_deck_rules(units: list[Unit], place: str) -> None:
    if len(units) > DECK_SIZE:
        raise BadPosition(place, f"it has {len(units)} cards, and a deck only {DECK_SIZE}.")
    copies = Counter(unit.name for unit in units)
    for unit in units:
        limit = COPIES if unit.limit is None else unit.limit
        if unit.key != UNKNOWN and copies[unit.name] > limit:
            raise BadPosition(
                place, f"it has {copies[unit.name]} of “{unit.name}”, and a deck at most {limit}."
            )
    for noun, most, counts in _QUOTAS:
        if (found := sum(map(counts, units))) > most:
            raise BadPosition(place, f"it has {found} {noun}, and a deck at most {most}.")


def _mark(table: Table, seat: int, side: Side) -> None:
    player = table.players[seat]
    player.revealed += side.revealed
    for circle in side.rested:
        moves.set_rested(table, player.unit_at(circle), True)
    for circle in dict.fromkeys(side.locked):
        moves.lock(table, player.unit_at(circle))
    for circle, grants in side.given.items():
        table.modifiers[player.unit_at(circle)] = tuple((grant, "turn") for grant in grants)
    if side.deleted:
        table.deleted |= {card for circle in (VANGUARD, MATE) if (card := player.circles[circle])}
    if side.legion_used or MATE in side.circles:
        leader = player.vanguard
        table.spent |= {
            (leader, number) for number, ability in leader.acts if ability.is_legion and ability.once
        }
