"""Which of the selected cards an effect can do anything to."""

from engine.buddyfight.abilities import trees as t
from engine.buddyfight.abilities.laws import cannot
from engine.buddyfight.abilities.pronouns import seats_of
from engine.buddyfight.abilities.queries import fits_face_up, how_many, select, unsifted
from engine.buddyfight.cards import Card
from engine.buddyfight.pending import Context
from engine.buddyfight.state import Table
from engine.buddyfight.zones import BUDDY, DECK, DECLARED, FLAG, HAND, MONSTER_AREAS, SET, SOUL

Part = t.Pronoun | t.Cards | t.Top | t.Choose


def parts_of(selector: t.Selector) -> tuple[Part, ...]:
    """Choices come last, so that none is wasted on a card that is taken anyway."""
    if not isinstance(selector, t.Together):
        return (selector,)
    return tuple(sorted(selector.parts, key=lambda part: isinstance(part, t.Choose)))


def pool(table: Table, part: Part, context: Context) -> list[Card]:
    """Of a Choose, all that could be chosen."""
    if isinstance(part, t.Top):
        count, seats = how_many(table, part.count, context), seats_of(part.whose or "you", context.seat)
        return [card for seat in seats for card in table.players[seat].deck[::-1][:count]]
    if not isinstance(part, t.Choose):
        return select(table, part, context)
    cards, match = select(table, part.among, context), part.among.match
    if match and table.face_down and not part.by_opponent:  # a player knows what they laid face down
        every = unsifted(table, part.among, context)
        known = [card for card in every if card.owner == context.seat and table.face_down.get(card)]
        cards += [card for card in known if fits_face_up(table, card, match, context)]
    return cards


def hosts_for(table: Table, put: t.Put, context: Context) -> list[Card]:
    """A card that is being played can be given a soul before it is on the field."""
    this = context.this.card
    is_declared = table.place[this.index] == DECLARED
    is_arriving = context.playing is not None and (is_declared or context.is_trial)
    cards = pool(table, put.under or t.This(), context)
    return [card for card in cards if table.is_on_field(card) or (card is this and is_arriving)]


def open_areas(table: Table, card: Card, shift: t.Shift) -> list[str]:
    areas = table.players[card.owner].areas
    return [area for area in dict.fromkeys(shift.to or MONSTER_AREAS) if areas[area] is None]


def is_in_reach(table: Table, effect: t.CardEffect, card: Card, context: Context) -> bool:
    """Whether it is the sort of card for the effect. It may be chosen even if an ability protects it."""
    place = table.place[card.index]
    match effect:
        case t.Put():
            return _can_be_put(table, effect, card, context)
        case t.Give() | t.Destroy():
            return table.is_on_field(card)
        case t.Rest() | t.Stand():
            return table.is_on_field(card) and place != SET
        case t.Shift():
            return place in MONSTER_AREAS and bool(open_areas(table, card, effect))
        case t.Redirect():
            return place in MONSTER_AREAS and card.owner != table.turn_seat
    return True


def _can_be_put(table: Table, put: t.Put, card: Card, context: Context) -> bool:
    place = table.place[card.index]
    if place in (FLAG, BUDDY) or (place == DECLARED and card is not context.this.card):
        return False
    if put.to != SOUL:
        return place != put.to or place == DECK
    return any(can_hold(table, host, card) for host in hosts_for(table, put, context))


def can_hold(table: Table, host: Card, card: Card) -> bool:
    return host.owner == card.owner and host is not card and card not in table.souls.get(host, ())


def is_immune(table: Table, effect: t.CardEffect, card: Card, context: Context) -> bool:
    """Whether the effect would leave it as it is, so that it cannot pay a cost."""
    match effect:
        case t.Put():
            return effect.to == HAND and cannot(table, card, "be-returned", context.this)
        case t.Destroy():
            return cannot(table, card, "be-destroyed", context.this)
        case t.Rest() | t.Stand():
            return (card in table.rested) == isinstance(effect, t.Rest)
    return False
