"""Every way in which a card changes place or a player's life changes. Rules and abilities both use these."""

from engine.buddyfight.abilities.queries import is_warded
from engine.buddyfight.cards import Card
from engine.buddyfight.state import Table
from engine.buddyfight.zones import DECK, DECLARED, DROP, FIELD, GAUGE, HAND, SOUL


def move(table: Table, card: Card, to: str) -> None:
    """Take a card from wherever it is to a pile or an empty area of its owner. For SOUL, see `put_under`."""
    player = table.players[card.owner]
    origin = table.place[card.index]
    if origin in player.areas:
        player.areas[origin] = None
    elif origin == SOUL:
        _take_from_soul(table, card)
    elif origin == DECK and player.deck[-1] is card:
        player.deck.pop()
    else:
        player.piles[origin].remove(card)
    if to in player.areas:
        player.areas[to] = card
    elif to != SOUL:
        player.piles[to].append(card)
    table.place[card.index] = to

    if not (to in FIELD and (origin in FIELD or origin == DECLARED)):
        _become_new(table, card)
        if origin in FIELD and card.lifelink:
            _lifelink(table, card, card.lifelink.amount)
    if origin == DECK and not player.deck:
        table.log("deck-out", card.owner)
        check_losses(table)


def _take_from_soul(table: Table, card: Card) -> None:
    host = next(host for host, soul in table.souls.items() if card in soul)
    if rest := tuple(other for other in table.souls.pop(host) if other is not card):
        table.souls[host] = rest


def _become_new(table: Table, card: Card) -> None:
    table.stay[card.index] += 1
    table.rested.discard(card)
    table.modifiers.pop(card, None)
    table.this_turn.stands.pop(card, None)
    for under in table.souls.get(card, ()):
        drop(table, under, "soul-drop")


def _lifelink(table: Table, card: Card, amount: int | str) -> None:
    if isinstance(amount, int):
        table.log("lifelink", card.owner, card.key)
        damage(table, card.owner, amount)
    else:
        table.log("lifelink-lose", card.owner, card.key)
        table.players[card.owner].is_doomed = True


def put_under(table: Table, card: Card, host: Card) -> None:
    table.log("soul", card.owner, card.key, at=table.place[card.index], other=host.key)
    move(table, card, SOUL)
    table.souls[host] = (*table.souls.get(host, ()), card)


def drop(table: Table, card: Card, why: str = "drop") -> None:
    """`why` is the kind of event that is logged."""
    table.log(why, card.owner, card.key, at=table.place[card.index])
    move(table, card, DROP)


def draw(table: Table, seat: int, count: int = 1) -> None:
    deck = table.players[seat].deck
    for _ in range(min(count, len(deck))):
        table.log("draw", seat, deck[-1].key, secret=True)
        move(table, deck[-1], HAND)


def charge(table: Table, card: Card) -> None:
    table.log("charge", card.owner, card.key, secret=True)
    move(table, card, GAUGE)


def damage(table: Table, seat: int, amount: int) -> int:
    """Returns how much was dealt."""
    if amount:
        player = table.players[seat]
        player.life = max(0, player.life - amount)
        table.log("damage", seat, amount=amount, against=player.life)
    return amount


def effect_damage(table: Table, seat: int, amount: int) -> None:
    """From an ability of the opponent's."""
    if is_warded(table, seat):
        table.log("warded", seat)
    else:
        damage(table, seat, amount)


def change_life(table: Table, seat: int, amount: int) -> None:
    """Gain life, or pay it, which is no damage (B20)."""
    player = table.players[seat]
    player.life = max(0, player.life + amount)
    table.log("pay-life" if amount < 0 else "gain-life", seat, amount=abs(amount), against=player.life)


def check_losses(table: Table) -> None:
    """B3. Called after each whole effect, so that one effect can make both players lose."""
    players = table.players
    if losers := [seat for seat, p in enumerate(players) if not p.life or p.is_doomed or not p.deck]:
        table.lose(losers, "B26" if players[losers[0]].is_doomed else "B3", draw_rule="B3")
