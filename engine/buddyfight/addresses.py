"""How an action names a card: by what a player can see of it and of where it is."""

from engine.buddyfight.cards import Card
from engine.buddyfight.state import Table
from engine.buddyfight.zones import DROP, FLAG, HAND, SET, SOUL
from engine.core.messages import Action


def address(table: Table, card: Card) -> str:
    """Its place. Set cards of one key can differ, so the second is at "set-2"."""
    place = table.place[card.index]
    if place != SET:
        return place
    copies = [each for each in table.players[card.owner].piles[SET] if each.key == card.key]
    number = copies.index(card) + 1
    return SET if number == 1 else f"{SET}-{number}"


def host_address(table: Table, card: Card) -> str | None:
    """Of a card in a soul. With no key to go by, set cards are numbered through."""
    if table.place[card.index] != SOUL:
        return None
    host = table.host_of(card)
    if table.place[host.index] != SET:
        return table.place[host.index]
    number = table.players[host.owner].piles[SET].index(host) + 1
    return SET if number == 1 else f"{SET}-{number}"


def key_for(table: Table, seat: int | None, card: Card) -> str | None:
    """None for a face-down card of a soul at which the seat may not look."""
    if card in table.face_down and not (seat == card.owner and table.face_down[card]):
        return None
    return card.key


def choice_of(table: Table, seat: int, card: Card) -> Action:
    owner = None if card.owner == seat else card.owner
    return Action(
        seat, "choose", key_for(table, seat, card), address(table, card), host_address(table, card), owner
    )


def find(table: Table, action: Action) -> Card | None:
    """The acting seat's card that an action means. With no place, it is in the hand."""
    at, key = action.at, action.card
    if action.ability and (unused := unused_copies(table, action)):
        return unused[0]
    for card in table.players[action.seat].hand if at is None else _cards_at(table, action, at):
        if card.key == key:
            return card
    return None


def unused_copies(table: Table, act: Action) -> list[Card]:
    """Copies in one pile or soul share an address, but each has its own use of a once-per-turn Act."""
    used = table.this_turn.used
    return [
        card
        for card in _cards_at(table, act, act.at or HAND)
        if card.key == act.card and (card, table.stay[card.index], act.ability) not in used
    ]


def _cards_at(table: Table, action: Action, at: str) -> list[Card]:
    player = table.players[action.seat]
    if at in player.areas:
        held = player.areas[at]
        return [held] if held else []
    if at in (HAND, DROP, FLAG):
        return player.piles[at]
    if at != SOUL:
        return [card for card in player.piles[SET] if address(table, card) == at]
    souls = [card for host in player.field for card in table.souls.get(host, ())]
    known = [card for card in souls if key_for(table, action.seat, card)]
    return [card for card in known if host_address(table, card) == action.to]


def card_of(table: Table, option: Action) -> Card:
    card = find(table, option)
    assert card is not None
    return card
