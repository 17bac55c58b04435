"""Every way in which a unit comes to a circle: rides, calls, Legions and guards. `by` is as in `moves`."""

from collections.abc import Sequence

from engine.core.messages import Event
from engine.vanguard.abilities import trees as t
from engine.vanguard.abilities.listeners import Departure, fire
from engine.vanguard.cards import Card
from engine.vanguard.moves import arrive_rested, retire
from engine.vanguard.piles import move
from engine.vanguard.references import Ref
from engine.vanguard.state import Table
from engine.vanguard.zones import GUARDIAN, HAND, MATE, SOUL, VANGUARD


def _replace_the_vanguard(table: Table, card: Card, is_ride: bool, by: int | None) -> None:
    player, origin = table.players[card.owner], table.place[card.index]
    old = [player.vanguard]
    if mate := player.circles[MATE]:
        old.append(mate)
    is_heard = mate is not None or "ridden" in old[0].events or "put-into-soul" in old[0].events
    departure = Departure(table, old) if is_heard else None
    ridden = tuple([table.ref(each) for each in old]) if "rides" in card.events else ()
    for each in old:
        move(table, each, SOUL)
    move(table, card, VANGUARD)
    if is_ride:
        table.rested.discard(card)
    if departure:
        if is_ride:
            departure.fire(table, "ridden", (table.ref(card),), by)
        departure.fire(table, "put-into-soul")
    if table.deleted:  # only now: a deleted unit has no ability that could answer the ride (V32)
        table.deleted -= {*old}
    if is_ride:
        _announce_arrival(table, card, "rides", origin, by, ridden)


def _announce_arrival(
    table: Table, card: Card, way: t.Happening, origin: str, by: int | None, others: tuple[Ref, ...] = ()
) -> None:
    if way in card.events:
        fire(table, way, table.ref(card), others, origin=origin, by=by)
    if "placed" in card.events:
        fire(table, "placed", table.ref(card), origin=origin, by=by)


def _source(table: Table, card: Card, by: int | None) -> str | None:
    """For the log. By the rules alone, a card is played from hand, which goes without saying."""
    return None if by is None else table.place[card.index]


def ride(table: Table, card: Card, by: int | None = None) -> None:
    kind, old = "ride" if by is None else "ability-ride", table.players[card.owner].vanguard
    table.log(kind, card.owner, card.key, at=_source(table, card, by), other=old.key)
    _replace_the_vanguard(table, card, True, by)


def make_vanguard(table: Table, card: Card) -> None:
    table.log("make-vanguard", card.owner, card.key, at=table.place[card.index])
    _replace_the_vanguard(table, card, False, None)


def call(table: Table, card: Card, circle: str) -> None:
    """From hand, by the rules."""
    table.events.append(Event(len(table.actions), "call", card.owner, card.key, None, circle))
    if old := table.players[card.owner].circles[circle]:
        retire(table, old)
    move(table, card, circle)
    if "placed" in card.events or "called" in card.events:
        _announce_arrival(table, card, "called", HAND, None)


def call_by_ability(
    table: Table, arrivals: Sequence[tuple[Card, str]], by: int | None, *, rested: bool
) -> None:
    """Each card with its circle. Units that are called together see each other arrive."""
    origins = [table.place[card.index] for card, _ in arrivals]
    for card, circle in arrivals:
        table.log("ability-call", card.owner, card.key, at=table.place[card.index], to=circle)
        if old := table.players[card.owner].circles[circle]:
            retire(table, old)
    for card, circle in arrivals:
        move(table, card, circle)
        if rested:
            arrive_rested(table, card)
    for (card, _), origin in zip(arrivals, origins, strict=True):
        _announce_arrival(table, card, "called", origin, by)


def legion(table: Table, mate: Card, by: int | None) -> None:
    leader, origin = table.players[mate.owner].vanguard, table.place[mate.index]
    table.log("legion", mate.owner, leader.key, other=mate.key)
    move(table, mate, MATE)
    table.rested.discard(mate)
    if leader in table.rested:
        table.rested.add(mate)
    fire(table, "legions", table.ref(leader), mate=table.ref(mate))
    fire(table, "placed", table.ref(mate), origin=origin, by=by)


def _join_the_guardians(table: Table, card: Card, circle: str | None, kind: str, by: int | None) -> None:
    """`circle` is that of the unit that it protects, which need not be named if only one is attacked."""
    battle = table.current_battle
    targets = battle.targets
    ward = targets[0].card if circle is None else next(each.card for each in targets if each.place == circle)
    kind = kind if card.owner == ward.owner else "partner-guard"
    shield = card.unit.shield or 0
    table.log(kind, card.owner, card.key, at=_source(table, card, by), other=ward.key, amount=shield)
    move(table, card, GUARDIAN)
    battle.guards.pop(card, None)  # it may have been sent back
    battle.guards[card] = ward


def guard(table: Table, card: Card, circle: str | None) -> None:
    """From hand, by the rules."""
    _join_the_guardians(table, card, circle, "guard", None)
    if "placed" in card.events:
        fire(table, "placed", table.ref(card), origin=HAND)


def guard_by_ability(
    table: Table, arrivals: Sequence[tuple[Card, str | None]], by: int | None, *, rested: bool
) -> None:
    origins = [table.place[card.index] for card, _ in arrivals]
    for card, circle in arrivals:
        _join_the_guardians(table, card, circle, "guard", by)
        if rested:
            table.rested.add(card)
    for (card, _), origin in zip(arrivals, origins, strict=True):
        fire(table, "placed", table.ref(card), origin=origin, by=by)


def intercept(table: Table, card: Card, circle: str | None) -> None:
    _join_the_guardians(table, card, circle, "intercept", None)
    fire(table, "intercepts", table.ref(card))
