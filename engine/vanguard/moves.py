"""How a card changes place or state, but for `arrivals`. The rules and the abilities both act through these.

`by` is the seat whose card's effect it is, and None for the rules and for a cost.
The commonest moves append their own events, which costs half as much as `log`.
"""

from collections.abc import Sequence
from typing import Final

from engine.core.messages import Event
from engine.vanguard.abilities import trees as t
from engine.vanguard.abilities.listeners import Departure, fire, fire_for_player, is_awaited
from engine.vanguard.cards import Card
from engine.vanguard.piles import make_new, move, move_the_top
from engine.vanguard.state import Table
from engine.vanguard.zones import BIND, DAMAGE, DROP, HAND, LOCKED, MATE, SOUL, TRIGGER

_EVENT_OF_PILE: Final[dict[str, t.Departure]] = {
    DROP: "dropped",
    SOUL: "put-into-soul",
    DAMAGE: "put-into-damage",
    HAND: "returned-to-hand",
    BIND: "bound",
}


def put(
    table: Table,
    card: Card,
    to: str,
    by: int | None = None,
    *,
    secret: bool = False,
    under: bool = False,
    face_down: bool = False,
) -> None:
    event = "bound-face-down" if to == BIND and face_down else _EVENT_OF_PILE.get(to)
    is_secret = to == HAND and table.is_concealed(card)
    departure = (
        Departure(table, [card]) if event and is_awaited(table, event, card) and not is_secret else None
    )
    move(table, card, to, secret, under)
    if face_down:
        table.face_down.add(card)
    if departure and event:
        departure.fire(table, event, by=by)


def drop(table: Table, card: Card, by: int | None = None) -> None:
    if is_awaited(table, "dropped", card):
        put(table, card, DROP, by)
    else:
        move(table, card, DROP)


def retire(table: Table, card: Card, by: int | None = None) -> None:
    table.events.append(Event(len(table.actions), "retire", card.owner, card.key, table.place[card.index]))
    drop(table, card, by)


def set_rested(table: Table, card: Card, rested: bool, by: int | None = None) -> None:
    player = table.players[card.owner]
    mate = player.circles[MATE]
    if mate and (card is mate or card is player.vanguard):
        _set_a_legion_rested(table, player.vanguard, mate, rested, by)
    elif rested:
        table.rested.add(card)
        if "rests" in card.events:
            fire(table, "rests", table.ref(card), by=by)
    else:
        table.rested.discard(card)
        if "stands" in card.events:
            fire(table, "stands", table.ref(card), by=by)


def _set_a_legion_rested(table: Table, leader: Card, mate: Card, rested: bool, by: int | None) -> None:
    """Its two units stand and rest as one."""
    if rested:
        table.rested |= {leader, mate}
    else:
        table.rested -= {leader, mate}
    fire(table, "rests" if rested else "stands", table.ref(leader), mate=table.ref(mate), by=by)


def arrive_rested(table: Table, card: Card) -> None:
    table.rested.add(card)
    table.log("arrives-rested", card.owner, card.key)


def shuffle(table: Table, seat: int) -> None:
    player = table.players[seat]
    player.shuffler.shuffle(player.deck)
    if table.seen:
        table.seen = table.seen.difference(player.deck)
    table.log("shuffle", seat)


def deal(table: Table, seat: int) -> None:
    """The top card to hand, unheard by abilities, as before the game begins."""
    player = table.players[seat]
    table.log_in_hand("draw", player.deck[-1])
    move_the_top(table, player, HAND)


def draw(table: Table, seat: int) -> None:
    if table.outcome is None:
        deal(table, seat)
        if "draws" in table.box.events:
            fire_for_player(table, "draws", seat)


def soul_charge(table: Table, seat: int, by: int) -> None:
    if table.outcome is None:
        card = table.players[seat].deck[-1]
        table.log("soul-charge", seat, card.key)
        put(table, card, SOUL, by)


def reveal_top(table: Table, seat: int, kind: str) -> Card:
    player = table.players[seat]
    card = player.deck[-1]
    table.events.append(Event(len(table.actions), kind, seat, card.key))
    move_the_top(table, player, TRIGGER)
    return card


def _turn_over(table: Table, card: Card) -> None:
    player, circle = table.players[card.owner], table.place[card.index]
    player.circles[circle], player.locked[circle] = None, card
    table.place[card.index] = LOCKED


def lock(table: Table, card: Card, by: int | None = None) -> None:
    departure = Departure(table, [card])
    _turn_over(table, card)
    make_new(table, card)
    departure.fire(table, "locked", by=by)


def lock_unseen(table: Table, card: Card, circle: str) -> None:
    table.log("lock-unseen", card.owner, to=circle)
    if old := table.players[card.owner].circles[circle]:
        retire(table, old)
    move(table, card, circle)
    _turn_over(table, card)
    table.face_down.add(card)


def unlock(table: Table, cards: Sequence[Card], by: int | None = None) -> None:
    for card in cards:
        player, circle = table.players[card.owner], table.last_circle[card.index]
        table.log("unlock", card.owner, card.key, at=circle)
        player.circles[circle] = player.locked.pop(circle)
        table.place[card.index] = circle
        make_new(table, card)
    for card in cards:
        fire(table, "unlocked", table.ref(card), by=by)


def delete(table: Table, card: Card, by: int | None) -> None:
    table.deleted |= {card}
    table.log("delete", card.owner, card.key)
    player = table.players[card.owner]
    if not (card is player.circles[MATE] and player.vanguard in table.deleted):  # a Legion is deleted once
        fire(table, "deleted", table.ref(card), by=by)


def swap(table: Table, seat: int, origin: str, to: str) -> None:
    circles = table.players[seat].circles
    card, other = circles[origin], circles[to]
    assert card is not None
    table.events.append(Event(len(table.actions), "move", seat, card.key, origin, to))
    circles[to], circles[origin] = card, other
    table.place[card.index] = table.last_circle[card.index] = to
    if other:
        table.events.append(Event(len(table.actions), "move", seat, other.key, to, origin))
        table.place[other.index] = table.last_circle[other.index] = origin
