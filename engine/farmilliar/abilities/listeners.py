"""Telling abilities that their event has happened. They wait; `timing` resolves them."""

from engine.farmilliar.abilities.kits import ACTIVATED, EITHER, ENDURANCE
from engine.farmilliar.state import NOBODY, Card, Context, Piece, Table


def listen(table: Table, card: Card, home: Piece) -> None:
    for ability in card.kit.listening:
        topic = ability.topic
        listeners = table.listeners[topic] + (Context(card.owner, card, ability, home.serial),)
        if topic == ACTIVATED:  # they are offered Farmilliar by Farmilliar
            listeners = tuple(sorted(listeners, key=_home))
        elif topic == ENDURANCE:
            table.in_peril = True
        table.listeners[topic] = listeners


def _home(listener: Context) -> int:
    return listener.home


def stop_listening(table: Table, card: Card) -> None:
    for ability in card.kit.listening:
        topic = ability.topic
        table.listeners[topic] = tuple([each for each in table.listeners[topic] if each.card is not card])
    if card in table.turn.used:
        table.turn.used = tuple([each for each in table.turn.used if each is not card])


def fire(table: Table, event: str, subject: Piece, foe: int = NOBODY) -> None:
    for listener in table.listeners[event]:
        group = listener.ability.group
        if subject.serial == listener.home if group is None else group.includes(table, listener, subject):
            table.waiting.append(listener.about(subject.serial, foe))
    if table.waiting:
        table.stop_if_runaway(table.waiting)


def fire_for_player(table: Table, event: str, seat: int) -> None:
    for listener in table.listeners[event]:
        side = listener.ability.side
        if side == EITHER or listener.seat ^ side == seat:
            table.waiting.append(listener)


def fire_for_card(table: Table, event: str, card: Card) -> None:
    for listener in table.listeners[event]:
        if listener.card is card:
            table.waiting.append(listener)
