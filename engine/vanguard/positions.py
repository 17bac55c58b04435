"""Laying a written board out as a table."""

from collections import Counter
from typing import Final, TypeAlias

from engine.core.boards import Pool
from engine.core.errors import BadPosition
from engine.core.unseen import paired
from engine.vanguard import moves, possibility
from engine.vanguard.abilities import lasting
from engine.vanguard.boards import Side, VanguardBoard
from engine.vanguard.cards import Box
from engine.vanguard.modes import Mode
from engine.vanguard.piles import move
from engine.vanguard.references import Given
from engine.vanguard.setup import bare_table
from engine.vanguard.state import Table
from engine.vanguard.turn import PHASES
from engine.vanguard.units import Unit
from engine.vanguard.zones import (
    BIND,
    DAMAGE,
    DECK,
    DROP,
    FACE_DOWN_DAMAGE,
    HAND,
    MATE,
    SOUL,
    VANGUARD,
)

USUAL_DECK: Final = 10

Layout: TypeAlias = list[tuple[str, Unit]]  # each card of a side, with its place


def lay_out(mode: Mode, board: VanguardBoard, pool: Pool[Unit], seed: str) -> Table:
    layouts = [_layout(side, pool, f"board.sides[{seat}]") for seat, side in enumerate(board.sides)]
    given = tuple(grant for side in board.sides for grants in side.given.values() for grant in grants)
    box = Box(([unit for _, unit in sorted(layout, key=_unseen_key)] for layout in layouts), given)
    table = bare_table(mode, mode.seating_at(board.turn, board.turn_seat), box, seed)
    for seat, layout in enumerate(layouts):
        _spread(table, seat, layout)
    for seat, side in enumerate(board.sides):
        _mark(table, seat, side)
        possibility.check_damage(table, seat, f"board.sides[{seat}]")
        possibility.check_moment(table, board, seat, f"board.sides[{seat}]")
    table.waiting, table.history = [], ()  # how the board came about is no event
    table.turn, table.turn_seat = board.turn, board.turn_seat
    table.then(*PHASES.beginning_at(board.phase))
    return table


def _unseen_key(spot: tuple[str, Unit]) -> str:
    place, unit = spot
    return unit.key if place == DECK else ""


def _spread(table: Table, seat: int, layout: Layout) -> None:
    deck = table.players[seat].deck
    cards = paired(layout, deck, _unseen_key)
    deck[:] = [card for card, _ in cards]
    for card, (place, _) in cards:
        if place == FACE_DOWN_DAMAGE:
            move(table, card, DAMAGE)
            table.face_down.add(card)
        elif place != DECK:
            move(table, card, place, secret=True)


def _layout(side: Side, pool: Pool[Unit], place: str) -> Layout:
    possibility.check_circles(side, place)
    on_circles = {circle: pool.card(key, f"{place}.circles.{circle}") for circle, key in side.circles.items()}
    possibility.check_legion(side, on_circles, place)
    deck = pool.pile(USUAL_DECK if side.deck is None else side.deck, f"{place}.deck")
    layout: Layout = [(DECK, unit) for unit in reversed(deck)]
    if not layout:
        raise BadPosition(f"{place}.deck", "it is empty, so the game is already over.")
    layout += on_circles.items()
    for pile in (HAND, SOUL, DROP, BIND, DAMAGE, FACE_DOWN_DAMAGE):
        field = pile.replace("-", "_")
        layout += [(pile, unit) for unit in pool.pile(getattr(side, field), f"{place}.{field}")]
    if strays := Counter(side.revealed) - Counter(unit.key for pile, unit in layout if pile == HAND):
        raise BadPosition(f"{place}.revealed", f"the hand has too few of “{min(strays)[:100]}”.")
    possibility.check_deck_rules([unit for _, unit in layout], place)
    return layout


def _mark(table: Table, seat: int, side: Side) -> None:
    player = table.players[seat]
    player.revealed += side.revealed
    for circle in side.rested:
        moves.set_rested(table, player.unit_at(circle), True)
    for circle in dict.fromkeys(side.locked):
        moves.lock(table, player.unit_at(circle))
    for circle, grants in side.given.items():
        for grant in grants:
            lasting.attach(table, player.unit_at(circle), Given(grant, "turn"))
    if side.deleted:
        table.deleted |= {card for circle in (VANGUARD, MATE) if (card := player.circles[circle])}
    if side.legion_used or MATE in side.circles:
        for held in player.vanguard.acts:
            if held.ability.is_legion:
                table.spend(table.ref(player.vanguard), held.ability, held.copy)
