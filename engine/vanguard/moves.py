"""Every way in which a card changes place. The rules and the abilities both act through these."""

from engine.vanguard.abilities.listeners import fire, fire_for_player
from engine.vanguard.cards import Card
from engine.vanguard.state import Player, Table
from engine.vanguard.zones import (
    DECK,
    DROP,
    FIELD,
    GUARDIAN,
    HAND,
    LOCKED,
    MATE,
    SOUL,
    TRIGGER,
    VANGUARD,
    ZONE_OF,
)


def move(table: Table, card: Card, to: str, *, secret: bool = False) -> None:
    """Take a card from wherever it is to a pile or an empty circle of its owner."""
    player = table.players[card.owner]
    origin = table.place[card.index]
    if origin in player.circles:
        player.circles[origin] = None
    elif origin == DECK and player.deck[-1] is card:
        player.deck.pop()
    else:
        player.piles[origin].remove(card)
    if to in player.circles:
        player.circles[to] = card
    else:
        player.piles[to].append(card)
    table.place[card.index] = to

    if not (ZONE_OF[origin] in FIELD and ZONE_OF[to] in FIELD):
        _make_new(table, card)
    if origin == HAND and player.revealed:
        _forget_revealed(player, card, secret)
    if to == HAND and not secret:
        player.revealed.append(card.key)
    if origin == DECK and not player.deck:
        table.log("deck-out", card.owner)
        table.lose([card.owner], table.mode.rule("V6"))


def _make_new(table: Table, card: Card) -> None:
    """V26."""
    table.stay[card.index] += 1
    table.modifiers.pop(card, None)
    table.rested.discard(card)
    table.face_down.discard(card)
    if table.spent:
        table.spent = frozenset(used for used in table.spent if used[0] is not card)


def _forget_revealed(player: Player, leaving: Card, secret: bool) -> None:
    # A card that leaves unseen might be any of the known ones, so each is now in doubt by one copy.
    for key in dict.fromkeys(player.revealed) if secret else (leaving.key,):
        if key in player.revealed:
            player.revealed.remove(key)


def set_rested(table: Table, card: Card, rested: bool) -> None:
    """The two units of a Legion stand and rest as one."""
    player, cards = table.players[card.owner], [card]
    if (mate := player.circles[MATE]) and card in (mate, player.vanguard):
        cards = [mate, player.vanguard]
    if rested:
        table.rested.update(cards)
    else:
        table.rested.difference_update(cards)


def shuffle(table: Table, seat: int) -> None:
    player = table.players[seat]
    player.shuffler.shuffle(player.deck)
    table.log("shuffle", seat)


def deal(table: Table, seat: int) -> None:
    """The top card to hand, unheard by abilities, as before the game begins."""
    card = table.players[seat].deck[-1]
    table.log_in_hand("draw", card)
    move(table, card, HAND, secret=True)


def draw(table: Table, seat: int) -> None:
    if table.outcome is None:
        deal(table, seat)
        fire_for_player(table, "draws", seat)


def soul_charge(table: Table, seat: int) -> None:
    if table.outcome is None:
        card = table.players[seat].deck[-1]
        table.log("soul-charge", seat, card.key)
        move(table, card, SOUL)


def reveal_top(table: Table, seat: int, kind: str) -> Card:
    card = table.players[seat].deck[-1]
    table.log(kind, seat, card.key)
    move(table, card, TRIGGER)
    return card


def drop(table: Table, card: Card) -> None:
    origin = table.place[card.index]
    move(table, card, DROP)
    fire(table, "dropped", card, was_at=origin)


def retire(table: Table, card: Card) -> None:
    table.log("retire", card.owner, card.key, at=table.place[card.index])
    drop(table, card)


def ride(table: Table, card: Card, kind: str = "ride") -> None:
    player = table.players[card.owner]
    old, mate = player.vanguard, player.circles[MATE]
    table.log(kind, card.owner, card.key, other=old.key)
    move(table, old, SOUL)
    if mate:
        move(table, mate, SOUL)
    move(table, card, VANGUARD)
    table.rested.discard(card)
    fire(table, "ridden", old, card, was_at=VANGUARD, mate=mate)
    if table.deleted:  # only now: a deleted unit has no ability that could answer the ride (V32)
        table.deleted -= {old, mate}
    fire(table, "placed", card)


def call(table: Table, card: Card, circle: str, kind: str = "call") -> None:
    table.log(kind, card.owner, card.key, to=circle)
    if old := table.players[card.owner].circles[circle]:
        retire(table, old)
    move(table, card, circle)
    fire(table, "placed", card)


def legion(table: Table, mate: Card) -> None:
    leader = table.players[mate.owner].vanguard
    table.log("legion", mate.owner, leader.key, other=mate.key)
    move(table, mate, MATE)
    set_rested(table, mate, leader in table.rested)
    fire(table, "legions", leader, mate=mate)
    fire(table, "placed", mate)


def lock(table: Table, card: Card) -> None:
    player, circle = table.players[card.owner], table.place[card.index]
    player.circles[circle], player.locked[circle] = None, card
    table.place[card.index] = LOCKED
    _make_new(table, card)


def unlock_all(table: Table, seat: int) -> None:
    player = table.players[seat]
    for circle, card in player.locked.items():
        table.log("unlock", seat, card.key, at=circle)
        player.circles[circle] = card
        table.place[card.index] = circle
    player.locked.clear()


def swap(table: Table, seat: int, origin: str, to: str) -> None:
    player = table.players[seat]
    card, other = player.unit_at(origin), player.circles[to]
    table.log("move", seat, card.key, at=origin, to=to)
    player.circles[to], player.circles[origin] = card, other
    table.place[card.index] = to
    if other:
        table.log("move", seat, other.key, at=to, to=origin)
        table.place[other.index] = origin


def guard_with(table: Table, card: Card, ward: Card) -> None:
    kind = "guard" if card.owner == ward.owner else "partner-guard"
    table.log(kind, card.owner, card.key, other=ward.key, amount=card.unit.shield)
    move(table, card, GUARDIAN)
    fire(table, "placed", card)


def intercept_with(table: Table, card: Card, ward: Card) -> None:
    table.log("intercept", card.owner, card.key, other=ward.key, amount=card.unit.shield or 0)
    move(table, card, GUARDIAN)
    fire(table, "intercepts", card)
