"""Every way in which a card changes place. Rules and abilities both use these."""

from engine.buddyfight import life
from engine.buddyfight.abilities.listeners import befall
from engine.buddyfight.abilities.queries import grants
from engine.buddyfight.cards import Card
from engine.buddyfight.pending import Destination, Ref, Remains
from engine.buddyfight.state import Table
from engine.buddyfight.zones import DECK, DECLARED, DROP, FIELD, GAUGE, HAND, SET, SOUL


def move(table: Table, card: Card, to: str) -> None:
    """Take a card from wherever it is to a pile or an empty area of its owner. For SOUL, see `put_under`."""
    player, index = table.players[card.owner], card.index
    origin = table.place[index]
    if origin in FIELD and to not in FIELD:
        _leave_field(table, card, origin, to)
        return
    if origin in player.piles:
        player.piles[origin].remove(card)
    elif origin == SOUL:
        _take_from_soul(table, card)
    else:
        player.vacate(origin, card)
    if to in player.piles:
        player.piles[to].append(card)
    elif to != SOUL:
        player.fill(to, card)
    table.place[index] = to
    if to in FIELD and (origin == DECLARED or origin in FIELD):
        return
    table.stay[index] += 1  # it is a new card
    if card in table.souls:
        _drop_soul(table, card)
    if origin == DECK and not player.deck:
        _deck_out(table, card.owner)


def _leave_field(table: Table, card: Card, origin: str, to: str) -> None:
    """All that befell the card there is forgotten, but for its Remains."""
    player, index = table.players[card.owner], card.index
    stay, given, has_soul = table.stay[index], grants(table, card), card in table.souls
    if given or has_soul:
        table.remains[card] = Remains(stay, given, table.refs(table.souls.get(card, ()), follows=True))
    if origin == SET:
        player.piles[SET].remove(card)
    else:
        player.vacate(origin, card)
    if to != SOUL:
        player.piles[to].append(card)
    table.place[index] = to
    table.stay[index] = stay + 1
    table.rested.discard(card)
    table.modifiers.pop(card, None)
    table.this_turn.stands.pop(card, None)
    if table.battle:
        table.battle.withdraw(card)
    if has_soul:
        _drop_soul(table, card)
    if card.face.lifelink:
        _owe_lifelink(table, Ref(card, stay))


def transfer(table: Table, card: Card, pile: list[Card], to: str) -> None:
    """All that `move` comes to between piles off the field, for a card with no soul, if no deck runs out."""
    pile.remove(card)
    table.players[card.owner].piles[to].append(card)
    table.place[card.index] = to
    table.stay[card.index] += 1


def _drop_soul(table: Table, host: Card) -> None:
    for card in table.souls[host]:
        drop(table, card, "soul-drop")


def _deck_out(table: Table, seat: int) -> None:
    table.log("deck-out", seat)
    life.check_losses(table)


def _take_from_soul(table: Table, card: Card) -> None:
    host = table.host_of(card)
    table.face_down.pop(card, None)
    if rest := tuple([other for other in table.souls.pop(host) if other is not card]):
        table.souls[host] = rest


def _owe_lifelink(table: Table, ref: Ref) -> None:
    """It is due at once, unless a card may yet respond to the destruction by nullifying it."""
    cues = [each for moment in table.moments for each in moment.met.items()]
    if any(card.face.holds_lifelinks and ref.card in [each.card for each in met] for (card, _), met in cues):
        table.lifelinks += (ref,)
    else:
        life.lifelink(table, ref)


def put_under(table: Table, card: Card, host: Card) -> None:
    table.log("soul", card.owner, card.key, at=table.place[card.index], other=host.key)
    _add_to_soul(table, card, host)


def _add_to_soul(table: Table, card: Card, host: Card) -> None:
    move(table, card, SOUL)
    table.souls[host] = (*table.souls.get(host, ()), card)


def cover(table: Table, card: Card, newcomer: Card) -> None:
    """The newcomer is put on top of the card, and takes over its soul."""
    if soul := table.souls.pop(card, ()):
        table.souls[newcomer] = (*table.souls.get(newcomer, ()), *soul)
    put_under(table, card, newcomer)


def soul_changed(table: Table, hosts: list[Card]) -> None:
    if "soul-changes" in table.box.heeded:
        befall(table, "soul-changes", [host for host in dict.fromkeys(hosts) if table.is_on_field(host)])


def send(table: Table, card: Card, where: Destination, known_to: tuple[int, ...] = (0, 1)) -> None:
    """For an effect. Where the card goes out of sight, the log names it only to the seats that know it."""
    origin, to = table.place[card.index], where.to
    key, secret = card.key if card.owner in known_to else None, len(known_to) < 2
    if known_to:
        table.seen.add(card)
    if to == DROP:
        drop(table, card)
    elif where.host and not where.face_down:
        put_under(table, card, where.host.card)
    elif where.host:
        table.log("soul-face-down", card.owner, key, at=origin, other=where.host.card.key, secret=secret)
        _add_to_soul(table, card, where.host.card)
        table.face_down[card] = key is not None
    else:
        table.log(f"to-{to}", card.owner, card.key if to == HAND else key, at=origin, secret=secret)
        move(table, card, to if to in (HAND, GAUGE) else DECK)
        if to == "deck-bottom":
            deck = table.players[card.owner].deck
            deck.insert(0, deck.pop())


def drop(table: Table, card: Card, why: str = "drop") -> None:
    """`why` is the kind of event that is logged."""
    table.log(why, card.owner, card.key, at=table.place[card.index])
    move(table, card, DROP)


def draw(table: Table, seat: int, count: int = 1) -> None:
    """The commonest move by far, and one to which little of `move` can apply."""
    player = table.players[seat]
    while count and player.deck:
        count -= 1
        card = player.deck.pop()
        table.log("draw", seat, card.key, secret=True)
        player.hand.append(card)
        table.place[card.index] = HAND
        table.stay[card.index] += 1
        if not player.deck:
            _deck_out(table, seat)


def charge(table: Table, card: Card) -> None:
    table.log("charge", card.owner, card.key, secret=True)
    table.seen.add(card)
    transfer(table, card, table.players[card.owner].hand, GAUGE)


def pay_gauge(table: Table, seat: int, count: int) -> None:
    gauge = table.players[seat].gauge
    for _ in range(count):
        card = gauge[-1]
        table.log("pay-gauge", seat, card.key, at=GAUGE)
        transfer(table, card, gauge, DROP)
